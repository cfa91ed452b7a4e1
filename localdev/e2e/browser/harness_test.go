package browser

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

const patience = time.Minute

// chromium is the one browser. Each test has a private profile in it.
var chromium context.Context

func TestMain(m *testing.M) {
	// Many tests wait for a page's pauses. One that races a deadline of a few seconds is not parallel.
	_ = flag.Set("test.parallel", "4")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("enable-bfcache", true),             // The headless shell would not keep pages for Back, as browsers do.
		chromedp.Flag("js-flags", "--no-opt --no-maglev"), // No page lives long enough to repay optimizing.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 { // Chromium will not start as root with its sandbox.
		options = append(options, chromedp.NoSandbox)
	}
	// Chromium without its windows takes little more than half the time.
	headless, _ := exec.LookPath("chromium-headless-shell")
	if path := cmp.Or(os.Getenv("PARLOR_CHROMIUM"), headless); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	chromium, _ = chromedp.NewContext(allocator)
	code := 1
	if err := chromedp.Do(chromium); err != nil {
		fmt.Fprintln(os.Stderr, "These tests need Chromium or Chrome, on PATH or at $PARLOR_CHROMIUM:", err)
	} else {
		code = m.Run()
	}
	stopAllocator()
	os.Exit(code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// browser is a tab, and the server that it visits.
type browser struct {
	t   *testing.T
	ctx context.Context
	url string
	api *client.Client

	mu        sync.Mutex
	requested []string
	errors    []string
	excused   []string
}

func newBrowser(t *testing.T) *browser { return newBrowserOn(t, server.Config{}) }

// newBrowserOn fills in what the config leaves out.
func newBrowserOn(t *testing.T, config server.Config) *browser {
	t.Helper()
	config.Addr, config.Log = "127.0.0.1:0", slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	if config.Store == nil {
		config.Store = memory.New()
	}
	if config.Games == nil {
		config.Games = games.All()
	}
	running := must(server.Start(config))
	t.Cleanup(func() { _ = running.Close() })
	return newTab(t, running.URL)
}

// newTab has a profile of its own. The test fails if its console shows an error
// that the test has not excused.
func newTab(t *testing.T, url string) *browser {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	b := &browser{t: t, ctx: ctx, url: url, api: client.New(url, "")}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	watchers := b.watch()
	t.Cleanup(func() {
		closeTab()
		watchers.Wait()
		for _, text := range b.errors {
			if !slices.ContainsFunc(b.excused, func(part string) bool { return strings.Contains(text, part) }) {
				t.Errorf("the console shows %s", text)
			}
		}
	})
	b.desktop()
	b.beforeEachPage(pressSkip)
	return b
}

const pressSkip = `new MutationObserver(() => setTimeout(() => window.readsAlong || document.querySelector("#skip:not([hidden])")?.click()))
	.observe(document, {subtree: true, attributeFilter: ["hidden"]})`

// readAlong has later pages played out at their own pace. Otherwise a tab presses Skip whenever it can.
func (b *browser) readAlong() { b.beforeEachPage("window.readsAlong = true") }

func inviteOnly(operatorKey string) server.Config {
	return server.Config{Access: must(arena.ParseAccess("invite", operatorKey))}
}

func (b *browser) watch() *sync.WaitGroup {
	console, requests := chromedp.Console(b.ctx), chromedp.Events(b.ctx, network.RequestWillBeSent)
	var watchers sync.WaitGroup
	watchers.Go(func() {
		for message, err := range console {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) {
				b.errors = append(b.errors, message.String()+" at "+message.URL)
			}
		}
	})
	watchers.Go(func() {
		for event, err := range requests {
			if err == nil {
				b.mu.Lock()
				b.requested = append(b.requested, event.Request.URL)
				b.mu.Unlock()
			}
		}
	})
	return &watchers
}

