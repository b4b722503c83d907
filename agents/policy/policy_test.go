package policy_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/policy"
	_ "github.com/pounce/pounce/agents/pretrained/circlecat"
	_ "github.com/pounce/pounce/agents/pretrained/dots"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models/inference"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ExamplePretrained() {
	game, err := env.Make("circlecat:rows=5,cols=5,blocked=b2+d3+c4+c2")
	if err != nil {
		panic(err)
	}
	blocker, err := policy.Pretrained(game, policy.Options{Simulations: 64})
	if err != nil {
		panic(err)
	}
	turn, err := game.Replay(game.Start(env.Rand(1)), "b3", "b4")
	if err != nil {
		panic(err)
	}
	move, err := blocker.NewPlayer().Move(turn)
	fmt.Println(blocker.Name, "has a legal move:", slices.Contains(turn.State.Legal(nil), move), err)
	// Output: pretrained:sims=64 has a legal move: true <nil>
}

func untrained(text, encoder string, kind inference.Kind) *inference.Checkpoint {
	game := must(must(env.Make(text)).WithEncoder(encoder))
	network := must(inference.NewNetwork(learned.Architecture(game, inference.Architecture{Kind: kind, Head: inference.PolicyHead, Width: 8, Depth: 1}), env.Rand(1)))
	return &inference.Checkpoint{Game: text, Encoder: encoder, ObservationVersion: game.ObservationVersion, Discount: 1, Network: network}
}

func TestPretrainedPicksTheNearestSize(t *testing.T) {
	for text, want := range map[string]string{
		"dots:rows=2,cols=2": "dots", "dots:rows=4": "dots", "dots:rows=4,cols=4": "dots:rows=5,cols=5", "dots:rows=9,cols=7": "dots:rows=5,cols=5",
	} {
		game := must(env.Make(text))
		checkpoint := must(policy.Pretrained(game, policy.Options{})).Checkpoint
		own, wanted := must(env.Make(checkpoint.Game)), must(env.Make(want))
		if own.Rows != wanted.Rows || checkpoint.Network.Architecture.Actions != len(game.Moves) {
			t.Errorf("%s got the network of %s, with %d actions", text, checkpoint.Game, checkpoint.Network.Architecture.Actions)
		}
	}
}

func TestTheBlockerStillWinsOnALargerBoard(t *testing.T) {
	game := must(env.Make("circlecat:rows=13,cols=13"))
	blocker, wins := must(game.ParseSeat("blocker")), 0
	greedy := game.Definition().Baselines[slices.IndexFunc(game.Definition().Baselines, func(b env.Baseline) bool { return b.Name == "greedy" })]
	gym := env.NewSolo(game, blocker, greedy.New(game, nil), env.Settings{})
	player := must(policy.Pretrained(game, policy.Options{})).NewPlayer()
	for seed := range uint64(40) {
		step := must(gym.Reset(seed))
		for !step.Done() {
			step = must(gym.Step(must(player.Move(env.Turn{State: gym.State()}))))
		}
		if step.Reward > 0 {
			wins++
		}
	}
	if wins < 34 {
		t.Errorf("won %d of 40", wins)
	}
}

func TestMisfitsAreRefusedByName(t *testing.T) {
	stale, unknown := untrained("dots", "raw", inference.ResNet), untrained("dots", "raw", inference.ResNet)
	stale.ObservationVersion++
	unknown.Encoder = "future"
	for want, checkpoint := range map[string]*inference.Checkpoint{
		"mine was trained on dots (3x3) and cannot play dots:rows=4 (4x3), whose board has another size": untrained("dots", "", inference.MLP),
		"mine was trained on dots and reads positions in another way":                                    stale,
		`mine sees positions through the encoder "future"`:                                               unknown,
	} {
		if _, err := policy.New("mine", checkpoint, must(env.Make("dots:rows=4")), policy.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestACheckpointIsShownItsOwnEncoder(t *testing.T) {
	checkpoint := untrained("circlecat", "raw", inference.ResNet)
	trained := must(policy.New("raw", must(inference.Decode(must(checkpoint.Encode()))), nil, policy.Options{}))
	raw := must(must(env.Make("circlecat")).WithEncoder("raw"))
	state, observation := raw.Start(env.Rand(1)), make([]float32, raw.ObservationSize())
	raw.Observe(state, observation)
	_, want := inference.NewEvaluator(checkpoint.Network).Evaluate(observation)
	if _, got := trained.NewPlayer().(policy.Advisor).Advise(state); got != inference.Tanh(want[0]) {
		t.Errorf("the value is %v, want %v", got, inference.Tanh(want[0]))
	}
}

func TestSearchTakesItsSettingsFromTheCheckpoint(t *testing.T) {
	checkpoint := untrained("circlecat", "", inference.ResNet)
	for trained, want := range map[inference.Search]int{{}: 8, {RootMoves: 3, ValueRange: 1}: 3, {RootMoves: 20, ValueRange: 1}: 20} {
		checkpoint.Search = trained
		p := must(policy.New("p", checkpoint, nil, policy.Options{Simulations: 40}))
		player := p.NewPlayer()
		must(player.Move(env.Turn{State: p.Game.Start(env.Rand(1))}))
		if got := len(player.(search.Analyst).Candidates()); got != want {
			t.Errorf("with %+v it weighed %d moves, want %d", trained, got, want)
		}
	}
}

func TestTemperatureDrawsFromThePolicy(t *testing.T) {
	game := must(env.Make("dots:rows=2,cols=2"))
	turn := must(game.Replay(game.Start(nil), "a1-b1", "a2-b2"))
	turn.Rand = env.Rand(3)
	for _, temperature := range []float64{0.5, 1, 4} {
		player := must(policy.Pretrained(game, policy.Options{Temperature: temperature})).NewPlayer()
		probabilities, _ := player.(policy.Advisor).Advise(turn.State)
		const draws = 3000
		shares, sum := make([]float64, len(probabilities)), 0.0
		for range draws {
			shares[must(player.Move(turn))] += 1.0 / draws
		}
		for _, probability := range probabilities {
			sum += math.Pow(float64(probability), 1/temperature)
		}
		for action, probability := range probabilities {
			if want := math.Pow(float64(probability), 1/temperature) / sum; math.Abs(shares[action]-want) > 0.03 {
				t.Errorf("at %v, %s has a share of %.3f, want %.3f", temperature, game.Moves[action], shares[action], want)
			}
		}
	}
}

func TestAProvedWinIsPlayedAtAnyTemperature(t *testing.T) {
	game := must(env.Make("circlecat:rows=5,cols=5,blocks=0,cat=b3,first=cat"))
	player := must(policy.Pretrained(game, policy.Options{Simulations: 32, Temperature: 100})).NewPlayer()
	for seed := range uint64(30) {
		state := game.Start(env.Rand(0))
		state.Play(must(player.Move(env.Turn{State: state, Rand: env.Rand(seed)})))
		if state.Outcome() == env.Ongoing {
			t.Fatalf("the cat did not step off:\n%s", state)
		}
	}
}

func TestParseOptions(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "Temperature = .5, SIMS=08,time=100 ms": "sims=8,time=100ms,temperature=0.5",
		"time=100":        "time=100: must be a time with its unit, such as 100ms or 2s",
		"time=-1s":        "time=-1s: must be from 0 to 1h",
		"temperature=nan": "temperature=NaN: must be from 0 to 100",
		"sims=100001":     "sims=100001: must be a whole number from 0 to 100000",
	} {
		options, err := policy.ParseOptions(text)
		got := options.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
