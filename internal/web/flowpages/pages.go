// Package flowpages shows flows, and the wizard that makes and edits them.
package flowpages

import (
	"embed"
	"strconv"

	"patchbay/internal/flowfile"
	"patchbay/internal/studio"
	"patchbay/internal/upgrade"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

//go:embed templates/*.html
var templates embed.FS

type pages struct {
	*studio.Service

	files    *flowfile.Service
	upgrades *upgrade.Service
}

// Route adds the pages to a site.
func Route(site *ui.Site, s *studio.Service, files *flowfile.Service, upgrades *upgrade.Service) {
	const flows, one, edit = " /w/{workspace}/flows", " /w/{workspace}/flows/{id}", " /w/{workspace}/flows/{id}/edit"
	p := pages{s, files, upgrades}
	site.Handle("GET"+flows, gate.Viewer, p.list)
	site.Handle("GET"+flows+"/new", gate.Editor, p.showNew)
	site.Handle("POST"+flows, gate.Editor, p.create)
	site.Handle("GET"+flows+"/import", gate.Editor, p.showImport)
	site.Handle("POST"+flows+"/import", gate.Editor, p.importFile)

	site.Handle("GET"+one, gate.Viewer, p.show)
	site.Handle("GET"+one+"/export", gate.Viewer, p.export)
	site.Handle("POST"+one+"/rename", gate.Editor, p.rename)
	site.Handle("POST"+one+"/switch", gate.Editor, p.toggle)
	site.Handle("POST"+one+"/rollback", gate.Editor, p.rollBack)
	site.Handle("GET"+one+"/upgrade", gate.Editor, p.showUpgrade)
	site.Handle("POST"+one+"/upgrade", gate.Editor, p.applyUpgrade)
	site.Handle("POST"+one+"/delete", gate.Editor, p.remove)

	site.Handle("GET"+edit, gate.Editor, p.showTrigger)
	site.Handle("POST"+edit, gate.Editor, p.saveTrigger)
	site.Handle("GET"+edit+"/capture", gate.Editor, p.capture)
	site.Handle("GET"+edit+"/filter", gate.Editor, p.showFilter)
	site.Handle("POST"+edit+"/filter", gate.Editor, p.saveFilter)
	site.Handle("GET"+edit+"/step", gate.Editor, p.showStep)
	site.Handle("POST"+edit+"/step", gate.Editor, p.saveStep)
	site.Handle("POST"+edit+"/add", gate.Editor, p.addStep)
	site.Handle("POST"+edit+"/options", gate.Editor, p.options)
	site.Handle("POST"+edit+"/test", gate.Editor, p.test)
	site.Handle("GET"+edit+"/finish", gate.Editor, p.showFinish)
	site.Handle("POST"+edit+"/finish", gate.Editor, p.finish)
	site.Handle("POST"+edit+"/discard", gate.Editor, p.discard)
}

func newPage(name string) *ui.Page {
	return ui.NewPage(templates, "templates/shared.html", "templates/"+name+".html")
}

func flowPath(r *ui.Request, id int64) string {
	return r.Base() + "/flows/" + strconv.FormatInt(id, 10)
}
