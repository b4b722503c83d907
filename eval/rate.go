package eval

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

// Placing is an agent's place on its game's [Ladder], in Elo points over random.
type Placing struct {
	// Low and High bound Elo at 95%. Above the ladder, only Low is known.
	Elo  *float64 `json:"elo"`
	Low  float64  `json:"low"`
	High *float64 `json:"high"`
	// Verdict names the strongest rung that it beats and the weakest that it loses to.
	Verdict string `json:"verdict"`
	// Rungs are those that it played, the weakest first.
	Rungs []RungResult `json:"rungs"`
}

// RungResult is over both seats, where the agent and the rung can both change places.
type RungResult struct {
	Result
	Elo float64 `json:"elo"`
}

// String gives the rating and its interval.
func (p Placing) String() string {
	if p.Elo == nil || p.High == nil {
		return fmt.Sprintf("at least %.0f Elo", p.Low)
	}
	return fmt.Sprintf("%.0f Elo (%.0f to %.0f)", *p.Elo, p.Low, *p.High)
}

// RateOptions may all be left out.
type RateOptions struct {
	// Seats limits the agent to these.
	Seats   []env.Seat
	Seed    uint64
	Workers int
	// Games, if set, is the number in each seat against a rung of the agent's own strength. Others get fewer.
	Games int
	// Work, if set, bounds that of the agent's games, and LadderWork that of rating the rungs.
	Work, LadderWork float64
	// Known are results that the agent has already, with no openings. They count where the ladder's games would be alike.
	Known []Result
	// Patience, if set, ends the games once the agent has thought for so long in all.
	Patience time.Duration
	// Progress, if set, is told now and then how far it has come.
	Progress func(fraction float64, rung string)
}

// Rate plays an agent against the rungs that can tell something about it.
func (l *Ladder) Rate(ctx context.Context, agent *policy.Agent, options RateOptions) (Placing, error) {
	if len(options.Seats) == 0 {
		options.Seats = agent.Seats()
	}
	c := climb{ladder: l, agent: agent, height: 1, highest: l.reach(options.LadderWork), pairs: func(r *rung) float64 {
		return cmp.Or(float64(options.Games), min(float64(r.pairs()), cmp.Or(options.Work, math.Inf(1))/(rungsMet*2*r.work)))
	}}
	if err := cmp.Or(arena.CheckGames(cmp.Or(options.Games, 1)), l.raise(ctx, 1, options.Workers)); err != nil {
		return Placing{}, err
	}
	if err := c.run(ctx, options); err != nil {
		return Placing{}, err
	}
	return c.placing(), nil
}

// climb is one agent's games on a ladder. It may meet the rungs below height, which grows to highest.
type climb struct {
	ladder          *Ladder
	agent           *policy.Agent
	height, highest int
	// pairs is how many games a rung gets in each seat, if it is the agent's equal.
	pairs func(*rung) float64

	seats []env.Seat
	// results is by the agent's seat.
	results map[*rung]*[2]Result
}

// run plays in stages, so that most games go to the rungs that a few games have shown to be near.
func (c *climb) run(ctx context.Context, o RateOptions) error {
	// A rung gets its games in parts, between which the estimate may move.
	const parts, leastPart, headroom = 8, 16, 100
	c.seats, c.results = o.Seats, map[*rung]*[2]Result{}
	most := max(2, int(math.Ceil(c.pairs(c.ladder.rungs[0]))))
	options := Options{Games: most, Seed: o.Seed, Workers: o.Workers}.WithFairOpenings(c.ladder.game)
	match, err := options.match(c.agent, c.ladder.rungs[0].Agent, o.Seats[0]).prepared(ctx)
	if err != nil {
		return err
	}
	for _, known := range o.Known {
		at := slices.IndexFunc(c.ladder.rungs, func(r *rung) bool { return r.Name == known.Opponent })
		// Against random, the lowest rung, an opening makes no difference.
		if at == 0 || at > 0 && match.Openings == 0 {
			r := c.ladder.rungs[at]
			c.results[r] = cmp.Or(c.results[r], new([2]Result))
			c.results[r][slices.Index(c.ladder.game.Seats[:], known.Seat)] = known
		}
	}
	var thought time.Duration
	match.Record = func(game Game) { thought += game.Clock.Time }
	for _, stage := range []float64{0, 0.15, 0.5, 1} {
		for o.Patience == 0 || thought < o.Patience {
			if len(c.results) > 0 && c.height < c.highest && c.estimate(0)+headroom > c.top() {
				if c.height++; o.Progress != nil {
					o.Progress(0.9*stage, c.ladder.rungs[c.height-1].Name)
				}
				if err := c.ladder.raise(ctx, c.height, o.Workers); err != nil {
					return err
				}
				continue
			}
			r, owed := c.mostOwed(stage)
			if owed < 1 {
				break
			}
			if o.Progress != nil {
				o.Progress(0.9*stage, r.Name)
			}
			match.Opponent, match.Games = r.Agent, min(owed, max(leastPart, most/parts))
			if err := c.play(ctx, match, r); err != nil {
				return err
			}
		}
	}
	return nil
}

// play goes on from the games that the rung has had, in each seat.
func (c *climb) play(ctx context.Context, match Match, r *rung) error {
	match.first = c.played(r)
	c.results[r] = cmp.Or(c.results[r], new([2]Result))
	for _, match.Seat = range c.seatsAgainst(r) {
		result, err := match.Play(ctx)
		if err != nil {
			return err
		}
		c.results[r][match.Seat] = c.results[r][match.Seat].plus(result)
	}
	return nil
}

func (c *climb) played(r *rung) int {
	if results := c.results[r]; results != nil {
		return max(results[0].Games, results[1].Games)
	}
	return 0
}

