package analysis

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/internal/arena"
)

// WinMap solves many starts of each of several games.
type WinMap struct {
	// Games are specs, such as the points of a grid of options.
	Games []string
	// Starts is how many are drawn at each point. They are those of a match with the same Seed.
	Starts int
	Seed   uint64
	// Time and Megabytes are the most for one start, on one core.
	Time      time.Duration
	Megabytes int
	Workers   int
	// Progress, if set, is told how many starts are done.
	Progress func(done, total int)
}

// MapPoint counts the starts of one game by who wins them under perfect play.
type MapPoint struct {
	Game string `json:"game"`
	// Refused says why the spec gives no game that can be solved. It then has no starts.
	Refused string `json:"refused,omitempty"`
	Starts  int    `json:"starts"`
	// Wins is by the name of a seat, or "draw". Unknown counts the starts that met a limit.
	Wins    map[string]int `json:"wins"`
	Unknown int            `json:"unknown"`
	// Low and High bound, at 95%, the share of all such starts that Seat wins, whoever wins the unknown ones.
	Seat string  `json:"seat"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`

	game *env.Game
}

// Run returns a point for each game. One that cannot be solved is marked, unless none can.
func (m WinMap) Run(ctx context.Context) ([]MapPoint, error) {
	if m.Starts < 1 || m.Starts > maxAuditStarts {
		return nil, spec.Errorf("starts is %d: must be from 1 to %d", m.Starts, maxAuditStarts)
	}
	if m.Time <= 0 {
		return nil, spec.Errorf("time is %s: must be more than 0, such as 30s or 5m", m.Time)
	}
	points, total, err := m.points()
	if err := cmp.Or(err, arena.CheckWorkers(m.Workers)); err != nil {
		return nil, err
	}
	done := 0
	for i := range points {
		point := &points[i]
		solve := func(ctx context.Context, _, index int) (env.Outcome, error) { return m.solve(ctx, point.game, index) }
		for outcome, err := range arena.InOrder(ctx, point.Starts, m.Workers, solve) {
			switch {
			case err != nil:
				return nil, err
			case outcome == env.Ongoing:
				point.Unknown++
			default:
				point.Wins[point.game.OutcomeName(outcome)]++
			}
			done++
			if m.Progress != nil {
				m.Progress(done, total)
			}
		}
		point.bound()
	}
	return points, nil
}

func (m WinMap) points() (points []MapPoint, starts int, err error) {
	var refusal error
	for _, gameSpec := range m.Games {
		point := MapPoint{Game: gameSpec, Wins: map[string]int{}}
		point.game, err = env.Make(point.Game)
		if err == nil {
			_, err = solver.NewOracle(point.game, m.Megabytes, nil)
		}
		if err != nil {
			point.Refused, refusal = err.Error(), cmp.Or(refusal, err)
		} else {
			point.Game, point.Seat, point.Starts = point.game.Spec(), point.game.Seats[0], 1
			point.Wins = map[string]int{point.game.Seats[0]: 0, point.game.Seats[1]: 0}
			if point.game.RandomStart {
				point.Starts = m.Starts
			}
		}
		points, starts = append(points, point), starts+point.Starts
	}
	if starts == 0 {
		return nil, 0, refusal
	}
	return points, starts, nil
}

// solve returns Ongoing for a start that meets a limit.
func (m WinMap) solve(ctx context.Context, game *env.Game, index int) (env.Outcome, error) {
	prover, err := newProver(game, m.Megabytes)
	if err != nil {
		return env.Ongoing, err
	}
	timed, cancel := context.WithTimeout(ctx, m.Time)
	defer cancel()
	answer, _, err := solver.Attempt(timed, game, prover, arena.DrawStart(game, m.Seed, index), env.Question{OutcomeOnly: true})
	if errors.Is(err, context.DeadlineExceeded) {
		return env.Ongoing, ctx.Err()
	}
	return answer.Outcome, err
}

func (p *MapPoint) bound() {
	if p.Starts == 0 {
		return
	}
	size := float64(p.Starts)
	p.Low, p.High = float64(p.Wins[p.Seat])/size, float64(p.Wins[p.Seat]+p.Unknown)/size
	if p.game.RandomStart {
		p.Low, _ = arena.Sample{Size: size, Score: p.Low}.Interval()
		_, p.High = arena.Sample{Size: size, Score: p.High}.Interval()
	}
}
