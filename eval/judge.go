package eval

import (
	"context"
	"math"
	"strconv"
	"sync"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

// judge says whether an opening has left a game's result as it was. It is the solver where that is quick.
// Elsewhere it is a tree search with random playouts, which favours no player's style. That sees
// short tactics and a lopsided board, but no deep win. Goroutines may share a judge.
type judge struct {
	game  *env.Game
	start env.State
	// value is for seat 0, from -1 to 1. A fair position's is within margin of the start's.
	value              func(ctx context.Context, state env.State, seed uint64) float64
	startValue, margin float64
	exact              bool
	// verdicts is by a line's fingerprint, since the matches of a command share their openings.
	verdicts sync.Map
}

// latest keeps one judge from match to match, with all that it has solved.
var latest struct {
	sync.Mutex
	judge *judge
}

func judgeOf(ctx context.Context, game *env.Game) (*judge, error) {
	latest.Lock()
	defer latest.Unlock()
	if j := latest.judge; j != nil && j.game.Definition() == game.Definition() && j.game.Spec() == game.Spec() {
		return j, nil
	}
	j := &judge{game: game, start: game.Start(env.Rand(0))}
	if j.exact = j.useSolver(ctx); !j.exact {
		if err := j.usePlayouts(ctx); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	latest.judge = j
	return j, nil
}

// useSolver tries it on the start and on a few openings, and gives up unless it is quick.
func (j *judge) useSolver(ctx context.Context) bool {
	const samples, quick = 8, 20
	prover, err := solver.NewProver(j.game, env.ProverSettings{Megabytes: solver.DefaultMegabytes})
	if err != nil || !solver.Feasible(j.game, j.start) {
		return false
	}
	effort, rng, length := solver.Effort(j.game), env.Rand(0), openingLength(j.game)
	solves := func(state env.State, positions int) bool {
		_, solved, _ := solver.Attempt(ctx, j.game, prover, state, env.Question{Positions: positions, OutcomeOnly: true})
		return solved
	}
	if !solves(j.start, effort) {
		return false
	}
	if j.game.Exact != nil {
		// A match has hundreds of openings, and on a large board they share few of their positions.
		effort /= quick
	}
	for range samples {
		state := j.game.Start(rng)
		if playOpening(state, length, rng); !solves(state, effort) {
			return false
		}
	}
	var turns sync.Mutex
	j.value = func(ctx context.Context, state env.State, _ uint64) float64 {
		turns.Lock()
		defer turns.Unlock()
		answer, err := prover.Solve(ctx, state, env.Question{OutcomeOnly: true})
		if err != nil {
			return math.NaN()
		}
		return float64(answer.Outcome.Reward(0))
	}
	j.startValue = j.value(ctx, j.start, 0)
	return true
}

func (j *judge) usePlayouts(ctx context.Context) error {
	const moves, fewest, most, samples, leastMargin = 8000, 50, 400, 8, 0.2
	length, _ := j.game.Gauge(arena.MaxMoves)
	playouts := min(max(moves/max(1, length), fewest), most)
	agent, err := baselines.Named("mcts:sims="+strconv.Itoa(playouts), j.game)
	if err != nil {
		return err
	}
	j.value = func(ctx context.Context, state env.State, seed uint64) float64 {
		return playoutValue(ctx, agent, state, seed)
	}
	for sample := range uint64(samples) {
		j.startValue += j.value(ctx, j.start, sample) / samples
	}
	// The search's own noise should seldom pass the margin.
	j.margin = max(leastMargin, 2/math.Sqrt(float64(playouts)))
	return nil
}

// playoutValue is the mean result of a search's playouts.
func playoutValue(ctx context.Context, agent *policy.Agent, state env.State, seed uint64) float64 {
	player := agent.NewPlayer()
	if _, err := player.Move(env.Turn{State: state, Rand: env.Rand(seed)}.WithContext(ctx)); err != nil {
		return math.NaN()
	}
	var sum, visits float64
	for _, candidate := range player.(search.Analyst).Candidates() {
		sum, visits = sum+float64(candidate.Value)*float64(candidate.Visits), visits+float64(candidate.Visits)
	}
	return float64(1-2*state.ToMove()) * sum / visits
}

// isFair judges the state that a line leads to. Its verdict depends on the line alone.
func (j *judge) isFair(ctx context.Context, line []env.Action, state env.State) bool {
	key := fingerprint("", line)
	if verdict, known := j.verdicts.Load(key); known {
		return verdict.(bool)
	}
	fair := math.Abs(j.value(ctx, state, key)-j.startValue) <= j.margin
	if ctx.Err() != nil {
		// Any answer ends the search for an opening, and the caller then drops it.
		return true
	}
	j.verdicts.Store(key, fair)
	return fair
}
