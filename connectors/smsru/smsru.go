// Package smsru sends text messages through SMS.ru.
package smsru

import (
	"context"
	_ "embed"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf16"

	"patchbay/sdk"
)

//go:embed icon.svg
var icon string

//go:embed locales.yaml
var translations string

const host = "sms.ru"

type settings struct {
	APIID      string `json:"api_id" label:"API key" field:"required,secret"`
	From       string `json:"from"   label:"Sender name" help:"One that SMS.ru has approved. Leave it empty for the account's usual one."`
	Test       bool   `json:"test"   label:"Only pretend to send"`
	DailyLimit int    `json:"daily_limit" label:"Messages a day" default:"200" help:"Any more are held until you release them, so that a flood on a public form does little harm. 0 means no limit."`
}

type conn = sdk.Conn[settings]

type message struct {
	Phone string `json:"phone" field:"required,type=phone,semantic=phone" pattern:"\\+?\\d{10,15}" placeholder:"+79000000000"`
	Text  string `json:"text"  field:"required,type=text,semantic=message,max=1000"`
}

type sent struct {
	ID string `json:"sms_id" label:"Message id" field:"required,semantic=id"`
}

// New returns the connector.
func New() *sdk.Connector {
	return sdk.Define(sdk.Manifest{
		Key: "smsru", Name: "SMS.ru", Version: "1.0.0", Category: sdk.CategorySMS, Icon: icon, Translations: translations,
		Description: "Send text messages to customers or staff.", DocsURL: "https://sms.ru/api", WebsiteURL: "https://sms.ru",
		Auth: sdk.Auth{Type: sdk.AuthToken}, AllowedHosts: []string{host},
		Healthcheck: &sdk.Healthcheck{Method: http.MethodPost, Path: "/auth/check", ExpectStatus: []int{http.StatusOK}},
		Guide: []string{
			"Sign in to SMS.ru and copy the api_id from the account's first page.",
			"Have a sender name approved there; without one, most operators refuse messages.",
		},
		Limits: []string{"Each part of a message is paid for: 160 Latin or 70 Cyrillic characters.", "SMS.ru refuses the same text to the same number twice in a minute."},
		Record: sdk.Record{APIVersion: "unversioned", DocsRead: "2027-01-02"},
	}, sdk.Behavior[settings]{
		Verify: func(ctx context.Context, c *conn) (sdk.Account, error) {
			_, err := call(ctx, c, "auth/check", url.Values{}, true)
			return sdk.Account{}, err // No call names the account.
		},
		Actions: []sdk.ActionOf[settings]{sdk.ActionSpec[settings, message, sent]{
			Key: "send", Name: "Send an SMS", Description: "Queues one text message to one number.", Sample: sent{"202704-1000081"}, Run: send,
			Recipient: func(m message) sdk.Recipient { return sdk.Recipient{Key: m.Phone} },
			Note:      func(m message) sdk.Phrase { return sdk.Say("SMS parts to pay for: %d.", parts(m.Text)) },
		}},
	})
}

// status is reported at two levels, inside a 200.
type status struct {
	Code int    `json:"status_code"`
	Text string `json:"status_text"`
	ID   string `json:"sms_id"`
}

func send(ctx context.Context, c *conn, m message) (sent, error) {
	form := url.Values{"to": {strings.TrimPrefix(m.Phone, "+")}, "msg": {m.Text}}
	if c.Settings.From != "" {
		form.Set("from", c.Settings.From)
	}
	if c.Settings.Test {
		form.Set("test", "1")
	}
	results, err := call(ctx, c, "sms/send", form, false)
	if err != nil {
		return sent{}, err
	}
	var only status // Its key is SMS.ru's own spelling of the number.
	for _, result := range results {
		only = result
	}
	return sent{only.ID}, only.err(c, false)
}

func call(ctx context.Context, c *conn, method string, form url.Values, safe bool) (map[string]status, error) {
	var reply struct {
		status

		SMS map[string]status `json:"sms"`
	}
	form.Set("api_id", c.Settings.APIID)
	form.Set("json", "1")
	if err := c.DoJSON(ctx, sdk.Request{URL: "https://" + host + "/" + method, Form: form, Safe: safe}, &reply); err != nil {
		return nil, err
	}
	return reply.SMS, reply.err(c, safe)
}

func (s status) err(c *conn, safe bool) error {
	var e *sdk.Error
	switch s.Code {
	case 100:
		return nil
	case 200, 300, 301, 302:
		e = c.Errorf(sdk.KindAuth, "UNAUTHORIZED", "SMS.ru does not accept the API key, or the account is not confirmed.")
	case 201:
		e = c.Errorf(sdk.KindProvider, "NO_BALANCE", "The SMS.ru balance is too low. Top it up, then replay.")
		e.Final = true
	case 202, 207, 209, 214, 215, 550:
		e = c.Errorf(sdk.KindValidation, "BAD_NUMBER", "SMS.ru cannot send to this number.")
		e.Field = "phone"
	case 204, 221:
		e = c.Errorf(sdk.KindValidation, "NO_SENDER", "This operator needs an approved sender name. Arrange one at SMS.ru, then replay.")
	case 205:
		e = c.Errorf(sdk.KindValidation, "TOO_LONG", "SMS.ru sends at most eight parts, which is 536 Cyrillic characters. Shorten the text.")
		e.Field = "text"
	case 206, 230:
		e = c.Errorf(sdk.KindRateLimit, "DAILY_LIMIT", "The day's limit at SMS.ru is used up.")
		e.RetryAfter, e.RecipientOnly = time.Hour, s.Code == 230
	case 220, 500:
		e = c.Errorf(sdk.KindProvider, "UNAVAILABLE", "The service is unavailable.")
	case 0:
		e = c.BadReply(!safe)
	default: // Among these are repeats of a text, whose first copy has gone.
		e = c.Errorf(sdk.KindValidation, "REJECTED", "The service refused the request.")
	}
	e.Details = s.Text
	return e
}

// The GSM alphabet, and its characters that take two places.
const (
	gsm       = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
	gsmDouble = `^{}\[~]|€`
)

func parts(text string) int {
	length, single, each := 0, 160, 153
	for _, r := range text {
		if length++; strings.ContainsRune(gsmDouble, r) {
			length++
		} else if !strings.ContainsRune(gsm, r) {
			length, single, each = len(utf16.Encode([]rune(text))), 70, 67
			break
		}
	}
	if length <= single {
		return 1
	}
	return (length + each - 1) / each
}
