package cli

import (
	"io"
	"strings"

	"github.com/pounce/pounce/agents/policy"
)

// A name may come from a file, a directory or a bot, and a terminal obeys what it is sent. So all that
// a command says goes through harmless, and no message needs to quote a name for safety.

// harmless spells out what a terminal would obey, but for new lines.
func harmless(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = policy.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// terminal is a writer of harmless text.
type terminal struct{ out io.Writer }

func (t terminal) Write(text []byte) (int, error) {
	if _, err := io.WriteString(t.out, harmless(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