func (c *climb) seatsAgainst(r *rung) []env.Seat {
	return slices.DeleteFunc(slices.Clone(c.seats), func(seat env.Seat) bool { return !slices.Contains(r.Seats(), seat.Other()) })
}

// par is the rating at which the agent would score 50% against a rung. It is -Inf if they cannot meet.
func (c *climb) par(r *rung) (par float64) {
	seats := c.seatsAgainst(r)
	if len(seats) == 0 {
		return math.Inf(-1)
	}
	for _, seat := range seats {
		par += r.par[seat] / float64(len(seats))
	}
	return par
}

// top is the rating of the strongest rung so far that the agent can meet.
func (c *climb) top() (top float64) {
	for _, r := range c.ladder.rungs[:c.height] {
		if len(c.seatsAgainst(r)) > 0 {
			top = max(top, r.elo)
		}
	}
	return top
}

// mostOwed returns the rung that is furthest short of its games at a stage. Its share of them is what
// one of its games would tell, beside one against the nearest rung.
func (c *climb) mostOwed(stage float64) (neediest *rung, owed int) {
	elo, rungs := c.top(), c.ladder.rungs[:c.height]
	if len(c.results) > 0 {
		elo = c.estimate(0)
	}
	information := make([]float64, len(rungs))
	for i, r := range rungs {
		p := expectedScore(elo - c.par(r))
		information[i] = p * (1 - p)
	}
	// Where luck puts many rungs near, they share the games of three.
	whole := max(slices.Max(information), floats.Sum(information)/rungsMet)
	for i, r := range rungs {
		due := int(math.Round(max(2, stage*c.pairs(r)) * information[i] / whole))
		if short := due - c.played(r); short > owed {
			neediest, owed = r, short
		}
	}
	return neediest, owed
}

func expectedScore(lead float64) float64 { return 1 / (1 + math.Exp(-lead/eloPerLogit)) }

// outing is the games against one opponent, with the rating that would score 50% there.
type outing struct {
	arena.Sample
	par float64
}

func (c *climb) meetings(seats []env.Seat, par func(*rung, env.Seat) float64) (all []outing) {
	for _, r := range c.ladder.rungs[:c.height] {
		for _, seat := range seats {
			if results := c.results[r]; results != nil && results[seat].Games > 0 {
				all = append(all, outing{results[seat].sample(), par(r, seat)})
			}
		}
	}
	return all
}

// estimate is the agent's rating if it had scored so many standard errors more.
func (c *climb) estimate(errors float64) float64 {
	return performance(c.meetings(c.seats, func(r *rung, seat env.Seat) float64 { return r.par[seat] }), errors)
}

// performance returns the rating that would be expected to win as many points, and so many standard errors
// more. With none, that is the likeliest. Half a point is held back from a clean sweep, which keeps it finite.
func performance(outings []outing, errors float64) float64 {
	// The variance is padded as in [arena.Sample.Interval].
	games, points, variance := 0.0, 0.0, arena.Z95*arena.Z95/4
	for _, o := range outings {
		games, points, variance = games+o.Size, points+o.Size*o.Score, variance+o.Size*o.Variance()
	}
	held := 0.5 / (1 + errors*errors)
	points = min(max(points+errors*math.Sqrt(variance), held), games-held)
	const farthest, halvings = 20_000.0, 30
	elo := 0.0
	for i := range halvings {
		expected := 0.0
		for _, o := range outings {
			expected += o.Size * expectedScore(elo-o.par)
		}
		elo += math.Copysign(math.Ldexp(farthest, -i-1), points-expected)
	}
	return elo
}

func (c *climb) placing() Placing {
	whole := func(elo float64) float64 { return float64(int(math.Round(elo))) }
	p := Placing{Low: whole(c.estimate(-arena.Z95)), Rungs: []RungResult{}}
	for _, r := range c.ladder.rungs[:c.height] {
		if results := c.results[r]; results != nil {
			bySeat := slices.DeleteFunc(slices.Clone(results[:]), func(r Result) bool { return r.Games == 0 })
			p.Rungs = append(p.Rungs, RungResult{append(Paired(bySeat), bySeat...)[0], whole(r.elo)})
		}
	}
	slices.SortStableFunc(p.Rungs, func(a, b RungResult) int { return cmp.Compare(a.Elo, b.Elo) })
	p.Verdict = verdict(p.Rungs)
	// Short of the ladder's true top, the losses to the highest rung that there was time for still give a figure.
	const nearlyAll = 0.95
	strongest := p.Rungs[len(p.Rungs)-1]
	if p.Low <= c.top() || strongest.Low <= 0.5 || c.height < len(c.ladder.rungs) && strongest.Score < nearlyAll {
		p.Elo, p.High = new(whole(c.estimate(0))), new(whole(c.estimate(arena.Z95)))
	}
	return p
}

// verdict claims only what a rung's own interval shows.
func verdict(rungs []RungResult) string {
	var beats, even, loses *RungResult
	for i := range rungs {
		switch r := &rungs[i]; {
		case r.Low > 0.5:
			beats, even = r, nil
		case r.High < 0.5:
			loses = cmp.Or(loses, r)
		case loses != nil:
		case even != nil && even.Opponent == perfectRung:
		case even == nil || r.Opponent == perfectRung || r.High-r.Low+math.Abs(r.Score-0.5) <= even.High-even.Low+math.Abs(even.Score-0.5):
			even = r
		}
	}
	var parts []string
	for i, r := range []*RungResult{beats, even, loses} {
		if r != nil && (r != even || beats == nil || loses == nil) {
			parts = append(parts, [...]string{"beats ", "cannot be told from ", "loses to "}[i]+r.Opponent)
		}
	}
	return strings.Join(parts, ", ")
}
