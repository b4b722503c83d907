package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/proof"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/internal/arena"
)

// Solving asks for the result of a position under perfect play.
type Solving struct {
	Game *env.Game
	// Turn gives the position, and how it came about.
	Turn      env.Turn
	Megabytes int
	// Time, unless zero, is how long to try.
	Time time.Duration
	// Workers is how many cores a game's own solver uses; 0 means all.
	Workers int
	// Guide tells that solver where to look first. Nil means the pretrained policy, if one fits.
	Guide *policy.Agent
	// SaveProof, if set, is called once the result is known, with a function that writes its proof.
	SaveProof func(write func(io.Writer) error) error
	// Progress, if set, is told how many positions have been searched.
	Progress func(positions int)
}

// Solution is the result of a position under perfect play.
type Solution struct {
	Game string `json:"game"`
	// Start is a spec whose only start is the one that was solved, or that Moves were played from.
	// Position takes its place if the start was set up.
	Start    string   `json:"start"`
	Position string   `json:"position,omitempty"`
	Moves    []string `json:"moves,omitempty"`
	// Winner is a seat or "draw". It is nil if the result is unknown, and Unknown then says why.
	Winner  *string `json:"winner"`
	Unknown string  `json:"unknown,omitempty"`
	// Score takes the place of Winner in a game with dice. It is the first seat's, with a draw as half.
	Score *float64 `json:"score,omitempty"`
	// Margin is the first seat's final lead, in a game that is won on points.
	Margin *int `json:"margin,omitempty"`
	// Plies is the length of any other game that is not drawn, if that was proved too.
	Plies int      `json:"plies,omitempty"`
	Line  []string `json:"line"`
	// Positions is how many can be reached. It is nil if they are too many, or were not Counted,
	// which they are only on a small board.
	Positions *int `json:"positions"`
	Counted   bool `json:"-"`
	Searched  int  `json:"positions_searched"`
}

// Run solves the position. If its time runs out, the solution has no winner. If ctx ends, that
// solution comes with the context's error.
func (s Solving) Run(ctx context.Context) (Solution, error) {
	if s.Time < 0 {
		return Solution{}, spec.Errorf("time is %s: must be more than 0, such as 30s or 5m", s.Time)
	}
	if err := arena.CheckWorkers(s.Workers); err != nil {
		return Solution{}, err
	}
	solution := Solution{
		Game: s.Game.Spec(), Start: s.Game.SpecOf(s.Turn.Start), Position: s.Turn.Position, Moves: s.Game.MoveNames(s.Turn.Moves), Line: []string{},
	}
	if s.Turn.Position != "" {
		solution.Start = s.Game.Spec()
	}
	timed := ctx
	if s.Time > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, s.Time)
		defer cancel()
	}
	err := s.solve(timed, &solution)
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
		solution.Unknown = "it was interrupted"
	case errors.Is(err, context.DeadlineExceeded) && solution.Winner != nil && s.SaveProof != nil:
		return solution, errors.New("the result is known, but the time ran out before its proof was written: allow more time")
	case errors.Is(err, context.DeadlineExceeded):
		err = nil
		solution.Unknown = fmt.Sprintf("the time of %s ran out", s.Time)
	case errors.Is(err, env.ErrOutOfPositions) && solution.Winner != nil:
		return solution, spec.Errorf("the result is known, but no proof was written: %s", strings.TrimSuffix(err.Error(), ": "+env.ErrOutOfPositions.Error()))
	case errors.Is(err, env.ErrOutOfPositions):
		err = nil
		solution.Unknown = "too many moves are left for the solver"
	}
	if solution.Winner != nil {
		solution.Unknown = ""
	}
	return solution, err
}

func (s Solving) solve(ctx context.Context, solution *Solution) error {
	state := s.Turn.State
	if s.Game.HasDice() && s.SaveProof == nil {
		return s.expect(ctx, solution)
	}
	if s.Game.HasDice() {
		return spec.Errorf("%s %w", s.Game.Spec(), solver.ErrDice)
	}
	plain := s.Turn.Position == "" && len(s.Turn.Moves) == 0 && s.Time == 0
	choice := solver.Choose(s.Game, state, s.Megabytes, plain)
	if s.Game.Exact == nil && choice.Refusal != nil && plain {
		return choice.Refusal
	}
	if choice.General != nil {
		err := s.solveSmall(ctx, choice.General, solution)
		if err == nil && s.SaveProof == nil || err != nil && (s.Game.Exact == nil || !errors.Is(err, env.ErrOutOfMemory)) {
			return err
		}
		debug.FreeOSMemory()
	}
	if s.Time == 0 && solver.Hopeless(s.Game, state, 0) {
		return spec.Errorf("%s is far too large to solve from here: choose a smaller board or a later position, or try %w",
			s.Game.Spec(), ErrNoTimeLimit)
	}
	return s.prove(ctx, solution)
}

