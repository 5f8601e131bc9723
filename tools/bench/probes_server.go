package main

import (
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/pause"
	"patchbay/tools/rig"
)

// installer is a stranger at a server of their own, which has no data yet.
func installer(t *try) *person {
	who := stranger(t)
	who.node = t.NewSite(t.database).Serve()
	t.after = append(t.after, who.node.Stop)
	return who
}

// markRestored has SQLite data say that it came from a backup of a server with another
// address, as the copy on PostgreSQL does. Really restoring it would take minutes.
func (b *bench) markRestored(site *rig.Site) {
	d := rig.Must(db.Open(b.Ctx, db.Config{Dir: site.Data, Log: slog.Default()}))
	defer d.Close()
	now := time.Now()
	rig.Check(d.Write(b.Ctx, pause.Restoration{BackupAt: now, RestoredAt: now, ResumedAt: now, OldURL: "https://old.invalid"}.Save))
}

func serverProbes(w *walker) []probe {
	small := w.NewSite(rig.SQLite)
	w.learn(map[string]maker{
		"setup": func(t *try) string { return t.find(`/setup/(\S+)`, t.who.node.Output()) },
		"archive": kept(func(*try) string {
			small.Token()
			return string(small.Run("", "backup", "-"))
		}),
		"key": func(*try) string { return string(rig.Must(os.ReadFile(filepath.Join(small.Data, "secret.key")))) },
	})
	return append(each("GET /api/server/monitoring", "", "period=week"), []probe{
		{do: "GET /server/backup", streams: true, group: long, tries: 1},
		{do: "GET /api/server/backup", streams: true, group: long, tries: 1},
		{do: "GET /setup/{setup}", as: installer, tries: 1},
		{do: "GET /setup/{setup}/restore", as: installer, tries: 1},
		{do: "POST /setup/{setup} " + newcomerForm, as: installer, group: hashing, tries: 1},
		{do: `POST /api/setup {"token":"{setup}",` + newcomerJSON + `}`, as: installer, group: hashing, tries: 1},
		{do: "POST /setup/{setup}/restore", files: map[string]string{"archive": "{archive}", "key": "{key}"}, as: installer, group: long, tries: 1},
		{do: "POST /server publicUrl={url}"},
		{do: "POST /server/restored"},
		{do: "POST /welcome/address publicUrl={url}"},
		{do: `PATCH /api/server {"publicUrl":"{url}"}`},
		{do: "POST /api/server/check", shows: "reached"},
		{do: "POST /.well-known/patchbay challenge={name}"},
		{do: "POST /server/key"},
		{do: "POST /server/test-mail"},
		{do: "POST /api/server/test-mail"},
		{do: "POST /server/resume"},
		{do: "POST /api/server/resume"},
	}...)
}
