package export

import (
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

const (
	// planeGames is how many games are searched for positions that show the rarer planes.
	planeGames = 100
	// maxMoves ends a game that would go round for ever.
	maxMoves = 1000
)

// Sample is a position, with what a network sees of it and answers. Its fields mean what they
// do in the engine protocol.
type Sample struct {
	Game        string    `json:"game"`
	Moves       []string  `json:"moves"`
	ToMove      string    `json:"to_move"`
	Observation []float32 `json:"observation"`
	// A network with no policy takes Seat in place of Mask, and gives only Value.
	Seat   *int      `json:"seat,omitzero"`
	Mask   []int     `json:"mask,omitzero"`
	Policy []float32 `json:"policy,omitzero"`
	Value  float32   `json:"value"`
}

// Samples returns count positions of random games, spread from the first move to the last, and
// a few more if some plane would otherwise be zero in all. The positions depend on the game alone.
func Samples(agent *agents.Agent, count int) ([]Sample, error) {
	network, err := networkOf(agent)
	if err != nil {
		return nil, err
	}
	s := sampler{game: agent.Shown(), advisor: agent.NewPlayer().(policy.Advisor), shown: make([]bool, len(agent.Shown().Planes))}
	if network.Architecture.Head == inference.ValueHead {
		s.valueAlone = inference.NewAccumulator(network)
	}
	for number := range count {
		start, moves := randomGame(s.game, number)
		played := number * len(moves) / count
		for played > 0 && moves[played].IsRoll() {
			played--
		}
		if first := slices.IndexFunc(moves, func(a env.Action) bool { return !a.IsRoll() }); first >= 0 {
			s.add(start, moves[:max(played, first)])
		}
	}
	observation := make([]float32, s.game.ObservationSize())
	for number := range planeGames {
		start, moves := randomGame(s.game, number)
		state := start.Clone()
		for played, action := range moves {
			s.game.Observe(state, observation)
			if !action.IsRoll() && s.show(observation) {
				s.add(start, moves[:played])
			}
			env.Apply(state, action)
		}
	}
	return s.samples, nil
}

func randomGame(game *env.Game, number int) (start env.State, moves []env.Action) {
	rng := env.Rand(uint64(number))
	start = game.Start(rng)
	for state := start.Clone(); state.Outcome() == env.Ongoing && len(moves) < maxMoves; {
		if odds := env.Odds(state); odds != nil {
			moves = append(moves, env.DrawRoll(odds, rng))
		} else {
			legal := state.Legal(nil)
			moves = append(moves, legal[rng.IntN(len(legal))])
		}
		env.Apply(state, moves[len(moves)-1])
	}
	return start, moves
}

type sampler struct {
	game    *env.Game
	advisor policy.Advisor
	// valueAlone is nil for a network with a policy.
	valueAlone *inference.Accumulator
	samples    []Sample
	// shown marks the planes that are not zero in some sample.
	shown []bool
}

func (s *sampler) add(start env.State, moves []env.Action) {
	state := start.Clone()
	for _, action := range moves {
		env.Apply(state, action)
	}
	sample := Sample{
		Game: s.game.SpecOf(start), Moves: s.game.MoveNames(moves), ToMove: s.game.Seats[state.ToMove()],
		Observation: make([]float32, s.game.ObservationSize()),
	}
	s.game.Observe(state, sample.Observation)
	if s.valueAlone != nil {
		sample.Seat = new(int(state.ToMove()))
		s.valueAlone.Reset()
		copy(s.valueAlone.Observations[0], sample.Observation)
		sample.Value = inference.Tanh(s.valueAlone.Evaluate([]int{*sample.Seat})[0])
	} else {
		sample.Mask = make([]int, len(s.game.Moves))
		for _, action := range state.Legal(nil) {
			sample.Mask[action] = 1
		}
		sample.Policy, sample.Value = s.advisor.Advise(state)
	}
	s.show(sample.Observation)
	s.samples = append(s.samples, sample)
}

// show marks an observation's planes as shown, and says whether one of them was not yet.
func (s *sampler) show(observation []float32) (news bool) {
	for at, value := range observation {
		if value == 0 {
			continue
		}
		if plane := at % len(s.shown); !s.shown[plane] {
			s.shown[plane], news = true, true
		}
	}
	return news
}
