package sdk_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"patchbay/sdk"
)

// blueprint is a valid connector in pieces, for a test to spoil one.
type blueprint struct {
	sdk.Manifest
	sdk.Behavior[account]

	action  noteAction
	trigger noteTrigger
}

func validate(spoil func(*blueprint)) error {
	b := blueprint{
		Manifest: sdk.Manifest{
			Key: "my-notes", Name: "Notes", Version: "1.0.0", Category: sdk.CategoryOther, Icon: "<svg/>", Description: "Notes.",
			WebsiteURL: notesURL, Auth: sdk.Auth{Type: sdk.AuthToken}, AllowedHosts: []string{"*.notes.example"},
		},
		Behavior: sdk.Behavior[account]{Verify: func(context.Context, *accountConn) (sdk.Account, error) { return sdk.Account{}, nil }},
		action:   taking[note](),
		trigger: noteTrigger{
			Key: "added", Name: "Added", Description: "Added.", Sample: note{"a"},
			Dedup: &sdk.Dedup{Strategy: sdk.DedupHash}, Polling: &sdk.Polling{DefaultIntervalMinutes: 1, MinIntervalMinutes: 1},
			Poll: func(context.Context, *accountConn, sdk.None, string) (sdk.Page[note], error) {
				return sdk.Page[note]{}, nil
			},
		},
	}
	b.Behavior.Actions, b.Behavior.Triggers = []sdk.ActionOf[account]{&b.action}, []sdk.TriggerOf[account]{&b.trigger}
	spoil(&b)
	return sdk.Define(b.Manifest, b.Behavior).Validate()
}

// taking returns a valid action, but for its input.
func taking[In any]() sdk.ActionSpec[account, In, note] {
	return sdk.ActionSpec[account, In, note]{
		Key: "add", Name: "Add", Description: "Adds.", Sample: note{"a"},
		Run: func(context.Context, *accountConn, In) (note, error) { return note{}, nil },
	}
}

