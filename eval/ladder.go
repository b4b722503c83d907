package eval

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
)

// A ladder gives any game a scale of strength, from its rules alone. Its rungs are random, at 0 Elo,
// searches of rising effort, the game's own baselines, and perfect where that is cheap. Each rung is
// rated as any agent is, against those that cost less, and on a fixed seed. So a rung's rating is the
// same in every run, and the costly ones need be rated only when an agent climbs that high.
//
// Effort is counted in work, as budget.work is, and never in seconds, which would not repeat.

const (
	ladderSeed  = 0x1adde4
	perfectRung = "perfect"
	// The costliest rung takes dearestGame of work for a game.
	dearestGame = 0.4
	// An agent plays a rung of its own strength for rungWork, within these numbers of games a seat.
	rungWork, fewestPairs, mostPairs = 2.0, 12, 120
	// In all it plays as many games as against rungsMet such rungs.
	rungsMet = 3
	// A rung's own rating takes rungShare of that.
	rungShare = 0.6
	// A game costs leastGame whoever plays it.
	leastGame = 0.002
)

// Ladder rates the agents of one game. It serves one goroutine.
type Ladder struct {
	game *env.Game
	// rungs are in order of cost, and the first few are rated.
	rungs []*rung
	rated int
}

type rung struct {
	*policy.Agent
	// work is what one of its games costs.
	work, elo float64
	// par is, by seat, the rating at which an agent in that seat would score 50% against it.
	par [2]float64
}

func (r *rung) pairs() int { return min(max(int(rungWork/r.work/2), fewestPairs), mostPairs) }

// NewLadder picks a game's rungs, and plays no game yet.
func NewLadder(ctx context.Context, game *env.Game) (*Ladder, error) {
	// On a large board, perfect is slow even where a start is soon solved.
	_, tooLarge := solver.New(game, solver.DefaultMegabytes)
	solvable := tooLarge == nil
	if solvable {
		judge, err := judgeOf(ctx, game)
		if err != nil {
			return nil, err
		}
		solvable = judge.exact
	}
	var expected *policy.Agent
	if game.HasDice() {
		expected = solvedWithDice(ctx, game)
		solvable = expected != nil
	}
	l := &Ladder{game: game}
	for _, offer := range offers(game, solvable) {
		// A baseline may refuse a board.
		if agent, err := baselines.Named(offer.name, game); err == nil && offer.work <= dearestGame {
			if offer.name == perfectRung {
				agent = cmp.Or(expected, agent)
			}
			l.rungs = append(l.rungs, &rung{Agent: agent, work: leastGame + offer.work})
		}
	}
	slices.SortStableFunc(l.rungs, func(a, b *rung) int { return cmp.Compare(a.work, b.work) })
	return l, nil
}

// solvedWithDice returns perfect, unless it fails at a first move. Only a try can tell, and that takes seconds at worst.
func solvedWithDice(ctx context.Context, game *env.Game) *policy.Agent {
	agent, err := baselines.Named(perfectRung, game)
	turn := env.Turn{State: game.Start(env.Rand(0)), Rand: env.Rand(0)}.WithContext(ctx)
	if env.Roll(turn.State, turn.Rand, nil); err == nil {
		_, err = agent.NewPlayer().Move(turn)
	}
	if err != nil {
		return nil
	}
	return agent
}

// offer is a baseline, and a guess at the work of its moves in one game.
type offer struct {
	name string
	work float64
}

// The guesses were fitted to the built-in games, and are within a few times of the truth.
func offers(game *env.Game, solvable bool) []offer {
	const longestGame, ownBaseline, slowBaseline, perfect = 1000, 0.01, 0.3, 0.02
	length, choices := game.Gauge(longestGame)
	// Good players last longer than random ones.
	moves, branching := 0.75*float64(length), max(2, float64(choices))
	perPlayout := (4 + float64(length)/2) * (50e-9 + 4e-9*branching)
	if game.HasDice() {
		// The rolls are moves too.
		perPlayout *= 3
	}
	perLeaf := max(200e-9, 5e-9*float64(game.Rows*game.Cols))
	all, depths := []offer{{"random", 0}}, []int{2}
	_, evaluated := game.Start(env.Rand(0)).(env.Evaluated)
	if evaluated {
		depths = []int{1, 2, 3, 4, 5, 6, 8}
	}
	for _, depth := range depths {
		// Pruning spares alpha-beta about half its depth.
		leaves := math.Pow(branching, 0.45+0.55*float64(depth))
		if game.HasDice() {
			leaves = math.Pow(branching*float64(len(game.Rolls)), float64(depth))
		}
		all = append(all, offer{fmt.Sprint("alphabeta:depth=", depth), moves * leaves * perLeaf})
	}
	for _, playouts := range []int{10, 30, 100, 300, 1000, 3000, 10_000, 30_000} {
		// The costliest games are better spent on a search that has the game's evaluation.
		if work := moves * float64(playouts) * perPlayout; !evaluated || work <= dearestGame/4 {
			all = append(all, offer{fmt.Sprint("mcts:sims=", playouts), work})
		}
	}
	for _, baseline := range game.Definition().Baselines {
		if all = append(all, offer{baseline.Name, ownBaseline}); baseline.OnRequest {
			all[len(all)-1].work = slowBaseline
		}
	}
	if solvable {
		// Nothing that costs more can tell more.
		all = append(slices.DeleteFunc(all, func(o offer) bool { return o.work >= perfect }), offer{perfectRung, perfect})
	}
	return all
}

// reach is how many rungs can be rated for so much work, or all of them if that is 0.
func (l *Ladder) reach(work float64) int {
	spent := 0.0
	for i, r := range l.rungs {
		if spent += rungsMet * 2 * rungShare * float64(r.pairs()) * (r.work - leastGame); work > 0 && spent > work {
			return i
		}
	}
	return len(l.rungs)
}

// raise rates the rungs below a height that have no rating yet.
func (l *Ladder) raise(ctx context.Context, height, workers int) error {
	for ; l.rated < height; l.rated++ {
		r := l.rungs[l.rated]
		// Random plays itself, which shows what its seats are worth.
		below := max(1, l.rated)
		c := climb{ladder: l, agent: r.Agent, height: below, highest: below, pairs: func(*rung) float64 { return rungShare * float64(r.pairs()) }}
		if err := c.run(ctx, RateOptions{Seats: r.Seats(), Seed: ladderSeed, Workers: workers}); err != nil {
			return err
		}
		// Its two seats differ by what it shows in each against its peers.
		var shown [2]float64
		for _, seat := range r.Seats() {
			shown[seat.Other()] = performance(c.meetings([]env.Seat{seat}, func(peer *rung, _ env.Seat) float64 { return peer.elo }), 0)
		}
		if l.rated > 0 {
			r.elo = c.estimate(0)
		}
		if r.Name == perfectRung {
			// Luck, or a rung that sets better traps, must not put it second.
			r.elo = slices.MaxFunc(l.rungs[:l.rated+1], func(a, b *rung) int { return cmp.Compare(a.elo, b.elo) }).elo
		}
		if r.par = shown; len(r.Seats()) == 2 {
			r.par = [2]float64{r.elo + (shown[0]-shown[1])/2, r.elo - (shown[0]-shown[1])/2}
		}
	}
	return nil
}
