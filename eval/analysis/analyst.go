// Package analysis puts the solver to work: it solves positions, reviews games, audits agents, maps who
// wins a game, and finds puzzles. It links nothing that trains.
package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/internal/arena"
)

// Analyst judges the positions of one game: by the solver where that can, and otherwise by an
// agent's estimate. It serves one goroutine.
type Analyst struct {
	agent     *policy.Agent
	player    env.Player
	positions int
	// prover is nil if the game has no solver.
	prover env.Prover
}

// NewAnalyst returns an analyst whose solver searches up to that many positions for each, or a
// number that suits the game if that is 0. A nil agent means pretrained with search, or else mcts.
func NewAnalyst(game *env.Game, agent *policy.Agent, positions int) (_ *Analyst, err error) {
	if positions < 0 {
		return nil, spec.Errorf("positions is %d: must be 1 or more", positions)
	}
	if agent == nil {
		if trained, missing := policy.Pretrained(game, policy.Options{}); missing == nil {
			agent = baselines.Coach(trained)
		} else if agent, err = baselines.Named("mcts", game); err != nil {
			return nil, err
		}
	}
	if len(agent.Seats()) == 1 {
		return nil, spec.Errorf("%s plays only %s, so it cannot judge a game: name an agent that plays both seats", agent.Name, game.Seats[agent.Seats()[0]])
	}
	a := &Analyst{agent: agent, positions: cmp.Or(positions, solver.Effort(game))}
	if prover, err := newProver(game, solver.DefaultMegabytes); err == nil {
		a.prover = prover
	}
	a.player = agent.NewPlayer()
	return a, nil
}

// Close ends any program behind the agent.
func (a *Analyst) Close() { policy.Close(a.player) }

// Estimator names the agent that estimates.
func (a *Analyst) Estimator() string { return a.agent.Name }

// Assessment is what an analyst makes of a position.
type Assessment struct {
	// Value is for seat 0. If Exact, it is 1, 0 or -1 under perfect play.
	Value float32
	Exact bool
	// Margin is seat 0's final lead under perfect play, if that was proved in a game won on points.
	Margin *int
	// Best holds one or more moves that are as good as any. It is empty if the game is over or a roll is due.
	Best []env.Action
}

// Assess judges the position that a turn reaches.
func (a *Analyst) Assess(ctx context.Context, turn env.Turn) (Assessment, error) {
	state := turn.State
	if state.Outcome() != env.Ongoing {
		return proved(state, env.Answer{Claim: standing(state)}), nil
	}
	if env.Odds(state) != nil {
		return a.expect(ctx, turn)
	}
	if a.prover != nil {
		answer, solved, err := solver.Attempt(ctx, a.agent.Game, a.prover, state, env.Question{Positions: a.positions})
		if solved || err != nil {
			return proved(state, answer), err
		}
	}
	turn.Rand = env.Rand(uint64(len(turn.Moves)))
	action, err := arena.Ask(ctx, a.agent.Name, a.player, turn)
	if err != nil {
		return Assessment{}, err
	}
	return Assessment{Value: valueFor(state.ToMove(), a.estimate(state)), Best: []env.Action{action}}, nil
}

// expect weighs the estimates of all that may follow a roll, so that luck is no part of a move's worth.
func (a *Analyst) expect(ctx context.Context, turn env.Turn) (expected Assessment, err error) {
	_, searches := a.player.(search.Analyst)
	_, advises := a.player.(policy.Advisor)
	expected.Value = new(env.Forecast).Expect(turn.State, 0, func(after env.State) float32 {
		// A program, which would need the rolls in its request, has no estimate to give.
		if err != nil || !searches && !advises && a.agent.Checkpoint == nil {
			return 0
		}
		var found Assessment
		found, err = a.Assess(ctx, env.Turn{State: after, Start: turn.Start, Moves: turn.Moves})
		return valueFor(after.ToMove(), found.Value)
	})
	return expected, err
}

func proved(state env.State, answer env.Answer) Assessment {
	assessment := Assessment{Value: answer.Outcome.Reward(0), Exact: true, Best: answer.Moves}
	if _, scored := state.(env.Scored); scored {
		assessment.Margin = &answer.Margin
	}
	return assessment
}