func wantProblem(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestValidate(t *testing.T) {
	if err := validate(func(*blueprint) {}); err != nil {
		t.Fatal(err)
	}
	oauth := sdk.Auth{Type: sdk.AuthOAuth2, OAuth2: &sdk.OAuth2{ClientIDEnv: "1234.apps"}}
	for want, spoil := range map[string]func(*blueprint){
		"is not SemVer":                        func(b *blueprint) { b.Version = "1.2" },
		"My: the key must match":               func(b *blueprint) { b.Key = "My" },
		"my-notes: a name and a description":   func(b *blueprint) { b.Name = "" },
		"unknown category":                     func(b *blueprint) { b.Category = "toys" },
		"must be an SVG":                       func(b *blueprint) { b.Icon = "icon.png" },
		"websiteUrl must be":                   func(b *blueprint) { b.WebsiteURL = "http://notes.example" },
		"docsUrl must be":                      func(b *blueprint) { b.DocsURL = "docs" },
		"a trigger or an action":               func(b *blueprint) { b.Behavior.Actions, b.Behavior.Triggers = nil, nil },
		"rateLimit must be":                    func(b *blueprint) { b.RateLimit = &sdk.RateLimit{} },
		"healthcheck needs a method":           func(b *blueprint) { b.Healthcheck = &sdk.Healthcheck{} },
		"healthcheck needs Verify":             func(b *blueprint) { b.Healthcheck, b.Verify = &sdk.Healthcheck{}, nil },
		"allowedHosts is required":             func(b *blueprint) { b.AllowedHosts = nil },
		`allowed host "*.co.uk"`:               func(b *blueprint) { b.AllowedHosts = []string{"*.co.uk"} },
		`allowed host "192.0.2.1"`:             func(b *blueprint) { b.AllowedHosts = []string{"192.0.2.1"} },
		"auth magic: unknown type":             func(b *blueprint) { b.Auth.Type = "magic" },
		"auth token: the key is used twice":    func(b *blueprint) { b.OtherAuth = []sdk.Auth{b.Auth} },
		`auth token: there is no setting "x"`:  func(b *blueprint) { b.Auth.Uses = []string{"x"} },
		"fields and Verify are required":       func(b *blueprint) { b.Verify = nil },
		"OAuth2 goes with":                     func(b *blueprint) { b.Auth.Type = sdk.AuthOAuth2 },
		"its addresses must be HTTPS":          func(b *blueprint) { b.Auth = oauth },
		"must be names of variables":           func(b *blueprint) { b.Auth = oauth },
		"added: a name and a description":      func(b *blueprint) { b.trigger.Description = "" },
		`added: there is no setting "x"`:       func(b *blueprint) { b.trigger.Needs = []string{"x"} },
		"added: output: the sample does not":   func(b *blueprint) { b.trigger.Sample = note{} },
		"unknown dedup strategy":               func(b *blueprint) { b.trigger.Dedup.Strategy = "" },
		"dedup window is negative":             func(b *blueprint) { b.trigger.Dedup.WindowHours = -1 },
		"polling requires dedup":               func(b *blueprint) { b.trigger.Dedup = nil },
		"polling requires a minimum":           func(b *blueprint) { b.trigger.Polling.MinIntervalMinutes = 2 },
		"action Add: the key must match":       func(b *blueprint) { b.action.Key = "Add" },
		"action add: the key is used twice":    func(b *blueprint) { b.Behavior.Actions = append(b.Behavior.Actions, b.action) },
		"add: a name and a description":        func(b *blueprint) { b.action.Name = "" },
		"Run is required":                      func(b *blueprint) { b.action.Run = nil },
		"must be above zero":                   func(b *blueprint) { b.action.Requests = -1 },
		"only for an idempotent action":        func(b *blueprint) { b.action.KeyLifetime = time.Hour },
		`add: there is no setting "x"`:         func(b *blueprint) { b.action.Needs = []string{"x"} },
		"add: output: the sample does not fit": func(b *blueprint) { b.action.Sample = note{} },
		`no field "x" to list options for`: func(b *blueprint) {
			b.action.Options = map[string]sdk.OptionsFunc[account, note]{"x": nil}
		},
		"Subscribe and Unsubscribe go together": func(b *blueprint) {
			b.trigger.Unsubscribe = func(context.Context, *accountConn, sdk.None, string) error { return nil }
		},
		"a sample is required": func(b *blueprint) {
			b.Behavior.Triggers[0] = sdk.TriggerSpec[account, sdk.None, sdk.Values]{}
		},
		"the result must be an object": func(b *blueprint) { b.Behavior.Actions[0] = sdk.ActionSpec[account, note, string]{} },
	} {
		t.Run(want, func(t *testing.T) { wantProblem(t, validate(spoil), want) })
	}
}

func TestValidateFields(t *testing.T) {
	type input struct {
		Untagged string
		A        string `json:"a" field:"required,requierd"`
		B        string `json:"b" field:"required,max=many"`
		C        string `json:"c" field:"required" pattern:"("`
		D        int    `json:"d" field:"required" default:"one"`
		E        string `json:"e" field:"required,type=colour"`
		F        string `json:"f" field:"required,semantic=age"`
		G        string `json:"g" field:"secret" default:"hunter22"`
		H        string `json:"h" field:"markup=rtf"`
		I        string `json:"i" field:"markupFrom=j"`
		J        string `json:"j" options:"html,rtf" default:"html"`
	}
	err := validate(func(b *blueprint) { b.Behavior.Actions[0] = taking[input]() })
	for _, want := range []string{
		"field : the key must match",
		`field a: unknown setting "requierd"`,
		`field b: strconv.Atoi: parsing "many"`,
		"field c: pattern:",
		"field d: default:",
		`field e: unknown type "colour"`,
		`field f: unknown semantic "age"`,
		"field g: secrets and servers belong on the connection",
		"field g: a secret cannot have a default",
		`field h: unknown markup "rtf"`,
		"field i: markupFrom must name",
		"at most 5 fields may be required",
	} {
		wantProblem(t, err, want)
	}
}
