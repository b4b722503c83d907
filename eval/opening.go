package eval

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

// Two players with no randomness would repeat one game from a fixed start, so a few random moves open
// each. But those moves may decide the game, and a player would then be blamed for what it did not
// choose. A fair opening is one after which the judge finds the result as it was at the start. Openings
// that still repeat each other go on, by different fair moves, until no game is another's copy.

// mostOpenings bounds the work of judging. A longer match goes round them again.
const mostOpenings = 100_000

// WithFairOpenings returns the options with the openings that every command uses unless told otherwise.
func (o Options) WithFairOpenings(game *env.Game) Options {
	o.Openings, o.Fair = openingLength(game), true
	return o
}

// openingLength is the least even number of random moves that makes 95% of 400 games differ, but no more
// than half a random game. It is 0 for a game that starts at random, or has dice.
func openingLength(game *env.Game) int {
	if game.RandomStart || game.HasDice() {
		return 0
	}
	const samples, enough, longest = 400, 380, 40
	start, rng := game.Start(env.Rand(0)), env.Rand(0)
	lines, total := make([][]env.Action, samples), 0
	for i := range lines {
		lines[i] = playOpening(start.Clone(), longest, rng)
		total += len(lines[i]) + 1
	}
	for length := 0; ; length += 2 {
		distinct := map[uint64]struct{}{}
		for _, line := range lines {
			distinct[fingerprint("", line[:min(length, len(line))])] = struct{}{}
		}
		if len(distinct) >= enough || 2*(length+2)*samples > total {
			return length
		}
	}
}

// openings returns the moves that open each game of the match.
func (m Match) openings(ctx context.Context) (func(index int) []env.Action, error) {
	game := m.Agent.Game
	stream := func(index int) *rand.Rand {
		return env.Rand(env.Seed(env.Seed(m.Seed, uint64(index)), arena.OpeningStream))
	}
	if !m.Fair || m.Openings == 0 || game.RandomStart || game.HasDice() {
		return func(index int) []env.Action {
			return playOpening(arena.DrawStart(game, m.Seed, index), m.Openings, stream(index))
		}, nil
	}
	judge, err := judgeOf(ctx, game)
	if err != nil {
		return nil, err
	}
	var lines [][]env.Action
	for line, err := range arena.InOrder(ctx, min(m.Games, mostOpenings), m.Workers, func(ctx context.Context, _, index int) ([]env.Action, error) {
		return judge.fairOpening(ctx, m.Openings, stream(index)), nil
	}) {
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	// A quarter of a game, at least, is left to the players.
	length, _ := game.Gauge(arena.MaxMoves)
	for range (3*length+3)/4 - m.Openings {
		repeats := repeated(lines)
		for _, err := range arena.InOrder(ctx, len(repeats), m.Workers, func(ctx context.Context, _, i int) (bool, error) {
			judge.branch(ctx, lines, repeats[i], stream(repeats[i][0]))
			return true, nil
		}) {
			if err != nil {
				return nil, err
			}
		}
	}
	return func(index int) []env.Action { return slices.Clone(lines[index%len(lines)]) }, nil
}

// fairOpening settles for a shorter one where few are fair.
func (j *judge) fairOpening(ctx context.Context, length int, rng *rand.Rand) []env.Action {
	const tries = 30
	for ; length > 0; length-- {
		for range tries {
			state := j.start.Clone()
			if line := playOpening(state, length, rng); j.isFair(ctx, line, state) {
				return line
			}
		}
	}
	return nil
}

// repeated groups the indexes of the lines that are not alone of their kind.
func repeated(lines [][]env.Action) (groups [][]int) {
	group := map[uint64]int{}
	for i, line := range lines {
		key := fingerprint("", line)
		if _, met := group[key]; !met {
			group[key], groups = len(groups), append(groups, nil)
		}
		groups[group[key]] = append(groups[group[key]], i)
	}
	return slices.DeleteFunc(groups, func(indexes []int) bool { return len(indexes) == 1 })
}

// branch adds a fair move to each of some equal lines: as many different ones as there are.
func (j *judge) branch(ctx context.Context, lines [][]env.Action, equal []int, rng *rand.Rand) {
	line, state := slices.Clip(lines[equal[0]]), j.start.Clone()
	for _, action := range line {
		state.Play(action)
	}
	var longer [][]env.Action
	legal, next := state.Legal(nil), state.Clone()
	for _, i := range rng.Perm(len(legal)) {
		next.CopyFrom(state)
		next.Play(legal[i])
		if len(longer) < len(equal) && next.Outcome() == env.Ongoing && j.isFair(ctx, append(line, legal[i]), next) {
			longer = append(longer, append(line, legal[i]))
		}
	}
	for i := 0; i < len(equal) && longer != nil; i++ {
		lines[equal[i]] = longer[i%len(longer)]
	}
}

// playOpening plays random moves that leave the game unfinished, and stops short if there are none.
func playOpening(state env.State, length int, rng *rand.Rand) (moves []env.Action) {
	if length == 0 {
		return nil
	}
	next := state.Clone()
	finishes := func(action env.Action) bool {
		next.CopyFrom(state)
		next.Play(action)
		return next.Outcome() != env.Ongoing
	}
	for range length {
		moves = env.Roll(state, rng, moves)
		legal, pick := state.Legal(nil), -1
		for pick < 0 && len(legal) > 0 {
			if pick = rng.IntN(len(legal)); finishes(legal[pick]) {
				legal, pick = slices.Delete(legal, pick, pick+1), -1
			}
		}
		if pick < 0 {
			break
		}
		moves = append(moves, legal[pick])
		state.Play(legal[pick])
	}
	return moves
}
