package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// Sweep plays two agents against each other at every point of a grid of game options.
type Sweep struct {
	// Game is the spec whose options are varied.
	Game string
	// Vary needs at least one variation. Curves run along the first.
	Vary            []Variation
	Agent, Opponent policy.Maker
	// Seat is the Agent's. Empty means each that the two can fill.
	Seat string
	// Options gives the games, seed, openings and workers of a point's matches. So that points
	// compare, all take the fewest openings that any is given.
	Options func(*env.Game) Options
	// Progress, if set, is called after each game, one call at a time.
	Progress func(played, total int)
}

// Curve is the agent's score in one seat along the first variation.
type Curve struct {
	Seat string `json:"seat"`
	// Fixed holds the values of the other variations.
	Fixed     []string     `json:"fixed"`
	Points    []SweepPoint `json:"points"`
	Crossings []Crossing   `json:"crossings"`
}

// Label tells the curve from the others of a sweep with those variations, as in "cat, rows=5".
func (c Curve) Label(vary []Variation) string {
	label := c.Seat
	for i, value := range c.Fixed {
		label += ", " + vary[i+1].Key + "=" + value
	}
	return label
}

// SweepPoint is one match of a sweep.
type SweepPoint struct {
	// Value is that of the first variation, and Game the whole spec.
	Value    string `json:"value"`
	Game     string `json:"game"`
	Openings int    `json:"openings"`
	Result
}

// Crossing is a step of a curve from one side of 50% to the other.
type Crossing struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Rising bool   `json:"rising"`
	// Clear says that the intervals at both ends leave out 50%.
	Clear bool `json:"clear"`
}

// Run checks every point, and only then plays. The curves are in order of seat, then of the grid.
func (s Sweep) Run(ctx context.Context) ([]Curve, error) {
	plan, err := s.plan(ctx)
	if err != nil {
		return nil, err
	}
	var bySeat [2][]Curve
	counted := counter(s.Progress, plan.games)
	for _, at := range plan.points {
		// The agents are made again, so that only one point's solvers and caches are held at a time.
		matches, err := s.matches(at.Spec)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			match.Openings = plan.openings
			result, err := match.play(ctx, counted)
			if err != nil {
				return nil, fmt.Errorf("at %s: %w", s.label(at.Values), err)
			}
			point := SweepPoint{Value: at.Values[0], Game: match.Agent.Game.Spec(), Openings: match.Openings, Result: result}
			bySeat[match.Seat] = extend(bySeat[match.Seat], at.Values[1:], point)
		}
	}
	curves := slices.Concat(bySeat[:]...)
	for i := range curves {
		curves[i].Crossings = crossings(curves[i].Points)
	}
	return curves, nil
}

type sweepPlan struct {
	points          []GridPoint
	games, openings int
}

func (s Sweep) plan(ctx context.Context) (plan sweepPlan, err error) {
	plan.openings = maxOpenings
	if len(s.Vary) == 0 {
		return plan, spec.Errorf("%w, such as blocks=0-20", ErrNothingVaries)
	}
	plan.points, err = Grid(s.Game, s.Vary)
	if err != nil {
		return plan, err
	}
	for _, at := range plan.points {
		if err := ctx.Err(); err != nil {
			return plan, err
		}
		matches, err := s.matches(at.Spec)
		if err != nil {
			return plan, fmt.Errorf("at %s: %w", s.label(at.Values), err)
		}
		for _, match := range matches {
			if err := match.check(); err != nil {
				return plan, err
			}
			plan.games, plan.openings = plan.games+match.Games, min(plan.openings, match.Openings)
		}
	}
	return plan, nil
}

func (s Sweep) label(values []string) string {
	pairs := make([]string, len(values))
	for i, value := range values {
		pairs[i] = fmt.Sprintf("%.60s=%.60s", s.Vary[i].Key, value)
	}
	return strings.Join(pairs, ", ")
}

func (s Sweep) matches(gameSpec string) (matches []Match, err error) {
	game, err := env.Make(gameSpec)
	if err != nil {
		return nil, err
	}
	agent, err := s.Agent(game)
	if err != nil {
		return nil, err
	}
	opponent, err := s.Opponent(game)
	if err != nil {
		return nil, err
	}
	options := s.Options(game)
	if s.Seat != "" {
		seat, err := game.ParseSeat(s.Seat)
		return []Match{options.match(agent, opponent, seat)}, err
	}
	for _, seat := range agent.Seats() {
		if slices.Contains(opponent.Seats(), seat.Other()) {
			matches = append(matches, options.match(agent, opponent, seat))
		}
	}
	if matches == nil {
		seat := agent.Seats()[0]
		return nil, spec.Errorf("%s and %s both play only %s: choose one that plays %s",
			agent.Name, opponent.Name, game.Seats[seat], game.Seats[seat.Other()])
	}
	return matches, nil
}

// extend adds a point to the last curve, or begins another.
func extend(curves []Curve, fixed []string, point SweepPoint) []Curve {
	if len(curves) == 0 || !slices.Equal(curves[len(curves)-1].Fixed, fixed) {
		curves = append(curves, Curve{Seat: point.Seat, Fixed: fixed})
	}
	last := &curves[len(curves)-1]
	last.Points = append(last.Points, point)
	return curves
}

// crossings steps over scores of exactly 50%, which lie on neither side.
func crossings(points []SweepPoint) []Crossing {
	const even = 0.5
	sided := slices.DeleteFunc(slices.Clone(points), func(p SweepPoint) bool { return p.Score == even })
	isClear := func(p SweepPoint) bool { return p.Low > even || p.High < even }
	found := []Crossing{}
	for i := 1; i < len(sided); i++ {
		if from, to := sided[i-1], sided[i]; from.Score > even != (to.Score > even) {
			found = append(found, Crossing{From: from.Value, To: to.Value, Rising: to.Score > even, Clear: isClear(from) && isClear(to)})
		}
	}
	return found
}

// ErrNothingVaries is wrapped by the refusal of a sweep with no axis.
var ErrNothingVaries = errors.New("a sweep needs an option to vary")
