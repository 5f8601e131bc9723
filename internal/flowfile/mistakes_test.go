package flowfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/flowfile"
)

const (
	filter = `trigger.phone != ""`
	text   = `"Lead: {{ trigger.name }}"`
)

var mistakes = []struct {
	name, source string
	line         int
	advice       string
}{
	{"empty", "# Nothing yet.\n", 0, "list connections or flows"},
	{"not an object", "hello\n", 1, "connections, flows"},
	{"second document", sample + "---\nflows: []\n", 28, "remove the ---"},
	{"pasted with its fence", "```yaml\n" + sample + "```\n", 1, "remove the lines of ```"},
	{"Windows-1251", edit("Lead", "\xcb\xe8\xe4"), 21, "save the file as UTF-8"},
	{"control character", edit("Lead", "Le\x1bad"), 21, "remove it"},
	{"no-break space", edit("connector: telegram", "connector:\u00a0telegram"), 3, "no-break space"},
	{"no-break space in an entry", edit("name: bot", "name:\u00a0bot"), 2, "no-break space"},
	{"tab", edit("        use: tele", "\tuse: tele"), 17, "not tabs"},
	{"indented too little", edit("    filter", "   filter"), 14, "in line with"},
	{"indented too much", edit("  connection: bot", "   connection: bot"), 18, "in line with"},
	{"no colon", edit("connection: bot", "connection bot"), 18, `"key: value"`},
	{"open quote", edit(`"-4001"`, `"-4001`), 20, "close the quotes"},
	{"open quote at the end", edit(`message_id }}"`, `message_id }}`), 26, "close the quotes"},
	{"curly quotes", edit(`"-4001"`, `“-4001”`), 20, "straight ones"},
	{"backslash", edit("Lead", `C:\users`), 21, `backslash as \\`},
	{"bare colon", edit(text, "Lead: x"), 21, "put quotes"},
	{"bare template", edit(text, "{{ trigger.name }}"), 21, "put quotes"},
	{"bare template and text", edit(text, "{{ trigger.name }} wrote"), 21, "put quotes"},
	{"bare #", edit(text, "Order #{{ trigger.id }}"), 21, "put quotes"},
	{"bare *", edit(text, "*New"), 21, "put quotes"},
	{"bare @", edit(`"-4001"`, "@news"), 20, "put quotes"},
	{"bare !", edit(filter, "!trigger.spam"), 14, "put quotes"},
	{"bare ! and a space", edit(filter, "! trigger.spam"), 14, "put quotes"},
	{"bare !!", edit(filter, "!!trigger.phone"), 14, "put quotes"},
	{"merge of text", edit("    filter:", "    <<: defaults\n    filter:"), 14, "<<: *name"},
	{"repeated key", edit("    steps:", "    filter: true\n    steps:"), 15, "line 14; keep one"},
	{"repeated key in capitals", edit("    steps:", "    Filter: true\n    steps:"), 15, "line 14; keep one"},

	{"misspelled section", edit("flows:", "flow:"), 10, "connections, flows"},
	{"misspelled key", edit("filter:", "filtre:"), 14, "trigger, filter, steps"},
	{"object for a list", "flows:\n  name: site\n", 1, `"- name:"`},
	{"text for an object", edit("trigger:\n      use:", "trigger:"), 12, "use, connection, settings"},
	{"list for text", edit(filter, "[a, b]"), 14, "one piece of text"},
	{"not a boolean", edit("    filter:", "    enabled: maybe\n    filter:"), 14, "true or false"},

	{"repeated connection", edit("name: erp", "name: bot"), 6, "line 2; give each its own"},
	{"unknown connector", edit("connector: telegram", "connector: telegramm"), 3, "write one of: "},
	{"unknown auth", edit("connector: telegram", "connector: telegram\n    auth: oauth2"), 4, "must be one of"},
	{"unset variable", edit("BOT_TOKEN", "NOPE"), 5, "NOPE is not set"},
	{"malformed variable", edit("${BOT_TOKEN}", "${BOT_TOKEN:-x}"), 5, "${NAME}"},
	{"misspelled setting", edit("bot_token", "token"), 5, "bot_token"},
	{"missing setting", edit("    settings:\n      bot_token: ${BOT_TOKEN}\n", ""), 2, `"bot_token" is required`},
	{"malformed secret", edit("${BOT_TOKEN}", "inline-secret"), 5, "must look like"},
	{"address with another scheme", edit("https://", "ftp://"), 9, "starts with https://"},

	{"nameless flow", edit("- name: site\n   ", "-"), 11, `"name" is required`},
	{"no trigger", edit("    trigger:\n      use: tilda.form_submitted\n", ""), 11, "tilda.form_submitted"},
	{"unknown trigger", edit("form_submitted", "form"), 13, "tilda.form_submitted"},
	{"unknown trigger setting", edit("tilda.form_submitted", "webhook.received\n      settings:\n        id: id"), 15, "id_field"},
	{"variable in a trigger", edit("tilda.form_submitted", "webhook.received\n      settings:\n        id_field: ${ID}"), 15, "write the value here"},
	{"connection without the needed setting", edit("tilda.form_submitted", "webhook.received\n      connection: erp"), 14, `"signing_secret"`},
	{"filter without its subject", edit(filter, `phone != ""`), 14, "trigger.phone"},
	{"filter on a step", edit(filter, "steps.notify.message_id != 1"), 14, `step's "if"`},
	{"no steps", strings.Split(sample, "    steps:")[0], 11, "1 to 20 steps"},
	{"too many steps", sample + strings.Repeat("      - name: more\n", 19), 15, "has 21"},
	{"step name with a space", edit("name: notify", "name: send it"), 16, "letters, digits"},
	{"repeated step", edit("name: record", "name: notify"), 22, "its own name"},
	{"unknown action", edit("send_message", "send"), 17, "telegram.send_message"},
	{"unknown connection", edit("connection: bot", "connection: bott"), 18, "one of: bot, erp"},
	{"no connection", edit("        connection: bot\n", ""), 16, "needs a connection to Telegram"},
	{"another service's connection", edit("connection: bot", "connection: erp"), 18, "choose one to Telegram"},
	{"misspelled input", edit("chat_id", "chat"), 20, "chat_id"},
	{"missing input", edit("          chat_id: \"-4001\"\n", ""), 19, `"chat_id" is required`},
	{"variable in an input", edit(`"-4001"`, "${CHAT}"), 20, "write the value here"},
	{"open slot", edit("trigger.name }}", "trigger.name"), 21, "}}"},
	{"later step", edit("trigger.name", "steps.record.status"), 21, "move that step up"},
	{"later step in a condition", edit("connection: bot", "connection: bot\n        if: steps.record.status == 200"), 19, "move that step up"},
	{"unknown output", edit("message_id", "id"), 26, "message_id, chat_id"},
}

func TestAMistakeNamesItsLineAndChangesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		for _, tc := range mistakes {
			t.Run(tc.name, func(t *testing.T) {
				_, err := d.try("new", tc.source, false)
				got, ok := errors.AsType[*flowfile.Error](err)
				if !ok || got.Line != tc.line || !strings.Contains(got.Cause.Error(), tc.advice) {
					t.Errorf("error = %v, want line %d and %q", err, tc.line, tc.advice)
				}
				if strings.Contains(fmt.Sprint(err), "-secret") {
					t.Errorf("the error quotes a secret: %v", err)
				}
				if d.weight() != 0 {
					t.Error("something was stored")
				}
			})
		}
	})
}

func TestBombsAreRefused(t *testing.T) {
	t.Parallel()
	// tower makes a file in which each line uses the one before it ten times.
	tower := func(base, format string, height int) string {
		lines := []string{"a0: &a0 " + base}
		for i := 1; i <= height; i++ {
			uses := strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10)
			lines = append(lines, fmt.Sprintf("a%d: &a%[1]d "+format, i, uses))
		}
		return strings.Join(lines, "\n")
	}
	long := strings.Repeat("x", 100_000)
	for _, tc := range []struct{ name, source, want string }{
		{"many values", tower("x", "[%s]", 30), "each use of an alias"},
		{"many merges", tower("{k: v}", "{<<: [%s]}", 30), "each use of an alias"},
		{"long text", tower(long, "[%s]", 4), "each use of an alias"},
		{"long keys", tower("{? "+long+" : v}", "[%s]", 4), "each use of an alias"},
		{"a cycle", "a: &a [*a]", "64 deep"},
		{"deep", strings.Repeat("[", 100) + strings.Repeat("]", 100), "64 deep"},
		{"dense, and refused before the mistake at its end", "flows: [" + strings.Repeat("a,", 200_001), "more than 200000 values"},
		{"large", strings.Repeat("#", flowfile.MaxSize+1), "larger than 10 MiB"},
		{"many lines", strings.Repeat("\n", 200_001), "lines"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if _, err := flowfile.Parse(strings.NewReader(tc.source), env); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("Parse = %.200v, want an error with %q", err, tc.want)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	for _, tc := range mistakes {
		f.Add(tc.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		file, err := flowfile.Parse(strings.NewReader(source), env)
		if err == nil && file != nil {
			return
		}
		if got, ok := errors.AsType[*flowfile.Error](err); !ok || got.Cause.Error() == "" || got.Line < 0 || got.Line > len(source)+1 {
			t.Errorf("Parse = %v, want a file or a mistake with its line", err)
		}
	})
}
