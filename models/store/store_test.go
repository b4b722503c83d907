package store_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// holding makes a directory with those files, whose path would be a pattern to a careless glob.
func holding(t *testing.T, names ...string) store.Dir {
	t.Helper()
	dir := store.Dir(filepath.Join(t.TempDir(), "run[1]"))
	for _, name := range names {
		if err := dir.Write(name, strings.NewReader("old")); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func wantNames(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b string) bool { return filepath.ToSlash(a) == b }) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARunListsOnlyItsOwnFiles(t *testing.T) {
	dir := holding(t, store.CheckpointFile(10), store.CheckpointFile(2), store.StateFile(900), store.StateFile(1000),
		"checkpoints/mine.safetensors", store.CheckpointFile(11)+"123456", store.BestFile+"123456", store.BestFile+"2")
	checkpoints, err := store.RunOf(dir.Path("checkpoints") + "/").Checkpoints()
	if err != nil {
		t.Fatal(err)
	}
	wantNames(t, checkpoints, "checkpoints/000002.safetensors", "checkpoints/000010.safetensors")
	wantNames(t, dir.States(), "state/0000000001000.gob.gz", "state/0000000000900.gob.gz")
	wantNames(t, dir.Drafts(), "best.safetensors123456", "checkpoints/000011.safetensors123456")
	if number := store.CheckpointNumber(checkpoints[1]); number != 10 {
		t.Errorf("%s has the number %d", checkpoints[1], number)
	}
	if err := dir.Remove(append([]string{"gone"}, dir.Drafts()...)...); err == nil || dir.Drafts() != nil {
		t.Errorf("Remove gave %v, and left %q", err, dir.Drafts())
	}
}

func TestAStudyListsOnlyRecords(t *testing.T) {
	dir := holding(t, store.TrialFile(7, 0, store.TrialExt), store.TrialFile(7, 1, store.TrialExt),
		store.TrialFile(7, 1, store.CheckpointExt), "trials/._000007.json")
	trials, err := dir.Trials()
	if err != nil {
		t.Fatal(err)
	}
	wantNames(t, trials, "trials/000007-1.json", "trials/000007.json")
}

func TestClaimsSpareOtherWork(t *testing.T) {
	for _, test := range []struct {
		file                             string
		isRun, isStudy, forRun, forStudy bool
	}{
		{file: "notes.txt", forRun: true, forStudy: true},
		{file: store.ConfigFile, isRun: true},
		{file: store.BestFile},
		{file: store.StudyFile, isStudy: true, forStudy: true},
	} {
		dir := holding(t, test.file)
		if dir.IsRun() != test.isRun || dir.IsStudy() != test.isStudy {
			t.Errorf("with %s: IsRun %t, IsStudy %t", test.file, dir.IsRun(), dir.IsStudy())
		}
		check := func(claim func() (func(), error), isFree bool) {
			unlock, err := claim()
			if err == nil {
				unlock()
			}
			if (err == nil) != isFree || err != nil && !errors.Is(err, spec.HintOtherDirectory) {
				t.Errorf("with %s: got %v, want free: %t", test.file, err, isFree)
			}
		}
		check(dir.ClaimRun, test.forRun)
		check(dir.ClaimStudy, test.forStudy)
	}
}

func TestALockHasOneHolder(t *testing.T) {
	dir := holding(t)
	for range 2 {
		unlock, err := dir.Lock()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := dir.Lock(); err == nil {
			t.Error("locked twice")
		}
		unlock()
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := holding(t, store.MetricsFile)
	if dir.Write(store.MetricsFile, io.MultiReader(strings.NewReader("new"), iotest.ErrReader(io.ErrClosedPipe))) == nil {
		t.Error("the write did not fail")
	}
	if err := dir.Append(store.MetricsFile, []byte("er")); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(dir.Path(store.MetricsFile)); string(text) != "older" {
		t.Errorf("the file holds %q (%v)", text, err)
	}
}

func TestNewDirNeverSharesADirectory(t *testing.T) {
	parent := filepath.Join(t.TempDir(), "runs")
	for _, want := range []string{"cat", "cat-2", "cat-3"} {
		if dir, err := store.NewDir(parent, "cat"); err != nil || string(dir) != filepath.Join(parent, want) {
			t.Errorf("got %s (%v), want %s", dir, err, want)
		}
	}
}
