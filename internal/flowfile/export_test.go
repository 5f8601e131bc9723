package flowfile_test

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

func TestExportIsTheFileWithoutItsSecrets(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		long := strings.Repeat("A line is never wrapped. ", 5)
		for _, edits := range [][]string{
			nil,
			{"Lead: ", long + `\n`},
			{"    trigger:", "    enabled: false\n    trigger:", "connection: bot", "connection: bot\n        if: trigger.a\n        resend_when_unsure: true"},
		} {
			d.apply("w", edit(edits...))
			want := edit(append(edits, "https://erp.invalid/inline-secret", "${ERP_URL}")...)
			if diff := cmp.Diff(want, d.export("w")); diff != "" {
				t.Errorf("export differs (-want +got):\n%s", diff)
			}
		}
	})
}

func TestExportGivesEachSecretItsOwnVariable(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		d.apply("w", `
connections:
  - {name: бот, connector: telegram, settings: {bot_token: "2:first-secret"}}
  - {name: 1 чат, connector: telegram, settings: {bot_token: "3:second-secret"}}
  - {name: a, connector: webhook, settings: {authorization: "Bearer ${BOT_TOKEN}"}}
  - {name: b, connector: webhook, settings: {url: "${ERP_URL}"}}
  - {name: c, connector: webhook, settings: {url: "${ERP_URL}"}}`)
		got := d.export("w")
		for variable, want := range map[string]int{"-secret": 0, "${BOT_TOKEN}": 1, "${BOT_TOKEN_2}": 1, "${A_AUTHORIZATION}": 1, "${ERP_URL}": 2} {
			if n := strings.Count(got, variable); n != want {
				t.Errorf("%s appears %d times, want %d, in:\n%s", variable, n, want, got)
			}
		}
	})
}

func TestExportOfSomeFlowsHasOnlyTheirConnections(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		d.apply("w", sample)
		want := d.export("w")
		d.apply("w", edit("name: site", "name: other", ": erp", ": crm"))
		if diff := cmp.Diff(want, d.export("w", d.site("w").ID)); diff != "" {
			t.Errorf("export differs (-want +got):\n%s", diff)
		}
	})
}

var (
	awkwardText = rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
		"", " ", "\n", "\r\n", "\t", "\u00a0", "\u0085", "\u2028", "\ufeff", "\x00", "\x7f", "#", " #", ": ", ":", "- ", "? ", "!", "! ", "&a", "*a",
		"|", ">", "'", `"`, `\`, "[", "{", "%", "@", "“", "”", "“a”", "<<", "=", "---", "...", "~", "null", "Null", "true", "yes", "n", "a",
		"0050", "+79000000000", "1e999", "0x1F", "1_000", ".inf", "12:30", "2027-01-31", "${A}", "$${", "Привет", strings.Repeat("long text ", 20),
	})), 0, 4), func(parts []string) string {
		// Two braces would open a slot.
		return strings.ReplaceAll(strings.Join(parts, ""), "{", "{_")
	})
	awkwardNumber = rapid.Map(rapid.StringMatching(`-?(0|[1-9]\d{0,30})(\.\d{1,20})?([eE][-+]?\d{1,3})?`),
		func(digits string) json.Number { return json.Number(digits) })
)

func awkwardValue(depth int) *rapid.Generator[any] {
	choices := []*rapid.Generator[any]{awkwardText.AsAny(), awkwardNumber.AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil)}
	if depth > 0 {
		inner := awkwardValue(depth - 1)
		choices = append(choices, rapid.SliceOfN(inner, 0, 3).AsAny(), rapid.MapOfN(awkwardText, inner, 0, 3).AsAny())
	}
	return rapid.OneOf(choices...)
}

func TestApplyingAnExportChangesNothing(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		must(t, flag.Set("rapid.seed", "1"))
	}
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		d.apply("w", sample)
		site := d.site("w")
		names := awkwardText.Filter(func(name string) bool { return workspace.CheckName(name) == nil })
		rapid.Check(t, func(r *rapid.T) {
			def := site.Definition.V
			def.Filter = rapid.SampledFrom([]string{"", "!trigger.a", `"a: #" == trigger.b`, "trigger.a ||\n  trigger.b", "true"}).Draw(r, "filter")
			def.Steps[1].Input = sdk.Values{"body": rapid.MapOfN(awkwardText, awkwardValue(2), 1, 6).Draw(r, "body")}
			name, enabled, id := names.Draw(r, "name"), rapid.Bool().Draw(r, "enabled"), int64(0)
			must(t, d.DB.Write(t.Context(), func(tx *db.Tx) error {
				f, _, err := d.Flows.Save(tx, workspace.Command(workspace.Workspace{ID: site.WorkspaceID}), name, def, enabled)
				if err == nil {
					id = f.ID
				}
				return err
			}))
			exported := d.export("w", id)
			if report, err := d.try("w", exported, false); err != nil || changes(report) != unchanged {
				r.Fatalf("applying gave %s, %v:\n%s", changes(report), err, exported)
			}
		})
	})
}