// estimate is the value of the position that the player has just moved in, or 0 if it has no opinion.
func (a *Analyst) estimate(state env.State) float32 {
	if analyst, ok := a.player.(search.Analyst); ok {
		if candidates := analyst.Candidates(); len(candidates) > 0 {
			return candidates[0].Value
		}
	}
	if advisor, ok := a.player.(policy.Advisor); ok {
		_, value := advisor.Advise(state)
		return value
	}
	if a.agent.Checkpoint != nil {
		legal := state.Legal(nil)
		return a.agent.NewGuide().Evaluate(state, legal, make([]float32, len(legal)))
	}
	return 0
}

// valueFor turns a value for seat 0 into one for a seat, and back. It never gives -0.
func valueFor(seat env.Seat, value float32) float32 {
	if seat == 0 || value == 0 {
		return value
	}
	return -value
}

// Review is the judgement of one move. Its values are for the seat that made it, from -1 to 1.
type Review struct {
	// Number is the move's place in the game, from 1. Rolls count too.
	Number int    `json:"number"`
	Move   string `json:"move"`
	Seat   string `json:"seat"`
	// Best is the move played if that is as good as any.
	Best string `json:"best"`
	// Value is that of the position after the move, and BestValue that of the position before it.
	Value     float32 `json:"value"`
	BestValue float32 `json:"best_value"`
	// Margin is the first seat's final lead after the move, if that was proved in a game won on points.
	Margin *int `json:"margin,omitempty"`
	// Exact says that both values are proved, and ValueExact that Value is.
	Exact      bool `json:"exact"`
	ValueExact bool `json:"value_exact"`
	// Mistake says that the move threw the result away. Unless Exact, that is only an estimate.
	Mistake bool `json:"mistake"`
}

// clearly is how far from even an estimate must be, before and after a move, to call it a mistake.
const clearly = 0.3

// Review judges each move of a game, whole or not, but no roll. Progress, if set, is told how many are done.
func (a *Analyst) Review(ctx context.Context, game env.Turn, progress func(moves int)) ([]Review, error) {
	line := []env.Turn{{State: game.Start, Start: game.Start, Position: game.Position}}
	for i, action := range game.Moves {
		line = append(line, arena.After(line[i], action))
	}
	isMove := func(i int) bool { return i >= 0 && i < len(game.Moves) && !game.Moves[i].IsRoll() }
	// What the solver learns of the end helps it with the moves before.
	reviews := []Review{}
	var next Assessment
	for i := len(game.Moves); i >= 0; i-- {
		if isMove(i) || isMove(i-1) {
			now, err := a.Assess(ctx, line[i])
			if err != nil {
				return reviews, err
			}
			if isMove(i) {
				reviews = slices.Insert(reviews, 0, a.review(line[i], game.Moves[i], now, next))
			}
			next = now
		}
		if progress != nil && i < len(game.Moves) {
			progress(len(game.Moves) - i)
		}
	}
	return reviews, nil
}

func (a *Analyst) review(turn env.Turn, played env.Action, before, next Assessment) Review {
	game, seat := a.agent.Game, turn.State.ToMove()
	r := Review{
		Number: len(turn.Moves) + 1, Move: game.Moves[played], Seat: game.Seats[seat], Best: game.Moves[before.Best[0]],
		Value: valueFor(seat, next.Value), BestValue: valueFor(seat, before.Value), Margin: next.Margin, Exact: before.Exact && next.Exact,
	}
	isBest := slices.Contains(before.Best, played)
	// Either of these proves the other value: a best move keeps it, and no move mends a loss or betters a win.
	switch {
	case before.Exact && (isBest || r.BestValue < 0):
		r.Value, r.Exact = r.BestValue, true
	case next.Exact && r.Value > 0:
		r.BestValue, r.Exact = r.Value, true
	}
	r.ValueExact = r.Exact || next.Exact
	if r.Exact {
		r.Mistake = r.Value < r.BestValue
		// On points a move may keep the result and still give some away.
		isBest = isBest || !r.Mistake && before.Margin == nil
	} else {
		r.Mistake = !isBest && r.BestValue > clearly && r.Value < -clearly
	}
	if isBest {
		r.Best = r.Move
	}
	return r
}
