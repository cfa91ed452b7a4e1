package browser

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
)

// newBrowserAtTestURL visits the server at PARLOR_TEST_URL, whose access must be open, or else one of its own.
func newBrowserAtTestURL(t *testing.T) *browser {
	t.Helper()
	if url := os.Getenv("PARLOR_TEST_URL"); url != "" {
		return newTab(t, strings.TrimSuffix(url, "/"))
	}
	return newBrowser(t)
}

// playOutTogether has each seat make the safe move in its own browser, until all have seen the end.
func playOutTogether(seats ...*browser) {
	host := seats[0]
	host.t.Helper()
	table := host.api.Table(host.sessionID(), "")
	look := func() *engine.View { return must(table.View(host.t.Context())) }
	for view := look(); view.Status == engine.Active; view = look() {
		mover := seats[view.ToAct[0]-1]
		mover.until(canMove)
		eval[bool](mover, `window.offered = document.querySelector("#choices button"), true`)
		mover.clickSafeMove()
		mover.until("!offered.isConnected")
		host.eventually("the move to be stored", func() bool { return look().Seq > view.Seq })
	}
	for _, seat := range seats {
		seat.until(gameIsOver)
	}
}

// The Lambda stack's tests run this one too.
func TestTwoFriendsSetUpATableWhisperPlayItOutAndSayGoodbye(t *testing.T) {
	t.Parallel()
	const secret = "Between you and me."
	ada := newBrowserAtTestURL(t)
	ada.fillSeatForm("Ada", "lucky-hand", "friend")
	ada.choose("#seat-seconds", "600")
	ada.click("#seat-more summary")
	ada.choose("#seat-talk", "whispers")
	ada.retype("#option-lucky-hand-hands", "2")
	link := ada.dealAndInvite()
	bo := ada.seatFriend(link, "Bo")
	watcher := ada.friendAt(link)

	ada.see("#chat-to", "Whisper to [guest] Bo")
	ada.choose("#chat-to", "2")
	ada.typeInto("#chat-text", secret+kb.Enter)
	bo.see("#story .whisper", secret)
	bo.typeInto("#chat-text", "Good luck."+kb.Enter)
	ada.see("#story", "Good luck.")
	watcher.see("#chat", "Good luck.")
	for range 2 { // As it followed the game, and then as it is loaded afresh.
		watcher.see("#chat", "Whispered to Bo")
		if eval[bool](watcher, fmt.Sprintf("document.documentElement.outerHTML.includes(%q)", secret)) {
			t.Error("a watcher has the whisper before the end")
		}
		watcher.visit("/sessions/" + ada.sessionID())
	}

	playOutTogether(ada, bo)
	watcher.see("#chat", secret)

	ada.choose("#chat-to", "")
	ada.typeInto("#chat-text", "Good game."+kb.Enter)
	bo.see("#story", "Good game.")
	bo.typeInto("#chat-text", "Goodbye!"+kb.Enter)
	ada.see("#story", "Goodbye!")
	watcher.see("#chat", "Good game.")
	watcher.see("#chat", "Goodbye!")

	for _, step := range must(ada.api.Table(ada.sessionID(), "").Steps(t.Context())) {
		if step.Timeout {
			t.Errorf("step %d was played for seat %d", step.Seq, step.Seat)
		}
	}
}
