package bundles_test

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	amocrm "patchbay/connectors/amocrm/fake"
	bitrix24 "patchbay/connectors/bitrix24/fake"
	cloudpayments "patchbay/connectors/cloudpayments/fake"
	sheets "patchbay/connectors/google-sheets/fake"
	maxbot "patchbay/connectors/max/fake"
	robokassa "patchbay/connectors/robokassa/fake"
	stripe "patchbay/connectors/stripe/fake"
	tally "patchbay/connectors/tally/fake"
	telegram "patchbay/connectors/telegram/fake"
	tilda "patchbay/connectors/tilda/fake"
	vk "patchbay/connectors/vk/fake"
	yandexforms "patchbay/connectors/yandex-forms/fake"
	yookassa "patchbay/connectors/yookassa/fake"
	"patchbay/internal/agenda"
	"patchbay/internal/api"
	"patchbay/internal/source"
	"patchbay/sdk"
)

// The fakes' own events have the same customer.
const (
	name  = "Anna"
	phone = "79000000000"
	words = "Tea & cake for <two>"
	deal  = "Kitchen repair"
)

// event is what a driver made happen.
type event struct {
	// facts must be in any account of it.
	facts []string
	// phone is the customer's, and receipt must be in a message to them.
	phone, receipt string
	amount         float64
	// test says that it is a payment in which no money moved.
	test bool
}

var (
	site    = tilda.Site{KeyName: "key", Key: "example-site-key"}
	visitor = map[string]string{"Name": name, "Phone": "+" + phone, "Email": "anna@example.com", "Date": "01.03.2100", "Time": "14:30"}

	lead    = event{facts: []string{name, phone}, phone: phone, receipt: name}
	message = event{facts: []string{name, words}}
	record  = event{facts: []string{deal, name, phone}}
	// Languages differ in how they set thousands apart.
	payment = event{facts: []string{"490", phone}, phone: phone, receipt: "490", amount: 1490, test: true}
)

