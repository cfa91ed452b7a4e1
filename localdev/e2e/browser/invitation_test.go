package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/client"
)

// dealAndInvite sends the home page's form, and returns the link that the waiting seat is given.
func (b *browser) dealAndInvite() string {
	b.t.Helper()
	b.follow("#seat-start")
	b.see("#invite", "Send your friends")
	return eval[string](b, `document.getElementById("invite-link").value`)
}

// friendAt opens a link in a browser of its own.
func (b *browser) friendAt(link string) *browser {
	b.t.Helper()
	path, isOurs := strings.CutPrefix(link, b.url+"/")
	if !isOurs {
		b.t.Fatalf("%s is not under %s", link, b.url)
	}
	friend := newTab(b.t, b.url)
	friend.visit("/" + path)
	return friend
}

// seatFriend opens a link in a browser of its own, and sits down there.
func (b *browser) seatFriend(link, name string) *browser {
	b.t.Helper()
	friend := b.friendAt(link)
	friend.typeInto("#join-name", name+kb.Enter)
	friend.until(`document.getElementById("play")?.checkVisibility() && !document.getElementById("join-form")?.checkVisibility()`)
	return friend
}

func TestFriendsAreSeatedByTheLinkOrTheSeatsOwnAddressAndStrangersSeeNoTable(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	underPrefix(b)
	b.fillSeatForm("Ada", "lucky-hand", "friend", "friend")
	link := b.dealAndInvite()
	if want := b.url + "/sessions/" + b.sessionID(); link != want {
		t.Errorf("the link is %s, want %s", link, want)
	}
	b.wantAccessible()
	b.lookEverywhere("invite")
	b.friendAt(b.url + "/").wantListed()

	address := eval[string](b, "location.href")
	late := b.friendAt(address)
	late.see("#join", "There is a seat for you")
	late.wantAccessible()
	late.lookEverywhere("join-at-seat")
	late.excuse("409")

	bo := b.seatFriend(link, "Bo")
	b.see("#invite", "Waiting for 1 more player")
	cy := b.seatFriend(address, "Cy")
	for _, player := range []*browser{b, bo, cy} {
		player.see("#play-table", "Cy")
		player.until(`!document.getElementById("join")?.checkVisibility()`)
	}
	bo.until(canMove)
	late.visit("/sessions/" + b.sessionID() + "/play")
	late.see("main", "You have no seat")
}

func TestTheLinkIsCopiedWithoutTheClipboardAPIAndSharedWhereThatIsOffered(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.beforeEachPage(`delete Navigator.prototype.clipboard;
		navigator.share = async ({url}) => { window.shared = url; };
		addEventListener("copy", ({target}) => { window.copied = target.value.slice(target.selectionStart, target.selectionEnd); });`)
	b.fillSeatForm("Ada", "lucky-hand", "friend")
	link := b.dealAndInvite()
	b.click("#invite-link")
	b.press(kb.Tab + kb.Enter)
	b.see("#invite-copied", "Link copied.")
	b.press(kb.Tab + kb.Enter)
	if got := eval[[]string](b, "[window.copied, window.shared]"); got[0] != link || got[1] != link {
		t.Errorf("copied and shared %q, want %s", got, link)
	}
}

func TestAnInvitedAgentJoinsAndNoLinkIsOfferedForItsSeat(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	nova := b.register("Nova")
	b.fillSeatForm("Ada", "lucky-hand", "agent:nova")
	b.follow("#seat-start")
	b.see("#invite", "Nova is invited")
	b.until(`!document.getElementById("invite-link").checkVisibility()`)
	must(nova.Join(t.Context(), b.sessionID(), ""))
	b.until(`!document.getElementById("join").checkVisibility()`)
}

func TestOnAnInviteOnlyServerAFriendSitsDownWithAKeyOfTheirOwn(t *testing.T) {
	t.Parallel()
	b := newBrowserOn(t, inviteOnly("sesame"))
	operator := client.New(b.url, "sesame")
	b.fillSeatForm("Ada", "lucky-hand", "friend")
	b.typeInto("#seat-key", must(operator.Register(t.Context(), "ada")))
	link := b.dealAndInvite()
	b.see("#invite", "a key of their own")

	friend := b.friendAt(link)
	friend.excuse("401")
	for _, wrong := range []string{"sesam", "sésame"} {
		friend.retype("#join-key", wrong+kb.Enter)
		friend.wantProblem("#join-problem", "not accepted", "#join-key")
	}
	friend.wantAccessible()
	friend.lookEverywhere("join-key")
	key := must(operator.Register(t.Context(), "bo"))
	friend.retype("#join-key", key+kb.Enter)
	friend.until(canMove)
	friend.click("#choices [value=fold]")
	b.see("#story", "folds")
	friend.visit("/")
	friend.see("#your-tables", "Ada")

	// The key is forgotten with the table.
	must(0, operator.TakeDown(t.Context(), b.sessionID()))
	b.excuse("404")
	friend.excuse("404")
	friend.visit("/")
	friend.until(`!JSON.stringify(localStorage).includes("` + key + `")`)
}
