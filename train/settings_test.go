package train_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

// loadShared is configs.Load for settings that several learners share. Each passes over those that it has no use for.
func loadShared(source string, settings ...string) (configs.Config, error) {
	config, err := configs.Load(source, settings...)
	if err != nil {
		key, _, _ := strings.Cut(err.Error(), " has no effect")
		if at := slices.IndexFunc(settings, func(setting string) bool { return strings.HasPrefix(setting, key+"=") }); at >= 0 {
			return loadShared(source, slices.Delete(slices.Clone(settings), at, at+1)...)
		}
	}
	return config, err
}

func TestAutoRefusesKeysThatNoOneLearnerFeels(t *testing.T) {
	for settings, want := range map[string]string{
		"search.simulations=4 td.noise=0.1": "td.noise has no effect on alphazero", "search.reduced=0.5": "no simpler form",
	} {
		dir := filepath.Join(t.TempDir(), "run")
		_, err := train.Run(t.Context(), brief(strings.Fields(settings)...), dir, train.Options{})
		if err == nil || !strings.Contains(err.Error(), want) || store.Dir(dir).Holds("") {
			t.Errorf("%s: got %v, want %q and no directory", settings, err, want)
		}
	}
}

func TestEveryLearnerTrainsWithoutSymmetries(t *testing.T) {
	for _, algorithm := range algorithms {
		weights := func(symmetries string) []byte {
			summary := run(t, "dots", "game=dots:rows=2,cols=2", "algorithm="+algorithm, "selfplay.symmetries="+symmetries, "budget.games=32", "selfplay.generation=16",
				"network.width=16", "network.depth=1", "optimizer.batch_size=16", "evaluation.games=1")
			must(configs.Load(filepath.Join(summary.Dir, store.ConfigFile)))
			return read(summary, store.LatestFile)
		}
		if bytes.Equal(weights("true"), weights("false")) {
			t.Errorf("%s learns the same without them", algorithm)
		}
	}
}

func TestATableWithoutSymmetriesHasARowForEachImageAndPlaysByIt(t *testing.T) {
	const board = "dots:rows=1,cols=2"
	folded, plain := run(t, "dots-q", "game="+board, "budget.games=3000"), run(t, "dots-q", "game="+board, "budget.games=3000", "selfplay.symmetries=false")
	rows := func(s train.Summary) int { return must(models.Load(s.Best)).Table.Len() }
	if rows(plain) < 2*rows(folded) {
		t.Errorf("%d rows without symmetries, and %d with them", rows(plain), rows(folded))
	}
	for _, seat := range must(env.Make(board)).Seats {
		if got, want := match(t, board, plain.Dir, "perfect", seat, 50), match(t, board, "perfect", "perfect", seat, 50); got.Score < want.Score {
			t.Errorf("as %s it scores %v, and perfect %v", seat, got.Score, want.Score)
		}
	}
	if _, err := train.Run(t.Context(), table("start_from="+plain.Dir), t.TempDir(), train.Options{}); err == nil || !strings.Contains(err.Error(), "symmetries=false") {
		t.Errorf("a folded table started from it: %v", err)
	}
}

func TestAReplacedAgentIsRefused(t *testing.T) {
	first := read(must(train.Run(t.Context(), table("seed=1"), t.TempDir(), train.Options{})), store.BestFile)
	second := read(must(train.Run(t.Context(), table("seed=2"), t.TempDir(), train.Options{})), store.BestFile)
	for _, key := range []string{"selfplay.opponents", "evaluation.against", "start_from"} {
		path, dir := filepath.Join(t.TempDir(), "opp.safetensors"), t.TempDir()
		config := table(key + "=" + path)
		must(0, os.WriteFile(path, first, 0o600))
		must(train.RunSeeds(t.Context(), config, []uint64{1}, dir, train.Options{}))
		for i, weights := range [][]byte{second, first} {
			must(0, os.WriteFile(path, weights, 0o600))
			_, added := train.RunSeeds(t.Context(), config, []uint64{2}, dir, train.Options{})
			_, resumed := train.Resume(t.Context(), string(store.Dir(dir).Seed(1)), train.Changes{}, train.Options{})
			// A run that has begun has no more use for its start.
			if replaced := i == 0; (added != nil) != replaced || (resumed != nil) != (replaced && key != "start_from") ||
				replaced && !strings.Contains(added.Error(), "no longer the policy") {
				t.Errorf("%s, replaced %t: a new seed gives %v, and resuming %v", key, replaced, added, resumed)
			}
		}
	}
}
