package pythontest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// spy notes how a test would have been stopped.
type spy struct {
	testing.TB
	skipped, failed string
}

func (s *spy) Skipf(format string, args ...any)  { s.skipped = fmt.Sprintf(format, args...) }
func (s *spy) Fatalf(format string, args ...any) { s.failed = fmt.Sprintf(format, args...) }
func (s *spy) Fatal(args ...any)                 { s.failed = fmt.Sprint(args...) }

func TestMissingInterpreterSkipsExceptInCI(t *testing.T) {
	t.Setenv("PYTHON", filepath.Join(t.TempDir(), "absent"))
	for ci, fails := range map[string]bool{"": false, "1": true} {
		t.Setenv("CI", ci)
		s := &spy{TB: t}
		Require(s, "json")
		if (s.failed != "") != fails || (s.skipped != "") == fails {
			t.Errorf("CI=%s: skipped with %q, failed with %q", ci, s.skipped, s.failed)
		}
	}
}

func TestMissingModuleIsNamedThoughAFolderHasItsName(t *testing.T) {
	Require(t, "json")
	t.Chdir(t.TempDir())
	if err := os.Mkdir("absent", 0o755); err != nil {
		t.Fatal(err)
	}
	s := &spy{TB: t}
	Require(s, "json", "absent")
	if said := s.skipped + s.failed; !strings.Contains(said, "no module named absent") {
		t.Errorf("got %q", said)
	}
}

func TestRun(t *testing.T) {
	python := Require(t, "json")
	if got := python.Run(`import sys; print(sys.argv[1:], end="")`, "a b", "-c"); string(got) != "['a b', '-c']" {
		t.Errorf("got %s", got)
	}
	s := &spy{TB: t}
	Require(s).Run(`assert 1 == 2, "unequal"`)
	if !strings.Contains(s.failed, "AssertionError: unequal") {
		t.Errorf("a failing script gave %q", s.failed)
	}
}
