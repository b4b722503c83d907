package analysis

import (
	"cmp"
	"context"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/internal/arena"
	"github.com/pounce/pounce/models/inference"
)

const (
	maxAuditPositions = 100_000_000
	maxAuditStarts    = 100_000
)

// Audit measures an agent against the exact solver, in one seat. Its search for a line that beats the
// agent asks one that plays at random four times in each position, so it can miss a rare choice.
type Audit struct {
	Agent *policy.Agent
	// Oracle must be one for the Agent's game.
	Oracle *solver.Oracle
	Seat   env.Seat
	// Games is how many games supply each of the two samples of positions.
	Games int
	Seed  uint64
	// Starts, unless 0, asks for a search from each of that many starts that the seat need not
	// lose. Otherwise the search ends at the first start from which the agent is beaten.
	Starts int
	// Positions limits the search for a line that beats the agent: from each start if Starts is
	// set, and otherwise in all.
	Positions int
	// Progress, if set, is told the games sampled, of twice Games, and then the positions searched.
	Progress func(games, positions int)
}

// Findings are the result of an audit.
type Findings struct {
	Seat string `json:"seat"`
	// OwnLines samples the agent's games against a random opponent. RandomLines samples games
	// that are random in both seats, which lead where the agent would never go.
	OwnLines    Accuracy `json:"own_lines"`
	RandomLines Accuracy `json:"random_lines"`
	Verdict     Verdict  `json:"verdict"`
}

// auditor is an audit in progress.
type auditor struct {
	Audit
	game    *env.Game
	player  env.Player
	sampled int
	// blunder is the own line that falls soonest below the result of its start, up to the move
	// that does it. It has no Start if there is none.
	blunder env.Turn
}

// Run carries the audit out. Its result depends on the agent and the settings alone.
func (a Audit) Run(ctx context.Context) (findings Findings, err error) {
	if a.Positions < 1 || a.Positions > maxAuditPositions {
		return findings, spec.Errorf("positions is %d: must be from 1 to %d", a.Positions, maxAuditPositions)
	}
	if a.Starts < 0 || a.Starts > maxAuditStarts {
		return findings, spec.Errorf("starts is %d: must be from 1 to %d", a.Starts, maxAuditStarts)
	}
	if err := cmp.Or(arena.CheckGames(a.Games), arena.CheckSeat(a.Agent, a.Seat)); err != nil {
		return findings, err
	}
	r := &auditor{Audit: a, game: a.Agent.Game}
	if r.Progress == nil {
		r.Progress = func(int, int) {}
	}
	// A board that is too large is refused before the agent is set to work.
	if _, err := r.result(ctx, r.start(0)); err != nil {
		return findings, err
	}
	r.player = a.Agent.NewPlayer()
	defer policy.Close(r.player)

	findings.Seat = r.game.Seats[a.Seat]
	findings.OwnLines, err = r.accuracy(ctx, true)
	if err != nil {
		return findings, err
	}
	findings.RandomLines, err = r.accuracy(ctx, false)
	if err != nil {
		return findings, err
	}
	findings.Verdict, err = r.verdict(ctx)
	return findings, err
}

func (r *auditor) start(index int) env.State { return arena.DrawStart(r.game, r.Seed, index) }

func (r *auditor) newPositionSet() positionSet {
	return positionSet{inference.NewIndex(len(r.start(0).(env.Keyed).Key(nil, 0)))}
}

// result is what perfect play gives the audited seat.
func (r *auditor) result(ctx context.Context, state env.State) (solver.Result, error) {
	result, err := r.Oracle.Result(ctx, state)
	if state.ToMove() != r.Seat {
		result = -result
	}
	return result, err
}

func (r *auditor) resultAfter(ctx context.Context, state env.State, action env.Action) (solver.Result, error) {
	next := state.Clone()
	next.Play(action)
	return r.result(ctx, next)
}

func (r *auditor) winner(result solver.Result) string {
	return r.game.OutcomeName(result.Outcome(r.Seat))
}

// positionSet tells mirror images apart, since an agent may.
type positionSet struct{ *inference.Index }

// insert says whether the position is new.
func (s positionSet) insert(state env.State) bool {
	key := state.(env.Keyed).Key(nil, 0)
	if s.Find(key) >= 0 {
		return false
	}
	s.Add(key)
	return true
}
