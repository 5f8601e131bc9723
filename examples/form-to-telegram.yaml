# Every Tilda form with a phone or an e-mail address becomes a Telegram message.
connections:
  - name: bot
    connector: telegram
    settings:
      bot_token: ${TELEGRAM_BOT_TOKEN}
flows:
  - name: website
    trigger:
      use: tilda.form_submitted
    filter: trigger.phone or trigger.email
    steps:
      - name: notify
        use: telegram.send_message
        connection: bot
        input:
          chat_id: "-1001234567890" # Replace with your chat's id.
          text: |-
            <b>{{ trigger.name ?? "A visitor" }}</b> wrote from the website
            {{ trigger.phone }} {{ trigger.email }}
            {{ trigger.message }}
