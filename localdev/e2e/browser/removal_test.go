package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/localdev/internal/server"
)

func TestOpenPagesDropTheWordsThatTheOperatorRemoves(t *testing.T) {
	t.Parallel()
	const key, removed = "the-key-of-the-operator-who-removes", "Removed by the operator"
	spectator := newBrowserOn(t, server.Config{Access: must(arena.ParseAccess("open", key))})
	m := spectator.watchMatch()
	remove := func(seq int) {
		if err := client.New(spectator.url, key).RemoveMessage(t.Context(), m.ID, seq); err != nil {
			t.Fatal(err)
		}
	}
	m.act(engine.Move{Say: "VILE line", Note: "VILE note"})
	m.act(engine.Move{Say: "Good luck."})
	author := newTab(t, spectator.url)
	author.sit(m.Seating, 2)
	author.see("#story", "VILE note")
	spectator.seeStep(6)
	spectator.click("#back")
	spectator.seeStep(4)
	spectator.see("#lately", "VILE line")

	remove(4)
	remove(3)
	spectator.see("#lately .said", removed)
	spectator.see("#moves .note", removed)
	spectator.wantAll("#chat .said", "innerText", removed, "Good luck.")
	author.see("#story .note", removed)
	author.wantAll("#story .said", "innerText", removed, "Good luck.")
	for _, tab := range []*browser{spectator, author} {
		tab.until(`!document.body.textContent.includes("VILE")`)
	}
	spectator.screenshot("record-removed")
	author.screenshot("play-removed")

	author.typeInto("#chat-text", "Sorry."+kb.Enter)
	spectator.see("#chat", "Sorry.")
}