// expect gives a line of one move at most, since what follows is up to the dice.
func (s Solving) expect(ctx context.Context, solution *Solution) error {
	expectation, err := solver.NewExpectation(s.Game, s.Megabytes)
	if err != nil {
		return err
	}
	value, err := expectation.Value(ctx, s.Turn.State, 0)
	var best []env.Action
	if err == nil && env.Odds(s.Turn.State) == nil {
		best, err = expectation.BestMoves(ctx, s.Turn.State)
	}
	if err == nil {
		const places = 1e5
		solution.Score, solution.Line = new(math.Round(places*(1+value)/2)/places), s.Game.MoveNames(best[:min(1, len(best))])
		solution.Searched = expectation.Stored()
	}
	return err
}

func (s Solving) solveSmall(ctx context.Context, general *solver.Solver, solution *Solution) error {
	state := s.Turn.State
	general.Watch(s.Progress)
	value, err := general.Value(ctx, state)
	solution.Searched = general.Stored()
	if err != nil {
		return err
	}
	line, err := general.BestLine(ctx, state)
	if err != nil {
		return err
	}
	s.settle(solution, env.Claim{Outcome: value.Result.Outcome(state.ToMove()), Margin: value.Margin * (1 - 2*int(state.ToMove()))})
	solution.Plies, solution.Line = value.Plies, s.Game.MoveNames(line)

	// The count takes the place of the solver's table within the memory limit.
	debug.FreeOSMemory()
	reachable, err := solver.Reachable(ctx, state.(env.Keyed), s.Megabytes)
	solution.Counted = err == nil
	if reachable > 0 {
		solution.Positions = &reachable
	}
	return err
}

func (s Solving) settle(solution *Solution, claim env.Claim) {
	solution.Winner = new(s.Game.OutcomeName(claim.Outcome))
	if _, scored := s.Turn.State.(env.Scored); scored {
		solution.Margin = &claim.Margin
	}
}

// prove fills in whatever the general solver has not, and saves the proof.
func (s Solving) prove(ctx context.Context, solution *Solution) error {
	newGuide, closeGuides := s.guides(ctx)
	defer closeGuides()
	prover, err := solver.NewProver(s.Game, env.ProverSettings{
		Megabytes: s.Megabytes, Workers: cmp.Or(s.Workers, runtime.GOMAXPROCS(0)), NewGuide: newGuide, Proofs: s.SaveProof != nil,
	})
	if err != nil {
		return err
	}
	state, known := s.Turn.State, solution.Winner != nil
	claim := standing(state)
	if claim.Outcome == env.Ongoing {
		answer, err := prover.Solve(ctx, state, env.Question{Progress: s.Progress, NoMoves: true})
		if !known {
			solution.Searched = answer.Positions
		}
		if err != nil {
			return err
		}
		claim = answer.Claim
	}
	s.settle(solution, claim)
	if s.SaveProof != nil {
		err = s.SaveProof(func(out io.Writer) error {
			return proof.Write(out, proof.Statement{Game: s.Game, Turn: s.Turn, Claim: claim}, func(body io.Writer) error {
				return prover.Prove(ctx, state, claim, body)
			})
		})
	}
	if err != nil || known {
		return err
	}
	return s.playOut(ctx, prover, solution)
}

// playOut adds a winning line. The result stands even if the time or the memory cuts the line short.
func (s Solving) playOut(ctx context.Context, prover env.Prover, solution *Solution) error {
	state := s.Turn.State.Clone()
	for state.Outcome() == env.Ongoing && len(solution.Line) < arena.MaxMoves {
		answer, err := prover.Solve(ctx, state, env.Question{OneMove: true})
		if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, env.ErrOutOfMemory) {
			return nil
		}
		if err != nil {
			return err
		}
		state.Play(answer.Moves[0])
		solution.Line = append(solution.Line, s.Game.Moves[answer.Moves[0]])
	}
	return nil
}

// guides returns a source of guides, and a function that ends any programs behind them.
func (s Solving) guides(ctx context.Context) (newGuide func() env.Guide, closeAll func()) {
	if s.Guide == nil {
		return policy.PretrainedGuide(s.Game), func() {}
	}
	var made []env.Guide
	newGuide = func() env.Guide {
		guide := s.Guide.NewGuide()
		if searcher, ok := guide.(interface{ Until(context.Context) }); ok {
			searcher.Until(ctx)
		}
		made = append(made, guide)
		return guide
	}
	return newGuide, func() {
		for _, guide := range made {
			if closer, ok := guide.(interface{ Close() }); ok {
				closer.Close()
			}
		}
	}
}

// ErrNoTimeLimit is wrapped by the refusal to begin a search that may never end.
var ErrNoTimeLimit = errors.New("solving with a limit of time")
