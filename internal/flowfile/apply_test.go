package flowfile_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/flow"
	"patchbay/internal/flowfile"
	"patchbay/internal/region"
	"patchbay/internal/workspace"
)

const unchanged = "unchanged unchanged unchanged"

// site returns the sample's flow.
func (d data) site(space string) *flow.Flow {
	d.t.Helper()
	f, err := d.Flows.Named(d.DB.Read(d.t.Context()), d.workspaceID(space), "site")
	must(d.t, err)
	return f
}

func TestApplyingTheSameFileChangesNothing(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	must(t, err)
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		if got := changes(d.apply("w", sample)); got != "created created created" {
			t.Fatalf("the first time: %s", got)
		}
		before := d.weight()
		for name, source := range map[string]string{
			"as it was":        sample,
			"from Notepad":     "\ufeff" + edit("\n", "\r\n"),
			"from PowerShell":  utf16,
			"document markers": "---\n" + sample + "---\n",
			"capitals":         edit("flows:", "Flows:", "connector: telegram", "Connector: Telegram"),
			"comments":         edit("name: site", "name: site #1", "connection: bot", "connection: bot # not {{ erp }}"),
			"blank keys":       edit("    filter:", "    enabled:\n    filter:"),
			"a merge":          edit("connector: webhook", "<<: [{connector: webhook, name: other}, {connector: tilda}]"),
			"an alias":         edit("name: bot", "name: &bot bot", "connection: bot", "connection: *bot"),
		} {
			if report, err := d.try("w", source, false); err != nil || changes(report) != unchanged || d.weight() != before {
				t.Errorf("%s: %s, %v; want no change", name, changes(report), err)
			}
		}
	})
}

func TestAFlowKeepsItsAddressAndItsSwitch(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		address := d.apply("w", sample).Flows[0].WebhookPath
		for _, step := range []struct {
			name, source, changes string
			enabled, revised      bool
		}{
			{"new text", edit("Lead", "Order"), "unchanged unchanged updated", true, true},
			{"new token", edit("Lead", "Order", "${BOT_TOKEN}", "2:x"), "updated unchanged unchanged", true, false},
			{"switched off", edit("Lead", "Order", "    filter:", "    enabled: no\n    filter:"), "updated unchanged updated", false, false},
			{"edited while off", sample, "unchanged unchanged updated", false, true},
			{"switched on", edit("    filter:", "    enabled: true\n    filter:"), "unchanged unchanged updated", true, false},
		} {
			before := d.site("w")
			report := d.apply("w", step.source)
			hooks, err := d.Flows.Hooks(t.Context(), strings.TrimPrefix(address, "/hooks/"))
			must(t, err)
			revised := hooks[0].RevisionID != before.RevisionID
			if changes(report) != step.changes || report.Flows[0].WebhookPath != address || hooks[0].Enabled != step.enabled || revised != step.revised {
				t.Errorf("%s: %+v, enabled %t, revised %t; want %s at %s, %t, %t",
					step.name, report, hooks[0].Enabled, revised, step.changes, address, step.enabled, step.revised)
			}
		}
	})
}

func TestADryRunReportsAndChangesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		report, err := d.try("w", sample, true)
		must(t, err)
		if changes(report) != "created created created" || report.Flows[0].WebhookPath != "" || d.weight() != 0 {
			t.Errorf("on empty data: %+v with weight %d; want no address and nothing stored", report, d.weight())
		}
		address, before := d.apply("w", sample).Flows[0].WebhookPath, d.weight()
		report, err = d.try("w", edit("Lead", "Order", "${BOT_TOKEN}", "2:x"), true)
		must(t, err)
		if changes(report) != "updated unchanged updated" || report.Flows[0].WebhookPath != address || d.weight() != before {
			t.Errorf("on an edit: %+v with weight %d; want %s and %d", report, d.weight(), address, before)
		}
	})
}

