package runpages

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"

	"patchbay/internal/alert"
	"patchbay/internal/channel"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

var alertsPage, channelPage = newPage("alerts"), newPage("channel")

type alertsData struct {
	Alerts    []alert.Alert
	Older     string
	Channels  []channel.Channel
	MailWorks bool
}

func (p *Pages) alertsData(r *ui.Request) (data alertsData, err error) {
	if data.Alerts, err = p.Board.Page(r.Context(), r.Access.ID, r.Int("before"), pageSize+1); err != nil {
		return data, err
	}
	if len(data.Alerts) > pageSize {
		data.Alerts = data.Alerts[:pageSize]
		data.Older = fmt.Sprintf("%s/alerts?before=%d", r.Base(), data.Alerts[pageSize-1].ID)
	}
	data.MailWorks = p.Channels.Mailer.Enabled()
	data.Channels, err = p.Channels.List(r.Context(), r.Access.ID)
	return data, err
}

func (p *Pages) alerts(r *ui.Request) error {
	data, err := p.alertsData(r)
	if err != nil {
		return err
	}
	return r.Render(alertsPage, data)
}

type channelData struct {
	Telegram, MailWorks    bool
	Bots, Chats, Languages []sdk.Option
	// ChatsProblem says why the bot's chats could not be listed.
	ChatsProblem *sdk.Error
	// Connect is the page that adds a bot and then comes back.
	Connect string
}

func (p *Pages) channelData(r *ui.Request) (channelData, error) {
	data := channelData{
		Telegram: r.FormValue("kind") != string(channel.Email), MailWorks: p.Channels.Mailer.Enabled(),
		Connect: r.Base() + "/connections/new?connector=telegram&next=" + url.QueryEscape(r.Base()+"/alerts/channels/new"),
	}
	for _, lang := range i18n.Languages {
		data.Languages = append(data.Languages, sdk.Option{Value: string(lang), Label: lang.Name()})
	}
	r.Prefill(url.Values{"language": {string(r.Locale.Language)}})
	if !data.Telegram {
		r.Prefill(url.Values{"address": {r.User.Email}})
		return data, nil
	}
	bots, err := p.Channels.Bots(r.Context(), r.Access.ID)
	if err != nil || len(bots) == 0 {
		return data, err
	}
	for _, bot := range bots {
		data.Bots = append(data.Bots, sdk.Option{Value: strconv.FormatInt(bot.ID, 10), Label: bot.Name})
	}
	// The newest bot may have been connected for this very purpose.
	r.Prefill(url.Values{"connectionId": {data.Bots[len(bots)-1].Value}})
	if data.Chats, err = p.Channels.Chats(r.Context(), r.Access.ID, r.Int("connectionId")); err != nil {
		data.ChatsProblem = fault.Of(err)
	}
	return data, nil
}

func (p *Pages) newChannel(r *ui.Request) error {
	data, err := p.channelData(r)
	if err != nil {
		return err
	}
	return r.Render(channelPage, data)
}

func (p *Pages) addChannel(r *ui.Request) error {
	_, refusal := p.Channels.Add(r.Context(), r.Access, channel.Channel{
		Kind: channel.Kind(r.FormValue("kind")), ConnectionID: r.Int("connectionId"),
		Address: cmp.Or(r.FormValue("address"), r.FormValue("chat")), Language: i18n.Language(r.FormValue("language")),
	})
	if refusal == nil {
		return r.Redirect(r.Base()+"/alerts", r.T("Added. Send a test to be sure that it arrives."))
	}
	data, err := p.channelData(r)
	if err != nil {
		return err
	}
	return r.Reject(channelPage, data, refusal)
}

func (p *Pages) testChannel(r *ui.Request) error {
	refusal := p.Channels.Test(r.Context(), r.Access, r.ID("id"))
	if refusal == nil {
		return r.Redirect(r.Base()+"/alerts", r.T("A test alert was sent."))
	}
	data, err := p.alertsData(r)
	if err != nil {
		return err
	}
	return r.Reject(alertsPage, data, refusal)
}

func (p *Pages) removeChannel(r *ui.Request) error {
	if err := p.Channels.Remove(r.Context(), r.Access, r.ID("id")); err != nil {
		return err
	}
	return r.Redirect(r.Base()+"/alerts", r.T("Alerts no longer go there."))
}
