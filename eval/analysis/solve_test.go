package analysis

import (
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dara"
	"github.com/pounce/pounce/eval"
)

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it proves thousands of positions")
	}
}

func solving(gameSpec string, moves ...string) Solving {
	game := must(env.Make(gameSpec))
	return Solving{Game: game, Turn: must(game.SetUp(1, "", moves...)), Megabytes: solver.DefaultMegabytes}
}

func winnerOf(t *testing.T, gameSpec string, moves ...string) string {
	s := solving(gameSpec, moves...)
	oracle := must(solver.NewOracle(s.Game, s.Megabytes, nil))
	return s.Game.OutcomeName(must(oracle.Result(t.Context(), s.Turn.State)).Outcome(s.Turn.State.ToMove()))
}

func TestSolveGivesALineThatEndsAsItSays(t *testing.T) {
	for _, test := range []struct {
		s      Solving
		winner string
	}{
		{solving("dots:rows=1,cols=1"), "second"}, {solving("circlecat:blocks=0", "f4"), "cat"},
		{solving("circlecat:blocked=b1+f3+i3+i5+b6+e9+a11+c11"), "blocker"}, {solving("circlecat:rows=3,cols=3,blocks=0", "a1", "c2"), "cat"},
	} {
		solution := must(test.s.Run(t.Context()))
		end := must(test.s.Game.Replay(test.s.Turn.State, solution.Line...))
		if *solution.Winner != test.winner || test.s.Game.OutcomeName(end.State.Outcome()) != test.winner {
			t.Errorf("got %s and %+v, want %s", *solution.Winner, solution, test.winner)
		}
	}
}

