package store_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/pounce/pounce/models/store"
)

func writing(text string, failure error) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return errors.Join(err, failure)
	}
}

func TestWriteFileIsWholeOrNothing(t *testing.T) {
	dir := holding(t, "games.csv")
	path := dir.Path("games.csv")
	if err := store.CheckWritable(path); err != nil {
		t.Fatal(err)
	}
	err := store.WriteFile(path, writing("new", io.ErrNoProgress))
	if err == nil || err.Error() != io.ErrNoProgress.Error() {
		t.Errorf("got %v, want the writer's own error", err)
	}
	text, _ := os.ReadFile(path)
	files, _ := os.ReadDir(string(dir))
	if string(text) != "old" || len(files) != 1 {
		t.Errorf("the file holds %q, among %v", text, files)
	}
}

func TestWriteFileFollowsALink(t *testing.T) {
	dir := holding(t, "games.csv")
	if err := os.Symlink("games.csv", dir.Path("link")); err != nil {
		t.Skip(err)
	}
	err := store.WriteFile(dir.Path("link"), writing("new", nil))
	if text, _ := os.ReadFile(dir.Path("games.csv")); err != nil || string(text) != "new" {
		t.Errorf("the file holds %q (%v)", text, err)
	}
}

func TestWriteFileRefusesWhatCheckWritableDoes(t *testing.T) {
	dir := holding(t, "kept.csv")
	if err := os.Chmod(dir.Path("kept.csv"), 0o444); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{dir.Path("kept.csv"), dir.Path("none/games.csv"), string(dir)} {
		err := store.WriteFile(path, writing("new", nil))
		if store.CheckWritable(path) == nil || err == nil || !strings.Contains(err.Error(), "writing "+path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
