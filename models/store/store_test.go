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
	if number := store.CheckpointNumber(checkpoints[1]); number != 10 {
		t.Errorf("%s has the number %d", checkpoints[1], number)
	}
}

func TestSweepRemovesDraftsAlone(t *testing.T) {
	drafts := []string{"config.yaml576296950", "best.yaml12345", "trials/000001.json123456", store.StateFile(9) + "123456", ".pounce-1", ".pounce-2/draft", ".pounce-2/.lock"}
	kept := []string{store.BestFile + "2", "notes123456", store.ConfigFile}
	dir := holding(t, slices.Concat(drafts, kept)...)
	busy, err := store.NewScratch(string(dir))
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Discard()
	claim, err := dir.Lock()
	if err != nil {
		t.Fatal(err)
	}
	defer claim.Release()
	if err := errors.Join(busy.Write("draft", strings.NewReader("")), claim.Sweep(), busy.Check()); err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Concat(drafts, kept) {
		if dir.Holds(name) != slices.Contains(kept, name) {
			t.Errorf("%s is there: %t", name, dir.Holds(name))
		}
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
		{file: store.CheckpointFile(1), forStudy: true},
		{file: store.StateFile(32), forStudy: true},
		{file: store.StateFile(0), forRun: true, forStudy: true},
		{file: store.StudyFile, isStudy: true, forStudy: true},
	} {
		dir := holding(t, test.file)
		if dir.IsRun() != test.isRun || dir.IsStudy() != test.isStudy {
			t.Errorf("with %s: IsRun %t, IsStudy %t", test.file, dir.IsRun(), dir.IsStudy())
		}
		check := func(claim func() (*store.Claim, error), isFree bool) {
			held, err := claim()
			if err == nil {
				held.Release()
			}
			if (err == nil) != isFree || err != nil && !errors.Is(err, store.ErrOccupied) {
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
		claim, err := dir.Lock()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := dir.Lock(); err == nil {
			t.Error("locked twice")
		}
		claim.Release()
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
