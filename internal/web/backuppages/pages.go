// Package backuppages is the pages for making a backup, restoring one to an
// empty server, and resuming that server.
package backuppages

import (
	"embed"
	"log/slog"
	"net/http"
	"strings"

	"patchbay/internal/account"
	"patchbay/internal/backup"
	"patchbay/internal/fault"
	"patchbay/internal/instance"
	"patchbay/internal/pause"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

//go:embed templates/*.html
var templates embed.FS

var (
	backupsPage  = ui.NewPage(templates, "templates/backups.html")
	restorePage  = ui.NewPage(templates, "templates/restore.html")
	restoredPage = ui.NewPage(templates, "templates/restored.html")
)

const restoredPath = "/server/restored"

// Pages holds what they need.
type Pages struct {
	Backups  *backup.Service
	Pause    *pause.Switch
	Accounts *account.Service

	log *slog.Logger
}

// Route adds the pages, and the banner of a paused server.
func (p *Pages) Route(site *ui.Site) {
	p.log = site.Log
	site.Banners = append([]func(*ui.Request) ([]ui.Banner, error){p.banner}, site.Banners...)
	site.Handle("GET /server/backups", gate.Admin, p.backups)
	site.Handle("GET /server/backup", gate.Admin, p.download)
	site.Handle("GET "+restoredPath, gate.Admin, p.restored)
	site.Handle("POST "+restoredPath, gate.Admin, p.adoptAddress)
	site.Handle("POST /server/resume", gate.Admin, p.resume)
	restorePath := account.SetupPath + "{token}/restore"
	site.Handle("GET "+restorePath, gate.Public, p.restoreForm)
	site.Add(ui.Route{Pattern: "POST " + restorePath, Need: gate.Public, Handler: p.restore, MaxBody: maxUpload})
}

func (p *Pages) backups(r *ui.Request) error {
	latest, err := p.Pause.Latest(r.Context())
	if err != nil {
		return err
	}
	return r.Render(backupsPage, latest)
}

func (p *Pages) download(r *ui.Request) error {
	r.Download(p.Backups.FileName(), "application/octet-stream")
	if _, err := p.Backups.Write(r.Context(), r.W, nil); err != nil {
		p.log.ErrorContext(r.Context(), "cannot send a backup", "error", err)
		panic(http.ErrAbortHandler) // A part must not pass for the whole.
	}
	return nil
}

type restoredView struct {
	backup.Checklist

	// OpenedAt is the host in the admin's browser, if that may be meant to replace the public one.
	OpenedAt      string
	OAuthCallback string
}

func (p *Pages) restored(r *ui.Request) error {
	list, err := p.Backups.Checklist(r.Context())
	if err != nil {
		return err
	} else if list.RestoredAt.IsZero() {
		return fault.ErrNotFound
	}
	v := restoredView{Checklist: list, OAuthCallback: list.URL + instance.OAuthCallbackPath}
	// A backup brings the old address along, so a move to a new one shows only in the request.
	if _, host, _ := strings.Cut(list.URL, "://"); list.Paused() && p.Backups.Settings.FixedURL == "" && !strings.EqualFold(host, r.Host) {
		v.OpenedAt = r.Host
	}
	return r.Render(restoredPage, v)
}

// adoptAddress finds the scheme itself, since behind a proxy only a POST tells it.
func (p *Pages) adoptAddress(r *ui.Request) error {
	scheme := "http://"
	if r.Secure() {
		scheme = "https://"
	}
	if err := p.Backups.Settings.SetPublicURL(r.Context(), scheme+r.Host); err != nil {
		return err
	}
	return r.Redirect(restoredPath, "")
}

func (p *Pages) resume(r *ui.Request) error {
	if _, err := p.Pause.Resume(r.Context()); err != nil {
		return err
	}
	return r.Redirect(restoredPath, r.T("The server is working again."))
}

func (p *Pages) banner(r *ui.Request) ([]ui.Banner, error) {
	if latest, err := p.Pause.Latest(r.Context()); err != nil || !latest.Paused() {
		return nil, err
	}
	banner := ui.Banner{Tone: "warning", Text: r.T("This server is paused after a restore. It keeps what arrives, but sends and fetches nothing until an admin resumes it.")}
	if r.User.Admin && r.URL.Path != restoredPath {
		banner.Link, banner.Action = restoredPath, r.T("Review and resume")
	}
	return []ui.Banner{banner}, nil
}
