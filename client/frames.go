package client

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/engine"
)

// command is a frame for the server.
type command struct {
	Type    string `json:"type"`
	Session string `json:"session,omitempty"`
	Token   string `json:"token,omitempty"`
	Every   bool   `json:"every,omitempty"`
}

// frame is one from the server. A gateway's own, when the server failed or was busy, has no type.
type frame struct {
	Type      string      `json:"type"`
	Session   *snapshot   `json:"session"`
	Code      engine.Code `json:"code"`
	SessionID string      `json:"session_id"`
}

// receive passes a frame to the watches that it concerns, and reports whether it held a view.
func (p *push) receive(data []byte) bool {
	var f frame
	if json.Unmarshal(data, &f) != nil {
		return false // It counts as lost.
	}
	if f.Type == "" {
		p.noteBusy()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case f.Type == "session" && f.Session != nil && f.Session.sessionID != "":
		p.receiveView(f.Session)
		return true
	case f.Type == "pong":
		for _, w := range p.watches[""] {
			if !w.wasRefused {
				w.noteAnswer()
				w.requireRead() // It will not be told of a table that ended just before.
			}
		}
	case f.Type == "error" && f.SessionID != "":
		p.receiveRefusal(f.SessionID, f.Code)
	case f.Type == "error" || f.Type == "":
		for w := range p.all() {
			w.noteRefusal()
		}
		p.wakeSender()
	}
	return false
}

// receiveView finds the watches by their seat, since a frame does not say which watch it answers.
func (p *push) receiveView(s *snapshot) {
	var takers []*watch
	for _, w := range p.watches[s.sessionID] {
		if w.newest != nil && w.newest.seat == s.seat {
			w.noteAnswer()
			w.takeFrame(s)
			takers = append(takers, w)
		}
	}
	for _, w := range p.watches[s.sessionID] {
		isUnseatedKey := w.bearer != "" && w.newest != nil && w.newest.seat == engine.Spectator
		if isUnseatedKey && s.isRegistered && len(takers) == 0 {
			w.requireRead() // Its key may have just taken that seat.
		}
	}
	for _, key := range p.watches[""] {
		if len(takers) == 0 || slices.ContainsFunc(takers, func(w *watch) bool { return w.bearer == key.bearer }) {
			for _, inbox := range key.inboxes {
				inbox.put(s)
			}
		}
	}
}

// receiveRefusal makes the session's waiters read it, which gives them the view or their own error.
func (p *push) receiveRefusal(sessionID string, code engine.Code) {
	for _, w := range p.watches[sessionID] {
		if w.requireRead(); code == engine.TooLarge {
			w.noteAnswer()
		} else {
			w.noteRefusal()
		}
	}
	for _, key := range p.watches[""] {
		key.requireRead()
	}
	p.wakeSender()
}
