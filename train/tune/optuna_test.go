package tune

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train/internal/pythontest"
)

// optunaScript serves Optuna's ask and tell. Its trials count from 0.
const optunaScript = `
import json, sys, warnings
import optuna
from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution

def distribution(d):
    if d["Choices"]:
        return CategoricalDistribution(d["Choices"])
    return (IntDistribution if d["Whole"] else FloatDistribution)(d["Min"], d["Max"], log=d["Log"])

warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
optuna.logging.set_verbosity(optuna.logging.ERROR)
for line in sys.stdin:
    verb, *args = json.loads(line)
    reply = None
    if verb == "begin":
        space = {d["Key"]: distribution(d) for d in args[0]}
        study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(**args[1]))
    elif verb == "ask":
        reply = study.ask(space).params
    else:
        study.tell(*args)
    print(json.dumps(reply), flush=True)
`

// optuna keeps Pounce's rule for holding trials back, so that only the choices differ.
type optuna struct {
	*sampler
	ask func(line string) string
}

func (o optuna) call(request ...any) []byte {
	return []byte(o.ask(string(must(json.Marshal(request)))))
}

func (o optuna) next(int, []study.Trial) (values study.Values) {
	must(0, json.Unmarshal(o.call("ask"), &values))
	return values
}

func (o optuna) add(t study.Trial) {
	o.sampler.add(t)
	o.call("tell", t.Number-1, t.Score.Score)
}

type chooser interface {
	mustWait(number, running int) bool
	next(number int, running []study.Trial) study.Values
	add(study.Trial)
}

func (f testFunction) sampler(name string, seed uint64) *sampler {
	return newSampler(configs.Study{Base: configs.Config{Seed: seed}, Space: f.space, Tune: configs.Tune{Sampler: name, Startup: 8}}, nil)
}

// simulate runs a study on a clock of its own, by which a trial takes from 1 to 2.
func simulate(f testFunction, c chooser, trials, workers int, seed uint64) (ended []study.Trial) {
	var running []study.Trial
	var ends []float64
	now, number, rng := 0.0, 1, env.Rand(seed)
	for len(ended) < trials {
		for ; number <= trials && len(running) < workers && !c.mustWait(number, len(running)); number++ {
			running = append(running, study.Trial{Number: number, Settings: c.next(number, running)})
			ends = append(ends, now+1+rng.Float64())
		}
		now = slices.Min(ends)
		first := slices.Index(ends, now)
		t := running[first]
		t.Status, t.Score.Score = study.Finished, -f.regret(t.Settings)
		running, ends = slices.Delete(running, first, first+1), slices.Delete(ends, first, first+1)
		c.add(t)
		ended = append(ended, t)
	}
	return ended
}

// logRegret is the mean over seeds of the logarithm of the least regret in 50 trials, with its standard error.
type logRegret struct{ mean, err float64 }

func measure(f testFunction, workers, seeds int, begin func(seed uint64) chooser) logRegret {
	logs := make([]float64, seeds)
	for i := range logs {
		best := study.Ranked(simulate(f, begin(uint64(i)), 50, workers, uint64(i)))[0]
		// Rounded values can hit an optimum exactly, and the floor keeps that luck from ruling the mean.
		logs[i] = math.Log(max(1e-3, -best.Score.Score))
	}
	mean, deviation := stat.MeanStdDev(logs, nil)
	return logRegret{mean, stat.StdErr(deviation, float64(seeds))}
}

// beats asks for a lead of two standard errors.
func (r logRegret) beats(other logRegret) bool {
	return other.mean-r.mean > 2*math.Hypot(r.err, other.err)
}

func (r logRegret) String() string { return fmt.Sprintf("%.3g ±%.0f%%", math.Exp(r.mean), 100*r.err) }

// BenchmarkSamplers sets tpe beside random search, and beside Optuna's TPE both as it comes
// and with its options for keys that interact and for many workers.
func BenchmarkSamplers(b *testing.B) {
	const seeds = 40
	ask := pythontest.Require(b, "optuna").Start(optunaScript)
	for _, f := range testFunctions {
		for _, workers := range []int{1, 12} {
			ours := func(name string) logRegret {
				return measure(f, workers, seeds, func(seed uint64) chooser { return f.sampler(name, seed) })
			}
			theirs := func(options bool) logRegret {
				return measure(f, workers, seeds, func(seed uint64) chooser {
					o := optuna{f.sampler(configs.TPE, seed), ask}
					o.call("begin", f.space, map[string]any{
						"seed": seed, "n_startup_trials": o.plan.Tune.Startup, "multivariate": options, "constant_liar": options,
					})
					return o
				})
			}
			tpe, random, plain, multivariate := ours(configs.TPE), ours(configs.Random), theirs(false), theirs(true)
			fmt.Printf("%-11s %2d workers: tpe %v, random %v, Optuna %v, multivariate %v\n", f.name, workers, tpe, random, plain, multivariate)
		}
	}
	b.ReportMetric(0, "ns/op")
}
