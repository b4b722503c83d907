package alphazero

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// played is one game of an untrained network.
type played struct {
	kit     neural.Kit
	game    *env.Game
	network *models.Network
	neural.Sample
}

func playOne(settings ...string) played {
	config := must(configs.Load("quickstart", append([]string{"selfplay.random_openings=0", "workers=1", "network.depth=1"}, settings...)...))
	kit := must(learner.New(must(learner.NewSetup(config, "")))).(*alphaZero).Kit
	p := played{kit: kit, game: kit.Game, network: kit.Pool.Playing}
	copy(p.network.Parameters, must(inference.NewNetwork(p.network.Architecture, env.Rand(1))).Parameters)
	kit.Pool.PlayingHandicap = 0
	p.Episode = p.games(1)[0]
	p.Start = p.Episode.Start(p.game)
	return p
}

func (p played) games(count int) []*selfplay.Episode {
	episodes, _, err := p.kit.Pool.Play(context.Background(), learner.Generation{Games: count})
	return must(episodes, err)
}

func (p played) at(ply int) env.State {
	state := p.Start.Clone()
	for _, move := range p.Episode.Moves[:ply] {
		p.Episode.Play(state, move)
	}
	return state
}

func TestResultKeepsItsSignWhenASeatMovesTwice(t *testing.T) {
	p := playOne("game=dots", "selfplay.discount=1", "search.lambda=1", "search.solve=0")
	for _, target := range p.Episode.Targets {
		if want := p.Episode.Outcome.Reward(p.at(target.Ply).ToMove()); math.Abs(float64(target.Value-want)) > 1e-5 {
			t.Errorf("ply %d: target %v, want %v", target.Ply, target.Value, want)
		}
	}
}

func TestTruncatedGameEndsInTheNetworksValue(t *testing.T) {
	p := playOne("game=dara", "selfplay.max_moves=4", "selfplay.discount=1", "search.lambda=1")
	last := p.at(4)
	legal := last.Legal(nil)
	want := learned.NewInt8Network(p.game, p.network).Evaluate(last, legal, make([]float32, len(legal)))
	if got := p.Episode.Targets[0].Value; p.Episode.Outcome != env.Ongoing || want == 0 || math.Abs(float64(got-want)) > 1e-5 {
		t.Errorf("outcome %v and target %v, want no outcome and %v", p.Episode.Outcome, got, want)
	}
}

func TestSymmetryMovesBoardMaskAndPolicyTogether(t *testing.T) {
	for _, spec := range []string{"circlecat", "dara:rows=5,cols=5", "dots"} {
		p := playOne("game="+spec, "search.solve=0", "search.reduced=0")
		teach := func(target, symmetry int) models.Example {
			example := models.Example{Observation: make([]float32, p.game.ObservationSize())}
			p.Index, p.Symmetry = target, symmetry
			fillExample(neural.NewShard(p.game, nil, nil), &p.Sample, &example)
			return example
		}
		for target := range p.Episode.Targets {
			plain, state := teach(target, 0), p.at(target).(env.Keyed)
			for symmetry := 1; symmetry <= len(p.game.Symmetries); symmetry++ {
				turned, image := teach(target, symmetry), state.Clone().(env.Keyed)
				image.SetKey(state.Key(nil, symmetry))
				observation := make([]float32, p.game.ObservationSize())
				image.Observe(observation)
				if !slices.Equal(turned.Observation, observation) || len(turned.Actions) != len(image.Legal(nil)) {
					t.Fatalf("%s, ply %d, symmetry %d: not the image of the position", spec, target, symmetry)
				}
				for i, action := range plain.Actions {
					moved := p.game.Image(env.Action(action), symmetry)
					at := slices.Index(turned.Actions, int(moved))
					if at < 0 || turned.Policy[at] != plain.Policy[i] || !slices.Contains(image.Legal(nil), moved) {
						t.Fatalf("%s, ply %d, symmetry %d: action %d lost its probability", spec, target, symmetry, action)
					}
				}
			}
		}
	}
}

func TestOneSidedOpeningTeachesOnlyTheOtherSeat(t *testing.T) {
	p := playOne("search.solve=0", "game=dots", "selfplay.random_openings=1", "selfplay.one_sided=1", "selfplay.opening_moves=1000")
	targets, seat := p.Episode.Targets, p.at(p.Episode.Targets[0].Ply).ToMove()
	for i, target := range targets[:len(targets)-1] {
		if p.at(target.Ply).ToMove() != seat || target.Explored != (targets[i+1].Ply > target.Ply+1) {
			t.Errorf("target %d is %+v, and the next is at ply %d", i, target, targets[i+1].Ply)
		}
	}
}
