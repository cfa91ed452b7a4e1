package browser

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/parlor/parlor/infra/standin"
)

var axeSource = sync.OnceValue(func() string {
	return string(must(os.ReadFile(must(standin.Tool("axe.min.js"))))) + "\n" + string(must(os.ReadFile("testdata/axe-faults.js")))
})

// wantAccessible fails the test if axe-core finds a serious or critical fault in
// the page, in either scheme. It leaves the scheme as it was, and needs JavaScript on.
func (b *browser) wantAccessible() {
	b.t.Helper()
	for _, fault := range b.accessibilityFaults() {
		b.t.Errorf("%s: %s", eval[string](b, "location.pathname"), fault)
	}
}

// wantAccessibleAtBothWidths leaves the page on the desk.
func (b *browser) wantAccessibleAtBothWidths() {
	b.t.Helper()
	b.phone()
	b.wantAccessible()
	b.desktop()
	b.wantAccessible()
}

func (b *browser) accessibilityFaults() (faults []string) {
	b.t.Helper()
	if !eval[bool](b, "'axe' in window") {
		eval[bool](b, axeSource()+";true")
	}
	faults = run(b, chromedp.Evaluate[[]string]("structureFaults()", chromedp.EvalAwaitPromise))
	defer b.scheme(eval[string](b, "matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'"))
	for _, scheme := range []string{"light", "dark"} {
		b.scheme(scheme)
		for _, fault := range run(b, chromedp.Evaluate[[]string]("colourFaults()", chromedp.EvalAwaitPromise)) {
			faults = append(faults, scheme+": "+fault)
		}
	}
	return faults
}

func TestAccessibilityCheckFindsAFaultOfOneSchemeInOneRowOfMany(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.visit("/tournaments")
	b.wantAccessible()

	eval[bool](b, `
		document.querySelector('main').insertAdjacentHTML('beforeend', '<button></button>' + '<p>One of many rows</p>'.repeat(30))
		document.querySelector('main > p:nth-last-child(7)').style.color = '#111', true`)
	var found []string
	for _, fault := range b.accessibilityFaults() {
		rule, _, _ := strings.Cut(fault, ",")
		found = append(found, rule)
	}
	if want := []string{"button-name", "dark: color-contrast"}; !slices.Equal(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
}
