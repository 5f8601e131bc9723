package connectionpages

import (
	"net/url"
	"strconv"

	"patchbay/internal/connect"
	"patchbay/internal/fault"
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
	f := &form{Connector: connector, Auth: connector.Auth}
	for _, auth := range connector.OtherAuth {
		if string(auth.Type) == r.FormValue("auth") {
			f.Auth = auth
		}
	}
	return f, nil
}

func (p *Pages) editForm(r *ui.Request) (*form, error) {
	status, err := p.Connect.Get(r.Context(), r.Access, r.ID("id"))
	if err != nil {
		return nil, err
	}
	return &form{Connector: status.Connector, Auth: status.Auth, Status: &status}, nil
}

// Kept reports whether a field has a stored secret, which a blank leaves as it is.
func (f *form) Kept(field sdk.Field) bool {
	return field.Secret && f.Status != nil && f.Status.Settings[field.Key] != nil
}

// Capped reports whether more steps are waiting than were counted.
func (f *form) Capped() bool { return f.Status.Waiting == connect.MaxWaiting }

func (f *form) stored() url.Values {
	values := url.Values{"name": {f.Status.Name}}
	for _, field := range f.Auth.Fields {
		if text, ok := sdk.Scalar(f.Status.Settings[field.Key]); ok && !field.Secret {
			values.Set(settingPrefix+field.Key, text)
		}
	}
	return values
}

func (f *form) edit(r *ui.Request) connect.Edit {
	edit := connect.Edit{
		Name: r.FormValue("name"), Connector: f.Connector.Key, Auth: f.Auth.Type, Settings: sdk.Values{},
		Unverified: r.Form.Has("unverified"), OtherAccount: r.Form.Has("other_account"),
	}
	for _, field := range f.Auth.Fields {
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

// after adds the ways on from an error.
func (f *form) after(err error) *form {
	problem := fault.Of(err)
	f.Unreachable = problem.Kind == sdk.KindNetwork || problem.Kind == sdk.KindProvider || problem.Kind == sdk.KindRateLimit
	f.OtherAccount = problem.Code == connect.CodeOtherAccount
	return f
}