func TestAnEditThatWouldBreakSomethingIsRefusedWhole(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		d.apply("w", sample)
		before := d.weight()
		for source, want := range map[string]string{
			"connections:\n  - name: erp\n    connector: webhook\n":                               `line 2: This would break the flow "site"`,
			"connections:\n  - name: bot\n    connector: webhook\n":                               `line 3: "connector" is telegram`,
			edit("Lead", "Order", "${BOT_TOKEN}", "2:x") + "  - name: second\n    filter: true\n": "line 27: Nothing is named",
		} {
			if _, err := d.try("w", source, false); err == nil || !strings.HasPrefix(err.Error(), want) || d.weight() != before {
				t.Errorf("error = %v, want %q and no change", err, want)
			}
		}
	})
}

func TestWorkspacesAreApart(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		ours := d.apply("ours", sample)
		before := d.export("ours")

		onlyFlows := "flows:" + strings.Split(sample, "flows:")[1]
		if _, err := d.try("theirs", onlyFlows, false); err == nil || strings.Contains(err.Error(), "erp") {
			t.Errorf("a flow on another workspace's connections: %v; want it refused, with none of them named", err)
		}
		theirs := d.apply("theirs", edit("Lead", "Order", "${BOT_TOKEN}", "2:x"))
		if changes(theirs) != "created created created" || theirs.Flows[0].WebhookPath == ours.Flows[0].WebhookPath {
			t.Errorf("the same names in another workspace: %+v", theirs)
		}
		_, err := d.Flows.Check(d.DB.Read(t.Context()), d.workspaceID("theirs"), d.site("ours").Definition.V)
		if _, ok := errors.AsType[*flow.Mistake](err); !ok {
			t.Errorf("a definition with another workspace's connection ids: %v; want a mistake", err)
		}
		if got := changes(d.apply("ours", onlyFlows)); got != "unchanged" || d.export("ours") != before {
			t.Errorf("the first workspace is now %s:\n%s", got, d.export("ours"))
		}
	})
}

func TestAWorkspaceNeedsAProperName(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		for _, name := range []string{"", " w", "a\nb", "a\x00", "\xff", strings.Repeat("w", 101)} {
			_, err := d.try(name, sample, false)
			if _, inFile := errors.AsType[*flowfile.Error](err); err == nil || inFile || !strings.Contains(err.Error(), `"name"`) {
				t.Errorf("workspace %q: %v; want its name refused", name, err)
			}
		}
	})
}

func TestValuesKeepTheirText(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := open(t, cfg)
		for written, want := range map[string]any{
			"+79000000000":         "+79000000000",
			"0050":                 "0050",
			"12345678901234567890": json.Number("12345678901234567890"),
			"1490.50":              json.Number("1490.50"),
			"1e999":                json.Number("1e999"),
			"0":                    json.Number("0"),
			`"42"`:                 "42",
			"!!str 42":             "42",
			"0x1F":                 "0x1F",
			"1_000":                "1_000",
			".5":                   ".5",
			"12:30":                "12:30",
			"2027-01-31":           "2027-01-31",
			"no":                   "no",
			"False":                false,
			"~":                    nil,
			"${BOT_TOKEN}":         "${BOT_TOKEN}",
		} {
			d.apply("w", edit(`"{{ steps.notify.message_id }}"`, "\n            - "+written))
			if got := d.site("w").Definition.V.Steps[1].Input["body"]; !cmp.Equal(got, []any{want}) {
				t.Errorf("%s was stored as %#v, want %#v", written, got, want)
			}
		}
	})
}

func TestAWorkspaceKeepsTheSettingsThatAFileLeavesOut(t *testing.T) {
	d := open(t, dbtest.SQLite(t))
	d.apply("w", "workspace: {country: BR, time_zone: America/Recife, language: pt}")
	d.apply("w", "workspace: {language: en}")
	got, err := workspace.RegionOf(d.DB.Read(t.Context()), d.workspaceID("w"))
	if want := (region.Region{Country: "BR", TimeZone: "America/Recife", Language: "en"}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
