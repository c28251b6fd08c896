// Package manual checks that the docs refer only to what exists.
package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// checkout reads the files of the repository.
type checkout struct {
	fs.FS
	t *testing.T
}

func open(t *testing.T) checkout { return checkout{os.DirFS("../.."), t} }

// find returns the first group of each match in a file.
func (c checkout) find(file, pattern string) (found []string) {
	text, err := fs.ReadFile(c, file)
	if err != nil {
		c.t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		found = append(found, string(match[1]))
	}
	return found
}

func (c checkout) glob(patterns ...string) (files []string) {
	for _, pattern := range patterns {
		matches, err := fs.Glob(c, pattern)
		if len(matches) == 0 {
			c.t.Fatalf("no file matches %s: %v", pattern, err)
		}
		files = append(files, matches...)
	}
	return files
}

func (c checkout) manual() []string { return c.glob("docs/*.md", "docs/*/*.md") }

// links returns a page's links within the repository, as paths from its root.
func (c checkout) links(page string) (targets []string) {
	for _, link := range c.find(page, `\]\(([^):\s]+)\)`) {
		if strings.HasPrefix(link, "#") {
			link = path.Base(page) + link
		}
		targets = append(targets, path.Join(path.Dir(page), link))
	}
	return targets
}

// anchors returns those that GitHub gives a page's headings.
func (c checkout) anchors(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range c.find(page, `(?m)^#+ (.*)`) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	c := open(t)
	for _, page := range append(c.manual(), c.glob("*.md")...) {
		for _, link := range c.links(page) {
			file, anchor, _ := strings.Cut(link, "#")
			if _, err := fs.Stat(c, file); err != nil {
				t.Errorf("%s links to %s: %v", page, link, err)
			} else if anchor != "" && !slices.Contains(c.anchors(file), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, link)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	c := open(t)
	listed := c.links("README.md")
	for _, page := range c.manual() {
		if !slices.Contains(listed, page) {
			t.Errorf("README.md does not link to %s", page)
		}
	}
}

func TestCitedTestsExist(t *testing.T) {
	c := open(t)
	var tests []string
	testFiles := c.glob(
		"e2e/*_test.go",
		"cloud-controller-manager/*/*_test.go",
		"cloud-controller-manager/internal/*/*/*_test.go",
	)
	for _, file := range testFiles {
		tests = append(tests, c.find(file, `(?m)^func (Test\w+)`)...)
	}
	for _, page := range append(c.manual(), c.glob("*.md")...) {
		for _, cited := range c.find(page, "`(Test[A-Z]\\w+)`") {
			if !slices.Contains(tests, cited) {
				t.Errorf("%s cites %s, which does not exist", page, cited)
			}
		}
	}
}