func TestSolveNeverGuesses(t *testing.T) {
	for _, gameSpec := range []string{"circlecat:rows=13,cols=13,blocks=0", "dara", "dots:rows=12,cols=12"} {
		s := solving(gameSpec)
		s.Time, s.SaveProof = time.Millisecond, func(func(io.Writer) error) error { return errors.New("it saved a proof") }
		if solution, err := s.Run(t.Context()); err != nil || solution.Winner != nil || solution.Unknown == "" {
			t.Errorf("%s: got %+v and %v", gameSpec, solution, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	s := solving("circlecat:rows=13,cols=13,blocks=0")
	s.Progress = func(int) { cancel() }
	if solution, err := s.Run(ctx); !errors.Is(err, context.Canceled) || solution.Winner != nil {
		t.Errorf("got %+v and %v", solution, err)
	}
}

// The random cat walks back and stalls, and the random blocker blocks where no proof looked.
func TestPerfectWinsEveryStartThatItCan(t *testing.T) {
	skipIfShort(t)
	const gameSpec = "circlecat:rows=8,cols=9,blocks=9"
	won := map[env.Seat]int{}
	for seat := range env.Seat(2) {
		for _, opponent := range []string{"random", "pretrained:sims=8", "perfect"} {
			match := eval.Match{Agent: agent(t, "perfect", gameSpec), Opponent: agent(t, opponent, gameSpec), Seat: seat, Games: 8, Seed: 3}
			match.Record = func(game eval.Game) {
				if winnerOf(t, game.Start) == game.Seat {
					won[seat]++
					if game.Winner != game.Seat {
						t.Errorf("perfect lost %+v", game)
					}
				}
			}
			must(match.Play(t.Context()))
		}
	}
	if won[0] < 3 || won[1] < 3 {
		t.Errorf("too few starts were winnable: %v", won)
	}
}

func TestOnlyAnAgentThatMayProveDoesNotErr(t *testing.T) {
	skipIfShort(t)
	const gameSpec = "circlecat:rows=7,cols=7,blocks=9"
	for name, beatable := range map[string]bool{"pretrained": true, "pretrained:prove=100000": false, "expert": false} {
		audited := agent(t, name, gameSpec)
		audit := Audit{Agent: audited, Oracle: must(solver.NewOracle(audited.Game, 64, nil)), Games: 2, Seed: 1, Starts: 12, Positions: 30}
		verdict := findingsOf(t, audit).Verdict
		if verdict.WinnableStarts != 12 || len(verdict.Lines) != verdict.BeatenStarts || verdict.BeatenStarts > 0 != beatable {
			t.Errorf("%s: %+v", name, verdict)
		}
		for _, defeat := range verdict.Lines {
			checkBeatingLine(t, audit, Verdict{Conclusion: Beaten, Start: defeat.Start, Line: defeat.Line, Winner: defeat.Winner, Board: solving(defeat.Start, defeat.Line...).Turn.State.String()}, "cat")
			if winnerOf(t, defeat.Start) != "blocker" {
				t.Errorf("%s cannot be won", defeat.Start)
			}
		}
	}
}

func TestAuditOfStartsSaysHowFarItLooked(t *testing.T) {
	audit := newAudit(t, "formation", "catsmouse:size=4", 1)
	audit.Starts = 5
	if got := findingsOf(t, audit).Verdict; got.WinnableStarts != 1 || got.UnbeatenStarts+got.BeatenStarts != 1 {
		t.Errorf("with one start: %+v", got)
	}
	audit = newAudit(t, "perfect", "circlecat:rows=5,cols=5,blocks=11", 1)
	audit.Starts, audit.Positions, audit.Games = 3, 1, 1
	if got := findingsOf(t, audit).Verdict; got.Conclusion != Undecided || got.WinnableStarts != 3 || got.BeatenStarts != 0 {
		t.Errorf("with one position: %+v", got)
	}
}

func TestReviewMarksEachMoveThatChangesTheWinner(t *testing.T) {
	for _, gameSpec := range []string{"circlecat:rows=7,cols=7,blocks=12", "dots:rows=2,cols=2", "catsmouse:size=4"} {
		var games []eval.Game
		random := agent(t, "random", gameSpec)
		must(eval.Against(t.Context(), random, []*agents.Agent{random}, eval.Options{Games: 3, Seed: 2, Record: func(game eval.Game) { games = append(games, game) }}))
		mistakes := 0
		for _, record := range games {
			game, turn, _ := record.Replay()
			for i, r := range must(must(NewAnalyst(game, nil, 0)).Review(t.Context(), turn, nil)) {
				before := winnerOf(t, record.Start, record.Moves[:i]...)
				better := winnerOf(t, record.Start, append(slices.Clone(record.Moves[:i]), r.Best)...)
				after := winnerOf(t, record.Start, record.Moves[:i+1]...)
				if !r.Exact || r.Mistake != (after != before) || better != before || r.Value > 0 != (after == r.Seat) {
					t.Fatalf("%+v, where %s wins before and %s after, in %+v", r, before, after, record)
				}
				if r.Mistake {
					mistakes++
				}
			}
		}
		if mistakes == 0 {
			t.Errorf("%s: random play made no mistake", gameSpec)
		}
	}
}

func TestReviewTellsEstimatesApart(t *testing.T) {
	s := solving("dara", "a1", "c3")
	for _, r := range must(must(NewAnalyst(s.Game, nil, 100)).Review(t.Context(), s.Turn, nil)) {
		if r.Exact || r.Value == 0 || r.Value*r.Value >= 1 {
			t.Errorf("got %+v, want an estimate", r)
		}
	}
}

func TestPuzzlesAreWonAndGraded(t *testing.T) {
	skipIfShort(t)
	game := must(env.Make("circlecat:rows=7,cols=7,blocks=11"))
	for seat := range env.Seat(2) {
		for _, level := range Levels {
			search := PuzzleSearch{Game: game, Seat: seat, Level: level, Count: 2, Seed: 5}
			puzzles := must(search.Run(t.Context()))
			if !reflect.DeepEqual(puzzles, must(search.Run(t.Context()))) {
				t.Error("the puzzles do not repeat")
			}
			for _, puzzle := range puzzles {
				s := solving(puzzle.Start)
				winning := slices.DeleteFunc(s.Game.MoveNames(s.Turn.State.Legal(nil)), func(move string) bool {
					return winnerOf(t, puzzle.Start, move) != game.Seats[seat]
				})
				hard, medium := max(1, puzzle.Legal/50), max(2, puzzle.Legal/10)
				fits := map[string]bool{
					"hard": len(winning) <= hard, "medium": len(winning) > hard && len(winning) <= medium, "easy": len(winning) > medium || len(winning) == puzzle.Legal,
				}
				if s.Turn.State.ToMove() != seat || !slices.Contains(winning, puzzle.Solution) || puzzle.Level != level || !fits[level] {
					t.Errorf("%+v, where %v win", puzzle, winning)
				}
			}
		}
	}
	hopeless := PuzzleSearch{Game: must(env.Make("circlecat:rows=4,cols=4,blocks=1")), Count: 1}
	if _, err := hopeless.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "only 0 of 1000 starts") {
		t.Errorf("the error is %v", err)
	}
}

func TestMapCountsTheStartsOfAMatch(t *testing.T) {
	const board = "circlecat:rows=5,cols=5,blocks="
	points := must(WinMap{Games: []string{board + "0", board + "11", board + "20"}, Starts: 30, Seed: 4, Time: time.Hour, Megabytes: 8}.Run(t.Context()))
	crowded := points[1].Game
	played := must(eval.Match{Agent: agent(t, "perfect", crowded), Opponent: agent(t, "perfect", crowded), Games: 30, Seed: 4}.Play(t.Context()))
	if points[0].Starts != 1 || points[0].Wins["cat"] != 1 || points[1].Wins["blocker"] != played.Wins || played.Wins == 0 || points[2].Refused == "" {
		t.Errorf("got %+v, where perfect wins %d", points, played.Wins)
	}
	hurried := must(WinMap{Games: []string{"circlecat:rows=13,cols=13,blocks=0"}, Starts: 1, Time: time.Nanosecond, Megabytes: 8}.Run(t.Context()))[0]
	if hurried.Unknown != 1 || hurried.Low != 0 || hurried.High != 1 {
		t.Errorf("with no time: %+v", hurried)
	}
}
