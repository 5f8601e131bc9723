package connectionpages

import (
	"strconv"

	"patchbay/internal/fault"
	"patchbay/internal/web/ui"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// leave sends the browser to a provider's consent screen. It uses a page, since
// the content security policy lets no form redirect to another site.
func (p *Pages) leave(r *ui.Request, f *form) error {
	var id int64
	if f.Status != nil {
		id = f.Status.ID
	}
	address, err := p.Connect.BeginConsent(r.Context(), r.Access, id, f.edit(r), r.Next(""))
	if err != nil {
		return f.reject(r, err)
	}
	r.W.Header().Set("Refresh", "0; url="+address)
	return r.Render(leavePage, struct{ Service, Address string }{f.Connector.Name, address})
}

// callback changes data on a GET, which is safe because its state is secret,
// works once, and is good only for the user who was given it.
func (p *Pages) callback(r *ui.Request) error {
	pending, err := p.Connect.TakeConsent(r.Context(), r.User.ID, r.FormValue("state"))
	if err != nil {
		return err
	}
	if r.Access, err = workspace.Choose(r.Workspaces, strconv.FormatInt(pending.WorkspaceID, 10)); err != nil {
		return err
	} else if !r.Access.Role.Includes(workspace.Editor) {
		return fault.ErrForbidden
	}
	answer := map[string]string{}
	for name := range r.Form {
		answer[name] = r.FormValue(name)
	}
	id, failure := p.Connect.FinishConsent(r.Context(), r.Access, pending, answer)

	// From here on, the request stands for the form that began it.
	spec := pending.Change.Spec
	r.Form = map[string][]string{"next": {pending.Next}, "connector": {spec.Connector}, "auth": {string(spec.Auth)}, "name": {spec.Name}}
	if failure == nil {
		return p.connected(r, id)
	}
	f, err := p.newForm(r)
	if pending.Change.ID != 0 {
		f, err = p.editForm(r, pending.Change.ID)
	}
	if err != nil {
		return err
	}
	for _, field := range f.Fields {
		if text, ok := sdk.Scalar(spec.Settings[field.Key]); ok && !f.Kept(field) {
			r.Form.Set(settingPrefix+field.Key, text)
		}
	}
	return f.reject(r, failure)
}
