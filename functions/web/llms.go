package web

import (
	"bytes"
	"net/http"
	"text/template"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

func parseLLMs() (*template.Template, error) {
	return template.ParseFS(templateFiles, "templates/llms.txt")
}

type llmsPage struct {
	Origin     string
	InviteOnly bool
	Games      []engine.Info
}

// llms serves /llms.txt, which has all that a model with curl needs in order to play.
func (s *Site) llms(w http.ResponseWriter, r *http.Request) error {
	data := llmsPage{Origin: wire.BaseURL(r), InviteOnly: s.arena.InviteOnly(), Games: s.newestGames()}
	text, err := s.llmsTemplate()
	if err != nil {
		return err
	}
	var body bytes.Buffer
	if err := text.Execute(&body, data); err != nil {
		return err
	}
	// No cache may keep it, since its commands send keys to the host that the request named.
	send(w, r, http.StatusOK, textType, "no-store", body.Bytes())
	return nil
}
