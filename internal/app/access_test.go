package app_test

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"patchbay/internal/account"
	"patchbay/internal/api"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/web/gate"
	"patchbay/internal/workspace"
)

// private is in the name or content of everything that the owner has.
const private = "PRIVATE"

type route struct {
	method, path string
	need         gate.Need
}

func (r route) String() string { return r.method + " " + r.path }
func (r route) isAPI() bool    { return strings.HasPrefix(r.path, "/api/") }

// routes asks the routers, so that no route can be left out.
func routes(s *apptest.Server) (all []route) {
	edges := s.Edges()
	for _, r := range edges.Site.Routes() {
		method, path, _ := strings.Cut(r.Pattern, " ")
		all = append(all, route{method, path, r.Need})
	}
	for _, op := range api.Operations(edges.API.Spec()) {
		all = append(all, route{op.Method, op.Path, api.NeedOf(op)})
	}
	return all
}

var parameter = regexp.MustCompile(`\{[^}]*\}`)

// try makes a route's request in a workspace, with an id for every other parameter.
func (r route) try(p *apptest.Person, workspaceID, id int64) apptest.Answer {
	path := strings.NewReplacer("{workspace}", fmt.Sprint(workspaceID), "{$}", "").Replace(r.path)
	path = parameter.ReplaceAllString(path, fmt.Sprint(id))
	if !r.isAPI() {
		return p.Do(r.method, path, "application/x-www-form-urlencoded", strings.NewReader("name=changed&role=owner&answer=discard"))
	}
	return p.Do(r.method, fmt.Sprint(path, "?workspace=", workspaceID), "application/json", strings.NewReader("{}"))
}

// Reviewing this file is how a route becomes public, or lets a viewer post.
func TestOpenRoutesAreOnlyThoseListed(t *testing.T) {
	var open []string
	for _, r := range routes(apptest.Start(t, dbtest.SQLite(t), apptest.Options{})) {
		if r.need == gate.Public {
			open = append(open, "public "+r.String())
		} else if r.need == gate.Viewer && r.method != http.MethodGet {
			open = append(open, "viewer "+r.String())
		}
		if !r.isAPI() && strings.Contains(r.path, "{workspace}") != r.need.InWorkspace() {
			t.Errorf("%s needs %q, but a workspace in the path and a role go together", r, r.need)
		}
	}
	listed, err := os.ReadFile("testdata/open-routes.txt")
	slices.Sort(open)
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(string(listed)), "\n"), open); err != nil || diff != "" {
		t.Errorf("testdata/open-routes.txt (%v) differs from the routers (-listed +routed):\n%s", err, diff)
	}
}

func TestNoRouteReadsOrChangesWhatItShouldNot(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := apptest.Start(t, database, apptest.Options{})
		owner := s.Owner()
		furnish(t, s, owner)
		home := s.Workspace()
		var lastID int64
		if err := s.Read().Get(&lastID, `SELECT last_id FROM id_counter`); err != nil {
			t.Fatal(err)
		}
		viewer := s.Member(account.User{Username: "viewer"}, workspace.Default, workspace.Viewer)
		stranger := s.Member(account.User{Username: "stranger"}, "elsewhere", workspace.Owner)
		elsewhere, _ := strconv.ParseInt(strings.TrimPrefix(stranger.Base, "/w/"), 10, 64)
		forged := *owner
		forged.Header = http.Header{"Sec-Fetch-Site": {"cross-site"}, "Origin": {"https://site.example"}}
		before := snapshot(t, s)

		for _, r := range routes(s) {
			refuse := func(who string, got apptest.Answer, statuses ...int) {
				if !slices.Contains(statuses, got.Status) || strings.Contains(got.Body, private) && who != "a viewer" && who != "another site" {
					t.Errorf("%s as %s: got %d, want one of %v and nothing private: %.100q", r, who, got.Status, statuses, got.Body)
				}
			}
			if !r.isAPI() && r.method != http.MethodGet {
				refuse("another site", r.try(&forged, home, home), http.StatusForbidden)
			}
			if r.need == gate.Public {
				continue
			}
			if got := r.try(s.Visitor(), home, home); r.isAPI() {
				refuse("a visitor", got, http.StatusUnauthorized)
			} else if refuse("a visitor", got, http.StatusSeeOther); !strings.HasPrefix(got.Header.Get("Location"), "/sign-in") {
				t.Errorf("%s sends a visitor to %q", r, got.Header.Get("Location"))
			}
			if r.need != gate.SignedIn && r.need != gate.Viewer {
				refuse("a viewer", r.try(viewer, home, home), http.StatusForbidden)
			}
			if r.need.InWorkspace() {
				refuse("a stranger", r.try(stranger, home, home), http.StatusNotFound)
			}
			// Ids come from one counter, so this names each of the owner's objects.
			for id := int64(1); id <= lastID && namesAnObject(r); id++ {
				refuse(fmt.Sprint("a stranger naming ", id), r.try(stranger, elsewhere, id),
					http.StatusNotFound, http.StatusGone, http.StatusForbidden, http.StatusUnprocessableEntity, http.StatusBadRequest)
				if r.method == http.MethodGet && r.need == gate.Viewer {
					checkShown(t, r, r.try(viewer, home, id))
				}
			}
			if r.method == http.MethodGet && !namesAnObject(r) && !strings.HasSuffix(r.path, "/stream") {
				checkShown(t, r, r.try(viewer, home, home))
				if got := r.try(stranger, elsewhere, home); strings.Contains(got.Body, private) {
					t.Errorf("%s shows a stranger something private: %.100q", r, got.Body)
				}
			}
		}
		if diff := cmp.Diff(before, snapshot(t, s)); diff != "" {
			t.Errorf("the walk changed data (-before +after):\n%s", diff)
		}
	})
}

func namesAnObject(r route) bool {
	return parameter.MatchString(strings.NewReplacer("{workspace}", "", "{$}", "").Replace(r.path))
}

// checkShown holds whatever a member may see to the rules for all of it.
func checkShown(t *testing.T, r route, got apptest.Answer) {
	isPage := strings.HasPrefix(got.Header.Get("Content-Type"), "text/html")
	switch {
	case got.Status >= http.StatusInternalServerError:
		t.Errorf("%s answers a viewer with %d", r, got.Status)
	case strings.Contains(got.Body, secret):
		t.Errorf("%s shows a secret", r)
	case isPage && strings.Contains(got.Body, markup):
		t.Errorf("%s shows a value as markup", r)
	case isPage && !strings.Contains(got.Header.Get("Content-Security-Policy"), "default-src 'none'"):
		t.Errorf("%s has no content security policy", r)
	}
}
