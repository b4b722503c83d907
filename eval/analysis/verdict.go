package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

const (
	// usualStarts is how many random starts are drawn, unless the audit asks for a number.
	usualStarts = 100
	// drawsPerStart bounds those that are drawn for one that it asks for, where few can be won.
	drawsPerStart = 200
)

// Conclusion is how the search for a line that beats an agent ended.
type Conclusion string

// The conclusions.
const (
	// Beaten means that a line leaves the agent with less than perfect play would.
	Beaten Conclusion = "beaten"
	// Unbeaten means that every line of the opponent was tried, and none does.
	Unbeaten Conclusion = "unbeaten"
	// LostStart means that a perfect opponent beats any agent in this seat, from every start tried.
	LostStart Conclusion = "lost_start"
	// Undecided means that the search reached its limit.
	Undecided Conclusion = "undecided"
)

// Verdict is a line that beats an agent, or the proof by exhaustion that none does.
type Verdict struct {
	Conclusion Conclusion `json:"conclusion"`
	// Starts counts the distinct starts searched, and LostStarts those passed over as hopeless.
	Starts     int `json:"starts"`
	LostStarts int `json:"lost_starts"`
	Positions  int `json:"positions"`
	// WinnableStarts is Starts: those from which perfect play wins or draws. Of them, BeatenStarts
	// have a line that beats the agent, and UnbeatenStarts were searched to the end and have none.
	// The rest reached the limit of positions.
	WinnableStarts int `json:"winnable_starts"`
	BeatenStarts   int `json:"beaten_starts"`
	UnbeatenStarts int `json:"unbeaten_starts"`
	// Lines has one for each beaten start, if [Audit.Starts] is set.
	Lines []Defeat `json:"lines,omitempty"`
	// Random says that the agent plays at random. Unbeaten then covers only the choices that it
	// made in a few tries at each position, and a line is one that it may play.
	Random bool `json:"random"`
	// Line leads from Start to Board, a win for Winner or a draw, where perfect play gives Perfect.
	Start   string   `json:"start,omitempty"`
	Line    []string `json:"line,omitempty"`
	Board   string   `json:"board,omitempty"`
	Winner  string   `json:"winner,omitempty"`
	Perfect string   `json:"perfect,omitempty"`
}

// Defeat is a line that leaves an agent with less than perfect play would.
type Defeat struct {
	Start  string   `json:"start"`
	Line   []string `json:"line"`
	Winner string   `json:"winner"`
}

// verdict searches from one start after another. With Starts, it takes that many that the seat need
// not lose, several at once. Without, all share the limit of positions, and the first defeat ends it.
func (r *auditor) verdict(ctx context.Context) (v Verdict, err error) {
	draws, workers := drawsPerStart*max(r.Starts, 5), 0
	if r.Starts == 0 {
		draws, workers = min(r.Games, usualStarts), 1
	}
	if !r.game.RandomStart {
		draws = 1
	}
	var defeats []env.Turn
	tried := r.newPositionSet()
	for found, err := range arena.InOrder(ctx, draws, workers, r.searchStart) {
		if err != nil {
			return v, err
		}
		if !tried.insert(found.start) {
			continue
		}
		if found.value == solver.Loss {
			v.LostStarts++
			continue
		}
		if left := r.Positions - v.Positions; r.Starts == 0 && found.searched > left {
			found.searched, found.complete, found.defeat = left, false, env.Turn{}
		}
		v.Starts++
		v.Positions += found.searched
		v.Random = v.Random || found.isRandom()
		if found.defeat.Start != nil {
			defeats = append(defeats, found.defeat)
		} else if found.complete {
			v.UnbeatenStarts++
		}
		if r.Starts > 0 {
			// A start counts in full, so that the progress shows the share of them that is done.
			r.Progress(r.sampled, v.Starts*r.Positions)
		}
		if v.Starts == r.Starts || r.Starts == 0 && v.UnbeatenStarts < v.Starts {
			break
		}
	}
	v.WinnableStarts = v.Starts
	return r.conclude(ctx, v, defeats)
}

// conclude completes a verdict, with the finished games that beat the agent.
func (r *auditor) conclude(ctx context.Context, v Verdict, defeats []env.Turn) (Verdict, error) {
	byLength := func(a, b env.Turn) int { return len(a.Moves) - len(b.Moves) }
	if r.Starts > 0 {
		for _, game := range defeats {
			v.Lines = append(v.Lines, r.describe(game))
		}
	} else if r.blunder.Start != nil {
		// The sample may have seen what the search missed, and its line is often shorter, since the search does not hurry.
		s := r.newLineSearch(r.Seed)
		s.player = r.player
		game, err := s.playOut(ctx, r.blunder)
		if err != nil {
			return v, err
		}
		v.Random = v.Random || s.isRandom()
		defeats = []env.Turn{slices.MinFunc(append(defeats, game), func(a, b env.Turn) int {
			return cmp.Or(cmp.Compare(a.State.Outcome().Reward(r.Seat), b.State.Outcome().Reward(r.Seat)), byLength(a, b))
		})}
	}
	switch {
	case len(defeats) > 0:
		game := slices.MinFunc(defeats, byLength)
		value, err := r.result(ctx, game.Start)
		shown := r.describe(game)
		v.Conclusion, v.BeatenStarts, v.Perfect = Beaten, len(defeats), r.winner(value)
		v.Start, v.Line, v.Winner, v.Board = shown.Start, shown.Line, shown.Winner, game.State.String()
		return v, err
	case v.Starts == 0:
		v.Conclusion = LostStart
	case v.UnbeatenStarts == v.Starts:
		v.Conclusion = Unbeaten
	default:
		v.Conclusion = Undecided
	}
	return v, nil
}

func (r *auditor) describe(game env.Turn) Defeat {
	return Defeat{r.game.SpecOf(game.Start), r.game.MoveNames(game.Moves), r.game.OutcomeName(game.State.Outcome())}
}
