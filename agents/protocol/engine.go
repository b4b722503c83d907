package protocol

import (
	"context"
	"fmt"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
)

// Engine answers requests, for one goroutine. Unless its agent searches by the clock, a reply
// depends only on its request and the engine's seed.
type Engine struct {
	maker policy.Maker
	seed  uint64
	// The latest request's game, agent and player are kept, since the next is likely the same.
	spec   string
	agent  *policy.Agent
	player env.Player
}

// NewEngine returns an engine that calls the maker with each game that it is asked about.
func NewEngine(maker policy.Maker, seed uint64) *Engine {
	return &Engine{maker: maker, seed: seed}
}

// Close ends any program that the engine has started. It can still be asked.
func (e *Engine) Close() {
	policy.Close(e.player)
	e.spec, e.player = "", nil
}

// AskJSON is [Engine.Ask] for a request as it is written on a line.
func (e *Engine) AskJSON(ctx context.Context, line []byte) Reply {
	request, err := parseRequest(line)
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return e.Ask(ctx, request)
}

// Ask answers a request. If it cannot, the reply has only an Error.
func (e *Engine) Ask(ctx context.Context, request Request) Reply {
	reply, err := e.answer(ctx, request)
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return reply
}

func (e *Engine) answer(ctx context.Context, request Request) (Reply, error) {
	if err := e.prepare(request.Game); err != nil {
		return Reply{}, err
	}
	turn, err := e.turn(request)
	if err != nil {
		return Reply{}, err
	}
	game := e.agent.Game
	reply := Reply{Winner: game.OutcomeName(turn.State.Outcome())}
	legal := []env.Action{}
	if odds := env.Odds(turn.State); odds != nil {
		reply.ToMove = game.Seats[turn.State.ToMove()]
		for _, roll := range env.PossibleRolls(nil, odds) {
			reply.Rolls = append(reply.Rolls, Roll{game.MoveName(roll), roll.Probability(odds)})
		}
	} else {
		legal = turn.State.Legal(legal)
	}
	if len(legal) > 0 {
		action, err := e.player.Move(turn.WithContext(ctx))
		if err != nil {
			// The next request gets a new player, in case this one's program is gone.
			e.Close()
			return Reply{}, fmt.Errorf("%s: %w", e.agent.Name, err)
		}
		reply.ToMove, reply.Legal, reply.Move = game.Seats[turn.State.ToMove()], game.MoveNames(legal), game.Moves[action]
		if request.Analyze {
			reply.Candidates = e.candidates()
		}
	}
	if request.Seed != nil && request.Position == "" && game.RandomStart {
		reply.Start = game.SpecOf(turn.Start)
	}
	if keyed, ok := turn.State.(env.Keyed); ok && (request.Observe || request.Position != "" || request.Seed != nil) {
		reply.Position = keyed.Position()
	}
	if request.Observe {
		e.observe(&reply, turn.State, legal)
	}
	return reply, nil
}

func (e *Engine) turn(request Request) (turn env.Turn, err error) {
	var start env.State
	seed := e.seed
	if request.Seed != nil {
		seed, start = *request.Seed, e.agent.Game.Start(env.Rand(*request.Seed))
	}
	if request.Position != "" {
		if start, err = e.agent.Game.ParsePosition(request.Position); err != nil {
			return turn, err
		}
	}
	turn, err = e.agent.TurnAfter(start, seed, request.Moves...)
	if request.Position != "" {
		turn.Position = start.(env.Keyed).Position()
	}
	return turn, err
}

func (e *Engine) prepare(spec string) error {
	if e.player != nil && spec == e.spec {
		return nil
	}
	game, err := env.Make(spec)
	if err != nil {
		return err
	}
	agent, err := e.maker(game)
	if err != nil {
		return err
	}
	e.Close()
	e.spec, e.agent, e.player = spec, agent, agent.NewPlayer()
	return nil
}

func (e *Engine) candidates() []Candidate {
	candidates, game := []Candidate{}, e.agent.Game
	if analyst, ok := e.player.(search.Analyst); ok {
		for _, c := range analyst.Candidates() {
			candidates = append(candidates, Candidate{game.Moves[c.Action], c.Visits, c.Value, c.Proved, game.MoveNames(c.Line)})
		}
	}
	return candidates
}

func (e *Engine) observe(reply *Reply, state env.State, legal []env.Action) {
	game := e.agent.Shown()
	if game.Encoder() != env.StandardEncoder {
		reply.Encoder = game.Encoder()
	}
	reply.Observation = make([]float32, game.ObservationSize())
	game.Observe(state, reply.Observation)
	reply.Actions, reply.Mask = legal, make([]int, len(game.Moves))
	for _, action := range legal {
		reply.Mask[action] = 1
	}
	if advisor, ok := e.player.(policy.Advisor); ok && len(legal) > 0 {
		probabilities, value := advisor.Advise(state)
		reply.Policy, reply.Value = probabilities, &value
	}
}
