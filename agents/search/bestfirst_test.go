package search_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/dots"
)

// blind knows only the rules.
type blind struct{ rated int }

func (*blind) Reset() {}

func (b *blind) Rate(state env.State, legal []env.Action) (ratings []search.Rating) {
	for _, action := range legal {
		after := state.Clone()
		after.Play(action)
		ratings = append(ratings, search.Rating{Value: after.Outcome().Reward(state.ToMove()), Final: after.Outcome() != env.Ongoing})
	}
	b.rated += len(legal)
	return ratings
}

func minimax(state env.State, seat env.Seat) float32 {
	var values []float32
	for _, action := range state.Legal(nil) {
		after := state.Clone()
		after.Play(action)
		values = append(values, minimax(after, seat))
	}
	switch {
	case values == nil:
		return state.Outcome().Reward(seat)
	case state.ToMove() == seat:
		return slices.Max(values)
	}
	return slices.Min(values)
}

func made(t *testing.T, spec string) *env.Game {
	t.Helper()
	game, err := env.Make(spec)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestBestFirstProvesTheResultOfASmallGame(t *testing.T) {
	for spec, opening := range map[string]int{"dots:rows=2,cols=2": 6, "catsmouse:size=4": 1} {
		game, searcher := made(t, spec), search.NewBestFirst(&blind{}, 1_000_000, 0)
		for seed := range uint64(30) {
			rng := env.Rand(seed)
			state := game.Start(rng)
			for range opening {
				legal := state.Legal(nil)
				state.Play(legal[rng.IntN(len(legal))])
			}
			if len(state.Legal(nil)) < 2 {
				continue
			}
			found, err := searcher.SearchContext(t.Context(), state, nil)
			after, want, top := state.Clone(), minimax(state, state.ToMove()), searcher.Candidates()[0]
			after.Play(found.Action)
			if err != nil || minimax(after, state.ToMove()) != want || !top.Proved || top.Line[0] != found.Action || math.Abs(float64(top.Value-want)) > 0.001 {
				t.Fatalf("%+v (%v), want a proof of %v, in\n%s", top, err, want, state)
			}
		}
	}
}

func TestBestFirstKeepsToItsBudgetAndStopsWhenAsked(t *testing.T) {
	game, rater := made(t, "dots:rows=5,cols=5"), &blind{}
	start := game.Start(env.Rand(1))
	if _, err := search.NewBestFirst(rater, 1000, 0).SearchContext(t.Context(), start, nil); err != nil || rater.rated < 1000 || rater.rated >= 1000+len(game.Moves) {
		t.Errorf("it rated %d positions (%v)", rater.rated, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := search.NewBestFirst(rater, 1<<30, 0).SearchContext(ctx, start, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
