package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func listOf(t *testing.T, text string) (read []string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "class.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	all, err := readList(path)
	for _, e := range all {
		read = append(read, strings.TrimPrefix(e.name+"="+e.agent, "="))
	}
	return read, err
}

func TestAListIsReadAsPeopleSaveIt(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("name\tagent\r\nZoë\tmcts:sims=5,c=1\r\n\trandom\r\n")
	for _, text := range []string{
		wide,
		"\ufeffName,Agent\r\nZoë,\"mcts:sims=5,c=1\"\r\n,\r\n\r\n,random",
		"sep=;\nClass 7;;\nemail;agent;name\nz@example.org;mcts:sims=5,c=1; Zoë \n;random\n",
		"# Class 7\rZoë=mcts:sims=5,c=1\r\r random \r",
		"\"Zoë=mcts:sims=5,c=1\"\nrandom\n",
	} {
		if got, err := listOf(t, text); err != nil || !slices.Equal(got, []string{"Zoë=mcts:sims=5,c=1", "random"}) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"name,agent\n":                        "has no entrant",
		"name,agent\nada,\n":                  "line 2 has no agent",
		"name,agent\nada,mcts:sims=5,c=1\n":   "line 2 has more cells",
		"name,agent\nZo\xeb,random\n":         "line 2 is not UTF-8",
		"student,bot\nada,random\n":           "line 1 has several cells",
		"name,agent,agent\nada,random,mcts\n": "two columns",
	} {
		if _, err := listOf(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
