package policy

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/pounce/pounce/env/spec"
)

// MaxSimulations is the size of the largest search that a spec or the clock may ask for.
const MaxSimulations = 100_000

// PositionsPerSimulation is what a simulation is worth to a pattern network, which rates so many
// positions in about the time that a residual network takes for one.
const PositionsPerSimulation = 25

const (
	maxPositions   = MaxSimulations * PositionsPerSimulation
	maxTime        = time.Hour
	maxTemperature = 100
	maxProve       = 1_000_000_000
)

// Options say how a policy picks its moves. With none it plays its top move.
type Options struct {
	// Simulations is the size of its search.
	Simulations int
	// Positions takes the place of Simulations for a pattern network: it is how many its search rates.
	Positions int
	// Time makes it search by the clock, so that its moves do not repeat. It stops sooner if it
	// proves the result, or reaches Simulations or else [MaxSimulations].
	Time time.Duration
	// Temperature draws a move with a chance in proportion to its probability to the power
	// 1/Temperature. After a search it draws among the moves weighed, by their improved
	// probabilities, but always plays a proved win.
	Temperature float64
	// Prove lets it search that many positions a move with the solver, and play what that proves.
	// With none it calls no solver.
	Prove int
	// Level, from 1 to [MaxLevel], grades its strength for people to play against. It takes the
	// place of the other options.
	Level int
}

// ParseOptions reads the options of a spec, such as "sims=200,temperature=0.5".
func ParseOptions(text string) (Options, error) {
	values, err := spec.Parse(text, []spec.Option{
		{Name: "sims", Default: "0"}, {Name: "positions", Default: "0"}, {Name: "time", Default: "0"}, {Name: "temperature", Default: "0"},
		{Name: "prove", Default: "0"}, {Name: "level", Default: "0"},
	})
	if err != nil {
		return Options{}, err
	}
	options := Options{Simulations: values.Int("sims", 0, MaxSimulations), Positions: values.Int("positions", 0, maxPositions), Prove: values.Int("prove", 0, maxProve)}
	if values.Has("level") {
		options.Level = values.Int("level", 1, MaxLevel)
	}
	if err := values.Err(); err != nil {
		return Options{}, err
	}
	options.Time, err = time.ParseDuration(strings.ReplaceAll(values.Text("time"), " ", ""))
	if err != nil {
		return Options{}, spec.Errorf("time=%.60s: must be a time with its unit, such as 100ms or 2s", values.Text("time"))
	}
	options.Temperature, err = strconv.ParseFloat(values.Text("temperature"), 64)
	if err != nil {
		return Options{}, spec.Errorf("temperature=%.60s: must be a number, such as 0.5", values.Text("temperature"))
	}
	return options, options.check()
}

func (o Options) check() error {
	switch {
	case o.Simulations < 0:
		return spec.Errorf("sims=%d: must not be negative", o.Simulations)
	case o.Positions < 0:
		return spec.Errorf("positions=%d: must not be negative", o.Positions)
	case o.Positions > 0 && o.Simulations > 0:
		return spec.Errorf("sims and positions each give the size of its search: keep one")
	case o.Level < 0 || o.Level > MaxLevel:
		return spec.Errorf("level=%d: must be from 1 to %d", o.Level, MaxLevel)
	case o.Level > 0 && o != Options{Level: o.Level}:
		return spec.Errorf("a level sets its own search and its own mistakes: leave out sims, positions, time, temperature and prove")
	case o.Prove < 0:
		return spec.Errorf("prove=%d: must not be negative", o.Prove)
	case o.Time < 0 || o.Time > maxTime:
		return spec.Errorf("time=%s: must be from 0 to 1h", o.Time)
	case !(o.Temperature >= 0 && o.Temperature <= maxTemperature):
		return spec.Errorf("temperature=%g: must be from 0 to %d", o.Temperature, maxTemperature)
	}
	return nil
}

// Searches says whether the options ask for a search.
func (o Options) Searches() bool { return o.Simulations > 0 || o.Positions > 0 || o.Time > 0 }

// String writes the options that are set, as [ParseOptions] reads them.
func (o Options) String() string {
	var pairs []string
	if o.Simulations != 0 {
		pairs = append(pairs, fmt.Sprint("sims=", o.Simulations))
	}
	if o.Positions != 0 {
		pairs = append(pairs, fmt.Sprint("positions=", o.Positions))
	}
	if o.Time != 0 {
		pairs = append(pairs, fmt.Sprint("time=", o.Time))
	}
	if o.Temperature != 0 {
		pairs = append(pairs, fmt.Sprint("temperature=", o.Temperature))
	}
	if o.Prove != 0 {
		pairs = append(pairs, fmt.Sprint("prove=", o.Prove))
	}
	if o.Level != 0 {
		pairs = append(pairs, fmt.Sprint("level=", o.Level))
	}
	return strings.Join(pairs, ",")
}
