package eval

import (
	"context"
	"runtime/debug"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
)

// Solution is the result of a start under perfect play.
type Solution struct {
	Game string `json:"game"`
	// Start is a spec whose only start is the one that was solved.
	Start  string `json:"start"`
	Winner string `json:"winner"`
	// Margin is the first seat's final lead, in a game that is won on points.
	Margin *int `json:"margin,omitempty"`
	// Plies is the length of any other game that is not drawn.
	Plies int      `json:"plies,omitempty"`
	Line  []string `json:"line"`
	// Positions is how many can be reached, or nil if they are too many to count.
	Positions *int `json:"positions"`
	Searched  int  `json:"positions_searched"`
}

// Solve finds who wins from a start, and a best line, in about that many megabytes. It refuses
// the games and boards that [solver.New] does.
func Solve(ctx context.Context, game *env.Game, start env.State, megabytes int) (Solution, error) {
	solution, err := bestPlay(ctx, game, start, megabytes)
	if err != nil {
		return Solution{}, err
	}
	// The count takes the place of the solver's table within the memory limit.
	debug.FreeOSMemory()
	reachable, err := solver.Reachable(ctx, start.(env.Keyed), megabytes)
	if err != nil {
		return Solution{}, err
	}
	if reachable > 0 {
		solution.Positions = &reachable
	}
	return solution, nil
}

func bestPlay(ctx context.Context, game *env.Game, start env.State, megabytes int) (Solution, error) {
	exact, err := solver.New(game, megabytes)
	if err != nil {
		return Solution{}, err
	}
	value, err := exact.Value(ctx, start)
	if err != nil {
		return Solution{}, err
	}
	searched := exact.Stored()
	line, err := exact.BestLine(ctx, start)
	if err != nil {
		return Solution{}, err
	}
	solution := Solution{
		Game: game.Spec(), Start: game.SpecOf(start), Winner: game.OutcomeName(value.Result.Outcome(start.ToMove())),
		Plies: value.Plies, Line: game.MoveNames(line), Searched: searched,
	}
	if _, scored := start.(env.Scored); scored {
		if start.ToMove() != 0 {
			value.Margin = -value.Margin
		}
		solution.Margin = &value.Margin
	}
	return solution, nil
}
