package manual

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const readme = "README.md"

var (
	repo = os.DirFS("../../..")

	codeBlock   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	heading     = regexp.MustCompile(`(?m)^#+ +(.+?) *$`)
	notInAnchor = regexp.MustCompile(`[^\p{L}\p{N} _-]`)
)

func TestEveryLinkResolves(t *testing.T) {
	for _, page := range append(pages(t), readme) {
		for _, target := range linksOn(t, repo, page) {
			if err := resolve(repo, target); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	targets := linksOn(t, repo, readme)
	for _, page := range pages(t) {
		if !slices.ContainsFunc(targets, func(target *url.URL) bool { return target.Path == page }) {
			t.Errorf("%s has no link to %s", readme, page)
		}
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	files := fstest.MapFS{
		"b.md": {Data: []byte("# Hold'em, `parlor` too\n```sh\n# A comment\n```\n")},
		"docs/a.md": {Data: []byte("# Top\n[1](#top) [2](../b.md#holdem-parlor-too) [3](https://example.com/x) `[4](code.md)`\n" +
			"[5](b.md) [6](#bottom) [7](../b.md#a-comment) ![8](gone.png)")},
	}
	var broken []string
	for _, target := range linksOn(t, files, "docs/a.md") {
		if resolve(files, target) != nil {
			broken = append(broken, target.String())
		}
	}
	if want := []string{"docs/b.md", "docs/a.md#bottom", "b.md#a-comment", "docs/gone.png"}; !slices.Equal(broken, want) {
		t.Errorf("found %q, want %q", broken, want)
	}
}

// pages lists the Markdown files under docs/.
func pages(t *testing.T) (names []string) {
	t.Helper()
	err := fs.WalkDir(repo, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d pages: %v", len(names), err)
	}
	return names
}

// linksOn returns a page's relative links, with their paths from the root of files.
func linksOn(t *testing.T, files fs.FS, page string) (targets []*url.URL) {
	t.Helper()
	text, err := readProse(files, page)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(text, ""), -1) {
		target, err := url.Parse(match[1])
		switch {
		case err != nil:
			t.Errorf("%s: %v", page, err)
		case target.IsAbs():
		case target.Path == "":
			targets = append(targets, &url.URL{Path: page, Fragment: target.Fragment})
		default:
			targets = append(targets, &url.URL{Path: path.Join(path.Dir(page), target.Path), Fragment: target.Fragment})
		}
	}
	return targets
}

// resolve returns an error unless the target's file exists, with a heading for any anchor.
func resolve(files fs.FS, target *url.URL) error {
	if _, err := fs.Stat(files, target.Path); err != nil || target.Fragment == "" {
		return err
	}
	text, err := readProse(files, target.Path)
	if err != nil {
		return err
	}
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		if anchorOf(match[1]) == target.Fragment {
			return nil
		}
	}
	return fmt.Errorf("%s has no heading for #%s", target.Path, target.Fragment)
}

// anchorOf names a heading as GitHub does.
func anchorOf(title string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
}

// readProse returns a page without its blocks of code.
func readProse(files fs.FS, page string) (string, error) {
	data, err := fs.ReadFile(files, page)
	return codeBlock.ReplaceAllString(string(data), ""), err
}
