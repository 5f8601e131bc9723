package main

import (
	"fmt"

	tilda "patchbay/connectors/tilda/fake"
	webhook "patchbay/connectors/webhook/fake"
	"patchbay/sdk"
)

const chatID = -4001

// formFlow notifies a Telegram chat of a Tilda form.
const formFlow = `connections:
  - name: bot
    connector: telegram
    settings:
      bot_token: ${TELEGRAM_BOT_TOKEN}
flows:
  - name: site-form
    trigger:
      use: tilda.form_submitted
    filter: trigger.phone != ""
    steps:
      - name: notify
        use: telegram.send_message
        connection: bot
        input:
          chat_id: "-4001"
          text: "<b>New lead</b>\n{{ trigger.name }}, {{ trigger.phone }}"
`

// leadFlow passes a webhook on to the sink.
const leadFlow = `connections:
  - name: sink
    connector: webhook
    settings:
      url: ${SINK_URL}
flows:
  - name: lead
    trigger:
      use: webhook.received
      settings:
        id_field: id
    steps:
      - name: forward
        use: webhook.send
        connection: sink
        input:
          body: "{{ trigger.id }}"
`

// The visitor who fills in every form, and the message that tells of it.
const (
	visitor = "Анна <3"
	phone   = "+79005550142"
	notice  = "New lead\n" + visitor + ", " + phone
)

// form is a submission for [formFlow].
func form(id int) *sdk.Webhook {
	return tilda.Site{}.Webhook(tilda.Submission{
		ID: fmt.Sprint("1000001:", id), Fields: map[string]string{"Name": visitor, "Phone": phone},
	})
}

// lead is an event for [leadFlow]. The sink receives just its id.
func lead(id int) *sdk.Webhook {
	return webhook.Sender{}.Webhook("", fmt.Sprintf(`{"id":%d}`, id))
}
