package backuppages

import (
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"patchbay/internal/backup"
	"patchbay/internal/fault"
	"patchbay/internal/spool"
	"patchbay/internal/vault"
	"patchbay/internal/web/ui"
)

const (
	maxUpload = 1 << 40
	maxKey    = 1 << 20
	// reportType is what the page's script asks for: a [report] on each line.
	reportType = "application/x-ndjson"
)

var errUpload = fault.New(http.StatusBadRequest, "BAD_UPLOAD", "The upload did not arrive whole. Choose both the backup and its key, and try again.")

// report is how far a restore has come. The last one has Done or Problem.
type report struct {
	Percent int    `json:"percent,omitempty"`
	Done    bool   `json:"done,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// restoreForm also leads on from a restore that has finished, even if its reply was lost.
func (p *Pages) restoreForm(r *ui.Request) error {
	if latest, err := p.Pause.Latest(r.Context()); err != nil {
		return err
	} else if latest.Paused() {
		return r.Redirect("/sign-in?next="+restoredPath, r.T("The backup is restored. Sign in with an account from it."))
	}
	if err := p.Accounts.CheckSetup(r.Context(), r.PathValue("token")); err != nil {
		return err
	}
	return r.Render(restorePage, nil)
}

// restore reports in its own reply, since other requests wait for the database meanwhile.
func (p *Pages) restore(r *ui.Request) error {
	if err := p.Accounts.CheckSetup(r.Context(), r.PathValue("token")); err != nil {
		return err
	}
	control := http.NewResponseController(r.W)
	if r.Header.Get("Accept") != reportType {
		if err := p.receive(r, nil); err != nil {
			return r.Reject(restorePage, nil, err)
		}
		return r.Redirect(r.URL.Path, "")
	}
	r.W.Header().Set("Content-Type", reportType)
	r.W.Header().Set("X-Accel-Buffering", "no")
	tell := func(line report) {
		_ = json.NewEncoder(r.W).Encode(line)
		_ = control.Flush()
	}
	err := p.receive(r, func(percent int) { tell(report{Percent: percent}) })
	if err == nil {
		tell(report{Done: true})
		return nil
	}
	problem := fault.Of(err)
	if problem.Status == http.StatusInternalServerError {
		p.log.ErrorContext(r.Context(), "cannot restore a backup", "error", err)
	}
	tell(report{Problem: r.Locale.Problem(problem)})
	return nil
}

func (p *Pages) receive(r *ui.Request, progress backup.Progress) error {
	parts, err := r.MultipartReader()
	if err != nil {
		return errUpload
	}
	var files upload
	defer files.close()
	if err := files.read(parts, p.Backups.Dir); err != nil {
		return err
	}
	key, ok := vault.Parse(files.key)
	if !ok {
		return backup.ErrNotAKey
	}
	archive, err := backup.Open(files.archive, files.archive.Size(), key)
	if err != nil {
		return err
	}
	return p.Backups.Restore(r.Context(), archive, progress)
}

// upload is the form's two files. The key is never put in a temporary file.
type upload struct {
	archive *spool.Stream
	key     []byte
}

func (u *upload) read(parts *multipart.Reader, dir string) error {
	for {
		part, err := parts.NextPart()
		switch {
		case errors.Is(err, io.EOF) && u.archive != nil && len(u.key) > 0:
			return nil
		case err != nil:
			return errUpload
		case part.FormName() == "key":
			u.key, err = io.ReadAll(io.LimitReader(part, maxKey))
		case part.FormName() == "archive" && u.archive == nil:
			u.archive, err = spool.Copy(dir, part)
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errUpload
		} else if err != nil {
			return err
		}
	}
}

func (u *upload) close() {
	if u.archive != nil {
		_ = u.archive.Close()
	}
}