// excuse allows console errors with this in them, such as a refusal's status.
func (b *browser) excuse(part string) { b.excused = append(b.excused, part) }

// requests returns every URL that the tab has asked for.
func (b *browser) requests() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.requested)
}

func run[T any](b *browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func eval[T any](b *browser, script string) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](script))
}

func (b *browser) visit(path string) {
	b.t.Helper()
	run(b, chromedp.Navigate(b.url+path))
}

// aim scrolls to an element and gives its middle, or null while it is hidden or covered.
// It waits for the page to load, which may scroll it to its address's fragment.
const aim = `(element => {
	if (document.readyState !== "complete") return null
	element.scrollIntoViewIfNeeded()
	const box = element.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2
	return element.contains(document.elementFromPoint(x, y)) ? [x, y] : null
})`

// click finds its element by script, since chromedp's handle on one can go stale as a page arrives.
func (b *browser) click(selector string) {
	b.t.Helper()
	point := await[[]float64](b, aim+"("+elementOf(selector)+")")
	run(b, chromedp.MouseClickXY(point[0], point[1]))
}

func (b *browser) typeInto(selector, text string) {
	b.t.Helper()
	b.until("(field => (field.focus(), field === document.activeElement))(" + elementOf(selector) + ")")
	b.press(text)
}

// press sends keys, such as kb.ArrowRight, to whatever has the focus.
func (b *browser) press(keys string) {
	b.t.Helper()
	run(b, chromedp.KeyEvent(keys))
}

// text returns what a reader sees in the first element that matches.
func (b *browser) text(selector string) string {
	b.t.Helper()
	return eval[string](b, textOf(selector))
}

func elementOf(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

func textOf(selector string) string { return "(" + elementOf(selector) + "?.innerText ?? '')" }

// until waits for a script to be true, across any navigation.
func (b *browser) until(script string) {
	b.t.Helper()
	await[bool](b, "Boolean("+script+") || null")
}

// await runs a script until it gives something other than null or an error.
func await[T any](b *browser, script string) T {
	b.t.Helper()
	// It asks less often as it waits, since asking takes the processor from the page.
	for start := time.Now(); ; time.Sleep(min(20*time.Millisecond+time.Since(start)/4, 100*time.Millisecond)) {
		if value, err := chromedp.Run(b.ctx, chromedp.Evaluate[*T](script)); err == nil && value != nil {
			return *value
		}
		if time.Since(start) > patience {
			b.t.Fatalf("never true: %s\nThe page says:\n%.3000s", script, b.text("body"))
		}
	}
}

// eventually waits for something outside the page.
func (b *browser) eventually(what string, holds func() bool) {
	b.t.Helper()
	for giveUp := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(giveUp) {
			b.t.Fatalf("gave up waiting for %s. The page asked for %q", what, b.requests())
		}
	}
}

// see waits until an element shows some text.
func (b *browser) see(selector, text string) {
	b.t.Helper()
	b.until(textOf(selector) + ".includes(" + strconv.Quote(text) + ")")
}

func (b *browser) desktop() { run(b, chromedp.EmulateViewport(1280, 900)) }

func (b *browser) phone() { run(b, chromedp.EmulateViewport(375, 740)) }

// scheme takes "light" or "dark".
func (b *browser) scheme(name string) {
	must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}},
	}))
}

// withoutJavaScript stops the page's own scripts. The test's still run.
func (b *browser) withoutJavaScript() {
	must(chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
}

func (b *browser) wantNoSidewaysScroll() {
	b.t.Helper()
	if extra := eval[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra > 0 {
		b.t.Errorf("the page is %d pixels too wide", extra)
	}
}

func (b *browser) screenshot(name string) {
	b.t.Helper()
	if dir := os.Getenv("PARLOR_SCREENSHOTS"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".png"), run(b, chromedp.FullScreenshot(100)), 0o644); err != nil {
			b.t.Fatal(err)
		}
	}
}
