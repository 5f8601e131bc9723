package discord_test

import (
	"strings"
	"testing"

	"patchbay/connectors/discord"
	"patchbay/connectors/discord/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

var connection = sdktest.Connection{Settings: fake.Settings()}

func TestContract(t *testing.T) {
	sdktest.Suite[*fake.Server]{
		Connector: discord.New(), Fake: fake.New, Connection: connection,
		Account: sdk.Account{ID: fake.ChannelID, Name: fake.Name}, Revoke: func(f *fake.Server) { f.Deleted.Store(true) },
		Quirks: sdktest.Quirks{sdktest.Forbidden: {Kind: sdk.KindProvider}},
		Actions: map[string]sdktest.ActionCase[*fake.Server]{"send_message": {
			Input: sdk.Values{"text": "New lead"}, Effects: func(f *fake.Server) int { return f.Messages.Len() }, Invalid: []sdk.Values{{"thread_id": "7"}, {"thread_id": fake.LockedThread}},
		}},
	}.Run(t)
}

func TestMarkdownAndMentionsInAValueStayText(t *testing.T) {
	connector, channel, typed := discord.New(), fake.New(), strings.Repeat(`@everyone*a_b*\[x](y)😀`, 200)
	sdktest.SendTyped(t, sdktest.NewEnv(t, connector, connection, channel), connector.Action("send_message"), sdk.Values{}, typed)
	rest := typed
	for i, m := range channel.Messages.All() {
		if m.Pings || !strings.HasPrefix(rest, m.Text) {
			t.Fatalf("message %d is %+v", i, m)
		}
		rest = rest[len(m.Text):]
	}
	if rest != "" {
		t.Errorf("%q never arrived", rest)
	}
}

func TestALinkInAValueStaysWhole(t *testing.T) {
	const link = "https://sheets.example/d/1a_b-c/edit#gid=0"
	text := discord.New().Action("send_message").InputSchema.Field("text")
	if got := text.Escape("a_b ["+link+"]*", nil); got != `a\_b \[`+link+`\]\*` {
		t.Errorf("it is escaped as %s", got)
	}
}
