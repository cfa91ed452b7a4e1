package web

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"sync"

	"github.com/parlor/parlor/functions/internal/wire"
)

//go:embed templates
var templateFiles embed.FS

// page is a template's "main", inside the layout.
type page struct {
	Template           string
	Title, Description string
	Style, Script      string // Files in static/, each sent with all that it imports. Style is site.css unless it is set.
	CacheControl       string // no-store unless it is set.
	Status             int    // 200 unless it is set.
	Data               any    // What "main" is given.
	Saved              *Saved // Set by render, under `parlor view`.
}

func (s *Site) render(w http.ResponseWriter, r *http.Request, p page) error {
	p.Saved = savedOf(r)
	body, err := s.execute(r, p.Template, "layout", p)
	if err == nil {
		send(w, r, cmp.Or(p.Status, http.StatusOK), htmlType, p.CacheControl, body)
	}
	return err
}

// renderFragment sends one definition of a template, for a script to put in a page.
func (s *Site) renderFragment(w http.ResponseWriter, r *http.Request, name, define, cache string, data any) error {
	body, err := s.execute(r, name, define, data)
	if err == nil {
		send(w, r, http.StatusOK, htmlType, cache, body)
	}
	return err
}

func (s *Site) execute(r *http.Request, name, define string, data any) ([]byte, error) {
	isSaved := savedOf(r) != nil
	set, err := templateSet(setKey{name, isSaved})
	if err != nil {
		return nil, fmt.Errorf("parse the template %s: %w", name, err)
	}
	var body bytes.Buffer
	err = set.ExecuteTemplate(&body, define, data)
	if isSaved {
		return relocate(withoutServerLinks(body.Bytes()), r), err
	}
	return relocate(s.withoutDeadLinks(r.Context(), body.Bytes(), define != "layout"), r), err
}

type setKey struct {
	name    string
	isSaved bool
}

var parsedSets sync.Map

// templateSet parses on first use, so that no cold start pays for pages.
func templateSet(key setKey) (*template.Template, error) {
	if set, ok := parsedSets.Load(key); ok {
		return set.(*template.Template), nil
	}
	funcs := template.FuncMap{
		"asset": assetURL, "icon": iconURL, "label": label, "face": faceOf, "counted": counted,
		"hasTeams": hasTeams, "winningTeam": winningTeam, "hasFreeSeat": wire.HasFreeSeat, "rulesSections": rulesSections,
	}
	// A page may keep its parts in files of their own, as record does in record-review.html.
	files := []string{"templates/layout.html", "templates/partials*.html", "templates/table.html", "templates/log.html", "templates/" + key.name + "*.html"}
	if key.isSaved {
		files = append(files, "templates/saved-parts.html")
	}
	set, err := template.New(key.name).Funcs(funcs).ParseFS(templateFiles, files...)
	if err == nil {
		parsedSets.Store(key, set)
	}
	return set, err
}