// drivers make an event for each trigger, as its provider would.
var drivers = map[string]func(*rig) event{
	"tilda.form_submitted": posts(site.Webhook(tilda.Submission{ID: "1:1", Fields: visitor}), lead),
	"tilda.order_placed": posts(
		site.Webhook(tilda.Submission{ID: "1:2", Fields: visitor, Order: &tilda.Order{
			ID: "8102", Products: []tilda.Product{{Name: "Teapot", Quantity: 2, Price: 745}},
		}}),
		event{facts: []string{"8102", "1490", name, phone}, phone: phone, receipt: "8102", amount: 1490}),
	"tally.form_submitted":        posts(tally.Submission(1), lead),
	"yandex-forms.form_submitted": posts(yandexforms.Answer(1), event{facts: []string{"Анна", "anna@example.com"}}),
	"webhook.received": posts(&sdk.Webhook{
		Header: http.Header{"Content-Type": {"application/json"}}, Body: []byte(`{"name":"` + name + `","phone":"+` + phone + `"}`),
	}, lead),

	"robokassa.payment_succeeded":     posts(robokassa.Result(1, robokassa.TestPassword), payment),
	"cloudpayments.payment_succeeded": posts(cloudpayments.Pay(1, nil), payment),
	"cloudpayments.refund_succeeded":  posts(cloudpayments.Refund(1), event{facts: []string{"490", "2900000000"}}),
	"yookassa.payment_succeeded": func(r *rig) event {
		r.post(r.yookassa.Payment(1, "succeeded", map[string]string{"phone": "+" + phone}))
		return payment
	},
	"yookassa.refund_succeeded": func(r *rig) event {
		r.post(r.yookassa.Refund(1))
		return event{facts: []string{"490", yookassa.ID(0)}, test: true}
	},
	"stripe.payment_succeeded": func(r *rig) event {
		r.post(stripe.Event(1, "checkout.session.completed", `"object":{"id":"cs_test_1","payment_status":"paid","payment_intent":"pi_1",`+
			`"amount_total":149000,"currency":"eur","customer_details":{"name":"`+name+`","phone":"+`+phone+`"}}`))
		return payment
	},
	"stripe.refund_succeeded": func(r *rig) event {
		r.post(stripe.Refund(1))
		return event{facts: []string{"5", "pi_1"}, test: true}
	},

	"telegram.new_message": polled(message, func(r *rig) { r.telegram.Hear(telegram.PrivateChat, name, words) }),
	"vk.new_message":       polled(message, func(r *rig) { r.vk.Hear(vk.Person, name, words) }),
	"max.new_message":      polled(message, func(r *rig) { r.maxbot.Hear(maxbot.Chat, name, words) }),
	"whatsapp.new_message": func(r *rig) event {
		r.post(r.whatsapp.Hear("+"+phone, name, words))
		return message
	},
	"google-sheets.new_row": polled(lead, func(r *rig) { r.sheets.Add(sheets.FirstTab, sheets.Row{"", name, "+" + phone}) }),

	"bitrix24.lead_created": polled(record, func(r *rig) { r.addToPortal(bitrix24.Lead) }),
	"bitrix24.deal_created": polled(record, func(r *rig) { r.addToPortal(bitrix24.Deal) }),
	"bitrix24.deal_stage_changed": polled(event{facts: []string{deal, "Won"}}, func(r *rig) {
		r.bitrix24.Move(bitrix24.Deal, r.addToPortal(bitrix24.Deal), "WON")
	}),
	"amocrm.deal_created": func(r *rig) event {
		r.post(amocrm.Added(r.amocrm.AddDeal(deal, r.amocrm.AddContact(name, "+"+phone))))
		return record
	},
	"amocrm.deal_stage_changed": func(r *rig) event {
		r.post(amocrm.Moved(amocrm.Won, r.amocrm.AddDeal(deal, r.amocrm.AddContact(name, "+"+phone))))
		return record
	},

	"agenda.activity_created":   func(r *rig) event { return r.book(r.Now().Add(time.Hour)).event },
	"agenda.activity_changed":   edits(agenda.Edit{Start: new("2100-03-01 14:30")}, "14:30"),
	"agenda.activity_cancelled": edits(agenda.Edit{Cancelled: new(true)}),
	"agenda.starting_soon": func(r *rig) event {
		booked := r.book(r.Now().Add(2 * time.Hour))
		r.Advance(time.Hour)
		r.AdvanceUntil(time.Second, "the reminder", r.hasRun)
		return booked.event
	},

	"schedule.cron": func(r *rig) event {
		r.reachSchedule()
		var due struct{ At time.Time }
		r.must(json.Unmarshal(r.Run(r.Runs("")[0].ID).Event, &due))
		return event{facts: []string{strconv.Itoa(due.At.Day()), strconv.Itoa(due.At.Year())}}
	},
	"inbox.message_received": func(r *rig) event {
		answer := r.Visitor().Call("POST /api/send-message", api.NewMessage{Username: r.owner.Username, Content: words}, nil)
		if answer.Status != http.StatusOK {
			r.t.Fatalf("the inbox answered %+v", answer)
		}
		return event{facts: []string{words}}
	},
}

func posts(hook *sdk.Webhook, e event) func(*rig) event {
	return func(r *rig) event {
		r.post(hook)
		return e
	}
}

// polled acts at the fake once the flow has seen what was there before.
func polled(e event, act func(*rig)) func(*rig) event {
	return func(r *rig) event {
		r.waitForSource()
		act(r)
		r.AdvanceBetweenTurns(time.Minute, "a poll to find the event", r.hasRun)
		return e
	}
}

func (r *rig) post(hook *sdk.Webhook) {
	r.t.Helper()
	if reply, err := r.Post(r.flow, hook); err != nil || reply.Status != http.StatusOK {
		r.t.Fatalf("the webhook got %+v, %v", reply, err)
	}
}

// waitForSource waits until the flow's poll or schedule has had its first turn.
func (r *rig) waitForSource() (status source.Status) {
	r.t.Helper()
	r.Eventually("the flow's source", func() bool {
		var err error
		status, err = r.Sources.StatusOf(r.t.Context(), r.flow)
		r.must(err)
		return !status.WorkedAt.IsZero()
	})
	return status
}

func (r *rig) reachSchedule() {
	r.t.Helper()
	r.Advance(r.waitForSource().DueAt.Sub(r.Now()))
	r.AdvanceUntil(time.Second, "the time to come", r.hasRun)
}

func (r *rig) hasRun() bool { return len(r.Runs("")) > 0 }

func (r *rig) addToPortal(kind bitrix24.Entity) int {
	return r.bitrix24.Add(kind, deal, r.bitrix24.AddContact(name, "+"+phone))
}
