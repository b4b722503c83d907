// These tests hold the manual to the program. They read every page, and check that its links lead
// somewhere, that its code is compiled and run by a test, and that its commands work.
package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("..")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type page struct {
	// name is its path in the repository.
	name string
	// prose is all that stands outside the blocks.
	prose  string
	blocks []block
}

// block is a fenced example, and the prose that leads up to it.
type block struct{ lead, language, text string }

var fenced = regexp.MustCompile("(?ms)(.*?)^```(\\w*)\n(.*?)^```$")

func readPage(name string) page {
	text := strings.ReplaceAll(string(must(fs.ReadFile(repository, name))), "\r\n", "\n")
	read := page{name: name, prose: fenced.ReplaceAllString(text, "$1")}
	for _, match := range fenced.FindAllStringSubmatch(text, -1) {
		read.blocks = append(read.blocks, block{match[1], match[2], match[3]})
	}
	return read
}

func pages() (all []page) {
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/games/*.md"} {
		for _, name := range must(fs.Glob(repository, pattern)) {
			all = append(all, readPage(name))
		}
	}
	return all
}

// manual leaves out the pages whose examples are sketches for a maintainer, or are from before an upgrade.
func manual() []page {
	return slices.DeleteFunc(pages(), func(p page) bool {
		return slices.Contains([]string{"architecture.md", "contributing.md", "changelog.md"}, path.Base(p.name))
	})
}

func (p page) examples(language string) (texts []string) {
	for _, b := range p.blocks {
		if b.language == language {
			texts = append(texts, b.text)
		}
	}
	return texts
}

// anchors names the headings as GitHub does.
func (p page) anchors() (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(p.prose, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	links, linked := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), map[string]bool{}
	anchors := map[string][]string{}
	all := pages()
	for _, p := range all {
		anchors[p.name] = p.anchors()
	}
	for _, p := range all {
		for _, link := range links.FindAllStringSubmatch(p.prose, -1) {
			target, anchor := p.name, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(p.name), link[1])
				linked[target] = true
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which is not there", p.name, target)
			} else if anchor != "" && !slices.Contains(anchors[target], anchor) {
				t.Errorf("%s links to %s#%s, which is no heading", p.name, target, anchor)
			}
		}
	}
	for _, p := range all {
		if !linked[p.name] && p.name != "README.md" {
			t.Errorf("no page links to %s", p.name)
		}
	}
}

// sources returns the text of each file whose path matches.
func sources(pattern string) (texts []string) {
	wanted := regexp.MustCompile(pattern)
	must(0, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (name == "runs" || name != "." && entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if wanted.MatchString(name) {
			texts = append(texts, string(must(fs.ReadFile(repository, name))))
		}
		return err
	}))
	return texts
}

// holds says whether a file has every line of an example, in order. It may have more between
// them, since a page leaves out the checks of errors.
func holds(file, example string) bool {
	rest := strings.Split(file, "\n")
	for line := range strings.Lines(example) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		at := slices.IndexFunc(rest, func(have string) bool { return strings.TrimSpace(have) == line })
		if at < 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}

func TestGoExamplesAreTestedCode(t *testing.T) {
	files := sources(`^(docs|cmd/cli/internal/scaffold)/.*\.go$|_test\.go$`)
	for _, p := range manual() {
		for _, example := range p.examples("go") {
			if !slices.ContainsFunc(files, func(file string) bool { return holds(file, example) }) {
				t.Errorf("no test or example program has this code of %s:\n%s", p.name, example)
			}
		}
	}
}

// Python and JavaScript are run by the tests that have their interpreters and libraries. Each of
// those takes a known number of examples from its page.
func TestOtherExamplesAreRunElsewhere(t *testing.T) {
	run := map[string]int{"docs/agents.md": 1, "docs/classroom.md": 1, "docs/export.md": 4, "docs/python.md": 8, "docs/stable-baselines.md": 2, "docs/ship.md": 1}
	tests := sources(`^(cmd|env)/.*(_test\.go|/test_\w+\.py|\.mjs)$`)
	for _, p := range manual() {
		shown := len(p.examples("python")) + len(p.examples("js"))
		if shown != run[p.name] {
			t.Errorf("%s has %d examples in Python or JavaScript, and tests run %d", p.name, shown, run[p.name])
		}
		if shown > 0 && !slices.ContainsFunc(tests, func(test string) bool { return strings.Contains(test, p.name) }) {
			t.Errorf("no test reads %s", p.name)
		}
	}
}
