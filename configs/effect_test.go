package configs

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestBoardsGiveWayToAnotherGameInAPresetAndInItsCopy(t *testing.T) {
	for _, source := range []string{"circlecat", writeFile(t, "my.yaml", string(must(Commented("circlecat"))))} {
		for change, boards := range map[string]int{
			"game=circlecat:rows=7,cols=7": 0, "game=CircleCat": 3, "algorithm=dqn": 3, "algorithm=qlearning": 0,
			"game=circlecat:rows=7,cols=7 selfplay.boards=circlecat": 1,
		} {
			config := mustLoad(t, source, strings.Fields(change)...)
			if len(config.SelfPlay.Boards) != boards || slices.Contains(config.LeftOut(), "selfplay.boards") != (boards == 0) {
				t.Errorf("%s with %s has the boards %v, and left out %v", source, change, config.SelfPlay.Boards, config.LeftOut())
			}
		}
	}
	if got := mustLoad(t, "dara", "game=dara:rows=5,cols=5").SelfPlay.Opponents; len(got) != 2 {
		t.Errorf("the opponents are %v", got)
	}
}

func TestAKeyWithNoEffectIsRefused(t *testing.T) {
	for _, setting := range []string{
		"qlearning dqn.steps=2", "qlearning dqn.steps=3", "qlearning network.width=8", "ppo replay.reuse=3", "td network.depth=3", "auto ppo.clip=0.1",
		"alphazero search.reduced=0.5", "alphazero search.probes=3", "dqn selfplay.curriculum=0.2",
		"dqn network.kind=mlp network.pooling=true", "dqn selfplay.random_openings=0 selfplay.one_sided=0.5",
	} {
		settings := strings.Fields("algorithm=" + setting)
		key, _, _ := strings.Cut(settings[len(settings)-1], "=")
		wantRefusal(t, key+" has no effect", "dots:rows=2", settings...)
		file := writeFile(t, "my.yaml", "game: dots\n"+strings.ReplaceAll(strings.Join(settings, "\n"), "=", ": "))
		wantRefusal(t, key+" has no effect", file, "seed=2")
	}
}

func TestAFilesKeysGiveWayToAnOverrideAndArePrintedSo(t *testing.T) {
	for _, change := range []string{"algorithm=qlearning", "algorithm=td", "game=dots", "search.solve=0"} {
		want := mustLoad(t, "circlecat", change)
		if len(want.LeftOut()) == 0 && change != "search.solve=0" {
			t.Errorf("%s left nothing out", change)
		}
		for _, write := range []func(string, ...string) ([]byte, error){Commented, Resolved} {
			if got := mustLoad(t, writeFile(t, "my.yaml", string(must(write("circlecat", change))))); len(got.Differences(want)) > 0 {
				t.Errorf("%s: the printed file differs in %v", change, got.Differences(want))
			}
		}
	}
}

func TestStoredSettingsLoseAKeyThatHadNoEffect(t *testing.T) {
	text := string(must(os.ReadFile("../train/testdata/format1/qlearning/config.yaml")))
	want := must(Parse([]byte(text)))
	text = strings.NewReplacer("steps: 3", "steps: 2", "width: 32", "width: 8").Replace(text)
	for _, got := range []Config{must(Parse([]byte(text))), mustLoad(t, writeFile(t, "config.yaml", text))} {
		if len(got.Differences(want)) > 0 {
			t.Errorf("it differs in %v", got.Differences(want))
		}
	}
}

func TestAStudyIsRefusedOnlyIfNoTrialFeelsAKey(t *testing.T) {
	for settings, want := range map[string]string{
		"tune.space.search.reduced=0,0.5":                          "tune.space has search.reduced, which has no effect in a game with no simpler form",
		"tune.space.search.lambda=0,1 dqn.steps=2":                 "dqn.steps has no effect on alphazero",
		"tune.space.search.solve=100,0 search.probes=3":            "",
		"tune.space.algorithm=alphazero,dqn dqn.steps=2":           "",
		"tune.space.search.solve=0,9 tune.space.search.probes=0,1": "",
	} {
		err := must(LoadStudy(writeFile(t, "my.yaml", "game: dots\nalgorithm: alphazero"), strings.Fields(settings)...)).CheckEffect()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}
