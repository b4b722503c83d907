package docs_test

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/pounce/pounce/"

// list returns the words of each line that go list prints, with the module's name left out.
func list(t *testing.T, args ...string) (lines [][]string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	command.Dir, command.Stderr = "..", os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		lines = append(lines, strings.Fields(strings.ReplaceAll(line, module, "./")))
	}
	return lines
}

// rows reads the table of architecture.md, as the row of each package that it names.
func rows(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile("architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]int{}
	for _, row := range regexp.MustCompile(`(?m)^\| (\d+) \|([^|]*)\|`).FindAllStringSubmatch(string(page), -1) {
		for _, name := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(row[2], -1) {
			if _, err := os.Stat("../" + name[1]); err != nil {
				t.Errorf("the page names a package that is not there: %v", err)
			}
			found["./"+name[1]], _ = strconv.Atoi(row[1])
		}
	}
	return found
}

func TestImportsRunDownTheRows(t *testing.T) {
	rows := rows(t)
	// A package that is not named is in the row of the nearest one that holds it.
	rowOf := func(name string) int {
		for at := name; at != "."; at = at[:strings.LastIndex(at, "/")] {
			if row, named := rows[at]; named {
				return row
			}
		}
		t.Fatalf("%s is in no row", name)
		return 0
	}
	for _, line := range list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		for _, imported := range line[1:] {
			if strings.HasPrefix(imported, "./") && rowOf(imported) > rowOf(line[0]) {
				t.Errorf("%s, in row %d, imports %s, in row %d", line[0], rowOf(line[0]), imported, rowOf(imported))
			}
		}
	}
}

func TestPlayingLinksNothingThatTrains(t *testing.T) {
	heavy := regexp.MustCompile(`gorgonia|viper|protobuf|nats-io|arrow`)
	packages := list(t, "-deps", "./agents/policy", "./agents/protocol", "./agents/baselines", "./agents/pretrained/...", "./env/...", "./eval/analysis", "./eval/record", "./eval/report/svg")
	for _, line := range packages {
		if heavy.MatchString(line[0]) {
			t.Errorf("a program that only plays would link %s", line[0])
		}
	}
	for _, line := range list(t, "-deps", "./agents/policy") {
		if strings.HasPrefix(line[0], "./agents/pretrained") {
			t.Errorf("agents/policy brings %s, which a program should choose for itself", line[0])
		}
	}
}
