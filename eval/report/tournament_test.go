package report

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/report/svg"
)

func TestABoardComesBackFromItsRuns(t *testing.T) {
	game, err := env.Make("dots:rows=2,cols=2")
	if err != nil {
		t.Fatal(err)
	}
	r, state := replays{ids: map[string]int{}}, game.Start(env.Rand(0))
	var places map[int]int
	var before []string
	for ; state.Outcome() == env.Ongoing; state.Play(state.Legal(nil)[0]) {
		board := svg.Board(game, state)
		var runs [][]int
		var parts []string
		runs, places = r.cut(board, places)
		for _, run := range runs {
			if len(run) == 1 {
				parts = append(parts, r.Parts[run[0]])
			} else {
				parts = append(parts, before[run[0]:run[0]+run[1]]...)
			}
		}
		if got := strings.Join(parts, ""); got != boardLabel.ReplaceAllString(board, `aria-label="the board"`) || before != nil && len(runs) > len(parts)/2 {
			t.Fatalf("%d runs gave %s\nfor %s", len(runs), got, board)
		}
		before = parts
	}
}
