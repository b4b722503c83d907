package configs

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheConfigOfAnEarlierRunIsBroughtToTodaysKeys(t *testing.T) {
	for _, format := range []string{"format1", "format2"} {
		text := string(must(os.ReadFile("../train/testdata/" + format + "/alphazero/config.yaml")))
		config := mustLoad(t, writeFile(t, "copy.yaml", text))
		if settings := config.describe(); format == "format1" && (config.Network.Pooling || settings["search.sensible"] != "false" || config.Evaluation.Duel > 0) {
			t.Errorf("it has what it is older than: %v", settings)
		}
	}
	const opponent = "mcts:sims=2"
	text := strings.Replace(string(must(os.ReadFile("../train/testdata/format1/dqn/config.yaml"))), `opponent: ""`, "opponent: "+opponent, 1)
	path := writeFile(t, "config.yaml", text)
	if got := mustLoad(t, path).SelfPlay.Opponents; !slices.Equal(got, []string{opponent}) || must(ReadSettings(path))["selfplay.opponents"] != opponent {
		t.Errorf("the opponents are %v", got)
	}
}

func TestARetiredKeyInAPersonsFileIsRefusedWithItsRemedy(t *testing.T) {
	wantRefusal(t, "dqn.opponent is no longer a key: set selfplay.opponents", "circlecat-dqn", "dqn.opponent=greedy")
	wantRefusal(t, "search.drills is no longer a key: remove it", writeFile(t, "my.yaml", "game: dara\nsearch: {drills: 0.5}"))
}

func TestARetiredVariableIsRefusedWithItsRemedy(t *testing.T) {
	t.Setenv("POUNCE_DQN_OPPONENT", "greedy")
	wantRefusal(t, "set selfplay.opponents", "circlecat-dqn")
}

func TestAReportShowsARetiredKeyThatARunUsed(t *testing.T) {
	settings := must(ReadSettings("../train/testdata/format2/alphazero/config.yaml"))
	if settings["search.drills"] != "1" || settings["search.probe_moves"] != "" {
		t.Errorf("got %v", settings)
	}
}
