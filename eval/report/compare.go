package report

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/internal/seeds"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/store"
)

// maxPoints bounds the table of points by seed and start, at 8 bytes each.
const maxPoints = 50_000_000

// Comparison is the result of [Compare].
type Comparison struct {
	Game string `json:"game"`
	// Games is the number that each run played against each opponent in each seat.
	Games    int    `json:"games"`
	Seed     uint64 `json:"seed"`
	Openings int    `json:"openings"`
	Fair     bool   `json:"fair_openings"`
	Arms     []Arm  `json:"arms"`
	// Pairs has every two arms, the one with the higher score first.
	Pairs []Pair `json:"pairs"`
	// Settings are those that differ, with a value for each arm.
	Settings []Setting `json:"settings"`
}

// Arm is a run or an experiment.
type Arm struct {
	Name  string `json:"name"`
	Dir   string `json:"dir"`
	Seeds int    `json:"seeds"`
	// Score is the mean over seeds, seats and opponents. Low and High bound it at 95%, and are 0 and 1 with one seed.
	Score float64 `json:"score"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Results give the same for each seat and opponent.
	Results []eval.Result `json:"results"`
	Runs    []ScoredRun   `json:"runs"`

	points seeds.Sample
}

// ScoredRun is one seed of an arm.
type ScoredRun struct {
	Dir  string `json:"dir"`
	Seed uint64 `json:"seed"`
	// Games is the training that it has had.
	Games    int           `json:"games"`
	Finished bool          `json:"finished"`
	Score    float64       `json:"score"`
	Results  []eval.Result `json:"results"`
}

// ReadArms reads the arms, and refuses those that cannot be played or compared. The game is theirs, unless a spec is given.
func ReadArms(ctx context.Context, gameSpec string, dirs ...string) ([]Run, *env.Game, error) {
	for _, dir := range dirs {
		if store.Dir(dir).IsStudy() {
			return nil, nil, spec.Errorf("%s is a study: train its %s on several seeds, and compare that", dir, store.BestConfigFile)
		}
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return nil, nil, spec.Errorf("%s is a file: give the directory of a run or an experiment", dir)
		}
	}
	arms, err := Read(ctx, dirs...)
	if err != nil {
		return nil, nil, err
	}
	if len(arms) == 0 {
		return nil, nil, spec.Errorf("there is nothing to compare: give the directory of a run or an experiment")
	}
	first, _ := spec.Split(arms[0].Game)
	for _, arm := range arms {
		switch name, _ := spec.Split(arm.Game); {
		case name != first:
			return nil, nil, spec.Errorf("%s plays %s and %s plays %s: only runs of one game can be compared", arms[0].Dir, first, arm.Dir, name)
		case gameSpec == "" && arm.Game != arms[0].Game:
			return nil, nil, spec.Errorf("%s plays %s and %s plays %s, which are different games: to compare them on one board, %w",
				arms[0].Dir, arms[0].Game, arm.Dir, arm.Game, policy.ErrNoGame)
		}
		for _, run := range arm.Runs() {
			if run.BestCheckpoint == 0 {
				return nil, nil, store.Dir(arm.Dir).Resumable(spec.Errorf("%s has no scored checkpoint yet: resume it", run.Dir))
			}
		}
	}
	game, err := env.Make(cmp.Or(gameSpec, arms[0].Game))
	return arms, game, err
}

// TrainedSeats returns those that every arm has trained.
func TrainedSeats(arms []Run, game *env.Game) (seats []env.Seat, err error) {
	for seat, name := range game.Seats {
		untrained := slices.ContainsFunc(arms, func(arm Run) bool {
			return !slices.ContainsFunc(arm.Results, func(result eval.Result) bool { return result.Seat == name })
		})
		if !untrained {
			seats = append(seats, env.Seat(seat))
		}
	}
	if len(seats) == 0 {
		return nil, spec.Errorf("the runs trained different seats: name the seat to compare them in")
	}
	return seats, nil
}

// Compare answers "is A better than B?". The best checkpoint of every seed of each arm meets the same opponents from
// the same starts, with so many simulations a move, and the intervals are over seeds. The options' Record is not called.
func Compare(ctx context.Context, arms []Run, game *env.Game, opponents []*agents.Agent, simulations int, options eval.Options) (Comparison, error) {
	total := 0
	for _, arm := range arms {
		total += len(arm.Runs())
	}
	if options.Games > maxPoints/total {
		return Comparison{}, spec.Errorf("%d games are too many for %d runs: the limit is %d", options.Games, total, maxPoints/total)
	}
	// A checkpoint that is lost, or does not fit the board, is found before the long work.
	for _, arm := range arms {
		for _, run := range arm.Runs() {
			if _, err := openBest(run, game, simulations); err != nil {
				return Comparison{}, err
			}
		}
	}
	c := Comparison{Game: game.Spec(), Games: options.Games, Seed: options.Seed, Openings: options.Openings, Fair: options.Fair, Settings: differences(arms)}
	done := 0
	if progress := options.Progress; progress != nil {
		options.Progress = func(played, games int) { progress(done*games+played, total*games) }
	}
	for _, from := range arms {
		arm := Arm{Name: from.Name, Dir: from.Dir}
		for _, run := range from.Runs() {
			agent, err := openBest(run, game, simulations)
			if err != nil {
				return Comparison{}, err
			}
			results, points, err := pointsByStart(ctx, agent, opponents, options)
			if err != nil {
				return Comparison{}, err
			}
			seed, _ := strconv.ParseUint(run.settings["seed"], 10, 64)
			arm.Runs = append(arm.Runs, ScoredRun{Dir: run.Dir, Seed: seed, Games: run.Games, Finished: run.Finished, Score: eval.MeanScore(results), Results: results})
			arm.points = append(arm.points, points)
			done++
		}
		c.Arms = append(c.Arms, arm.summed())
	}
	c.Pairs = pairs(c.Arms)
	return c, nil
}

func openBest(run Run, game *env.Game, simulations int) (*agents.Agent, error) {
	model, err := inference.Load(store.Dir(run.Dir).Path(store.BestFile))
	if err != nil {
		return nil, err
	}
	return agents.FromCheckpoint(run.Dir, model, game, simulations)
}

// pointsByStart also returns the mean points from each start, over the seats and the opponents.
func pointsByStart(ctx context.Context, agent *agents.Agent, opponents []*agents.Agent, options eval.Options) ([]eval.Result, []float64, error) {
	points := make([]float64, max(0, options.Games))
	options.Record = func(game eval.Game) {
		switch game.Winner {
		case game.Seat:
			points[game.Number-1]++
		case "draw":
			points[game.Number-1] += 0.5
		}
	}
	results, err := eval.Against(ctx, agent, opponents, options)
	if err == nil && len(results) == 0 {
		return nil, nil, spec.Errorf("no opponent can take the other seat: name one that can")
	}
	floats.Scale(1/float64(len(results)), points)
	return results, points, err
}

// differences leaves out the settings that say nothing of how good a config is.
func differences(arms []Run) []Setting {
	differ, _ := compareSettings(arms)
	return slices.DeleteFunc(append([]Setting{}, differ...), func(s Setting) bool { return s.Key == "seed" || s.Key == "workers" })
}
