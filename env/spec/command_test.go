//go:build unix

package spec_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/pounce/pounce/env/spec"
)

func TestAShellReadsQuotedArgumentsBack(t *testing.T) {
	args := []string{"my run", "it's", "$HOME;*", "a\x1b[2J'\\7\n", "\u202e\xff", spec.AsPath("#a/b"), ""}
	line := spec.Quote(args...)
	got, err := exec.CommandContext(t.Context(), "bash", "-c", "printf '%s|' "+line).Output()
	if err != nil || string(got) != strings.Join(args, "|")+"|" || strings.ContainsAny(line, "\x1b\n\u202e") {
		t.Errorf("%s gave %q, %v", line, got, err)
	}
}
