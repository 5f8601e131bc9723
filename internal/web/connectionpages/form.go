package connectionpages

import (
	"net/url"
	"slices"
	"strconv"

	"patchbay/internal/connect"
	"patchbay/internal/delivery"
	"patchbay/internal/fault"
	"patchbay/internal/instance"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

// A form's names for a setting, and for the box that removes a stored secret.
const (
	settingPrefix = "settings."
	removePrefix  = "remove."
)

// form is a connection's settings, as its manifest asks for them.
type form struct {
	Connector *sdk.Connector
	Auth      sdk.Auth
	// Fields are those of Auth that the page shows.
	Fields sdk.Schema
	// Status is that of a connection that exists.
	Status *connect.Status
	// Unreachable offers to save without a check, and OtherAccount to go on
	// with a different account.
	Unreachable, OtherAccount bool
}

func (p *Pages) newForm(r *ui.Request) (*form, error) {
	connector, err := p.Catalog.Connector(r.FormValue("connector"))
	if err != nil {
		return nil, fault.ErrNotFound
	}
	return p.form(r, connector, connector.Auth, nil), nil
}

func (p *Pages) editForm(r *ui.Request, id int64) (*form, error) {
	status, err := p.Connect.Get(r.Context(), r.Access, id)
	if err != nil {
		return nil, err
	}
	return p.form(r, status.Connector, status.Auth, &status), nil
}

func (p *Pages) form(r *ui.Request, connector *sdk.Connector, auth sdk.Auth, status *connect.Status) *form {
	f := &form{Connector: connector, Auth: auth, Status: status}
	for _, other := range connector.Auths() {
		if string(other.Type) == r.FormValue("auth") {
			f.Auth = other
		}
	}
	// Nobody is asked for an OAuth app if the operator has one.
	hasApp := p.Connect.Connections.HasApp(f.Auth) && (status == nil || status.Settings[sdk.ClientIDKey] == nil)
	f.Fields = slices.DeleteFunc(slices.Clone(f.Auth.Fields), func(field sdk.Field) bool {
		return field.FileOnly || hasApp && (field.Key == sdk.ClientIDKey || field.Key == sdk.ClientSecretKey)
	})
	return f
}

// Guide returns the steps for the chosen way to connect.
func (f *form) Guide() []string {
	if f.Auth.Guide != nil {
		return f.Auth.Guide
	}
	return f.Connector.Guide
}

// needsConsent reports whether an edit would drop the connection's token.
func (f *form) needsConsent(r *ui.Request) bool {
	for key, value := range f.edit(r).Settings {
		if value != f.Status.Settings[key] {
			return true
		}
	}
	return f.Auth.Type != f.Status.Auth.Type || f.Status.Health == delivery.Revoked
}

// Kept reports whether a field has a stored secret, which a blank leaves as it is.
func (f *form) Kept(field sdk.Field) bool {
	return field.Secret && f.Status != nil && f.Status.Auth.Type == f.Auth.Type && f.Status.Settings[field.Key] != nil
}

// Capped reports whether there are more steps than were counted.
func (*form) Capped(steps int) bool { return steps == connect.MaxWaiting }

func (f *form) stored() url.Values {
	values := url.Values{"name": {f.Status.Name}}
	for _, field := range f.Fields {
		if text, ok := sdk.Scalar(f.Status.Settings[field.Key]); ok && !field.Secret {
			values.Set(settingPrefix+field.Key, text)
		}
	}
	return values
}

func (f *form) edit(r *ui.Request) connect.Edit {
	edit := connect.Edit{
		Name: r.FormValue("name"), Connector: f.Connector.Key, Service: r.T(f.Connector.Name), Auth: f.Auth.Type, Settings: sdk.Values{},
		Unverified: r.Form.Has("unverified"), OtherAccount: r.Form.Has("other_account"),
	}
	for _, field := range f.Fields {
		switch value := r.FormValue(settingPrefix + field.Key); {
		case field.Type == sdk.TypeBoolean:
			edit.Settings[field.Key] = strconv.FormatBool(value != "")
		case !sdk.Blank(value):
			edit.Settings[field.Key] = value
		case !f.Kept(field) || r.Form.Has(removePrefix+field.Key):
			edit.Settings[field.Key] = nil
		}
	}
	return edit
}

// reject shows the form again, with the ways on from an error.
func (f *form) reject(r *ui.Request, err error) error {
	problem := fault.Of(err)
	passing := problem.Kind == sdk.KindNetwork || problem.Kind == sdk.KindProvider || problem.Kind == sdk.KindRateLimit
	f.Unreachable, f.OtherAccount = passing && f.Auth.OAuth2 == nil, problem.Code == connect.CodeOtherAccount
	if f.Status == nil {
		return r.Reject(newPage, f, err)
	}
	return r.Reject(showPage, f, err)
}

// CallbackPath is for the guide to an OAuth app.
func (*form) CallbackPath() string { return instance.OAuthCallbackPath }
