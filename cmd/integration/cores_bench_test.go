package integration

// How fast would a run be on more cores than this machine has? A run on one core is traced, which
// gives the time of every task and of the serial work between them. The same tasks are then dealt
// out to imagined cores, by the rules of selfplay.Cores. That is a model: it takes all the cores to
// be as fast as the one, and leaves out scoring, and contention for memory.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/trace"
	"slices"
	"testing"
	"time"

	events "golang.org/x/exp/trace"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/selfplay"
)

// waking is how long a core is taken to need to join a fork.
const waking = 20 * time.Microsecond

// fork is some serial work, and then tasks that may run at once.
type fork struct {
	serial time.Duration
	tasks  []time.Duration
}

// generation is serial work, and then learning beside the games of the next. Either may be empty.
type generation struct {
	learning []fork
	playing  fork
}

// deal gives each task to the core that can begin it first, the caller's being core 0. It updates
// when each core is free, and returns when the last task ends.
func deal(tasks, free []time.Duration) (end time.Duration) {
	end = free[0]
	for core := 1; core < len(free); core++ {
		free[core] = max(free[core], end+waking)
	}
	for _, task := range tasks {
		core := slices.Index(free, slices.Min(free))
		free[core] += task
		end = max(end, free[core])
	}
	return end
}

// on returns the time that a generation takes. The games get all the cores but one, and whichever
// side ends first lends its cores to the other.
func (g generation) on(cores int) time.Duration {
	free := make([]time.Duration, cores)
	if cores > 1 {
		deal(g.playing.tasks, free[1:])
	}
	for _, f := range g.learning {
		free[0] += f.serial
		free[0] = deal(f.tasks, free)
	}
	learned := free[0]
	clear(free)
	free[cores-1] = learned
	return g.playing.serial + max(learned, deal(g.playing.tasks, free))
}

// traceRun trains on one core, and returns the generations from the first fork on.
func traceRun(b *testing.B, config configs.Config) (run []generation) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var recorded bytes.Buffer
	must(0, trace.Start(&recorded))
	must(train.Run(b.Context(), config, b.TempDir(), train.Options{Unrated: true}))
	trace.Stop()

	var (
		current  generation
		open     fork
		learning bool
		last     events.Time
	)
	for reader := must(events.NewReader(&recorded)); ; {
		event, err := reader.ReadEvent()
		if errors.Is(err, io.EOF) {
			return run[1:]
		}
		begins := must(event, err).Kind() == events.EventRegionBegin
		if !begins && event.Kind() != events.EventRegionEnd {
			continue
		}
		passed, name := event.Time().Sub(last), event.Region().Type
		last = event.Time()
		if name == selfplay.TaskRegion && !begins {
			open.tasks = append(open.tasks, passed)
			continue
		}
		open.serial += passed
		switch {
		case name == selfplay.LearningRegion && begins:
			run, open, learning = append(run, generation{playing: open}), fork{}, true
		case name == selfplay.TaskRegion || begins:
		case learning:
			current.learning, open, learning = append(current.learning, open), fork{}, name == selfplay.ForkRegion
		default:
			current.playing = open
			run, current, open = append(run, current), generation{}, fork{}
		}
	}
}

// BenchmarkManyCores prints the table of that name in docs/benchmarks.md.
func BenchmarkManyCores(b *testing.B) {
	for _, c := range []struct {
		preset string
		games  int
	}{{"circlecat", 960}, {"dots-5x5", 640}, {"dara", 8000}, {"circlecat-dqn", 2400}, {"circlecat-ppo", 2400}} {
		b.Run(c.preset, func(b *testing.B) {
			config := must(configs.Load(c.preset, "workers=1", "evaluation.every=1e9", "evaluation.games=1", "budget.work=0s", fmt.Sprint("budget.games=", c.games)))
			run := traceRun(b, config)
			on := func(cores int) (seconds float64) {
				for _, g := range run {
					seconds += g.on(cores).Seconds()
				}
				return seconds
			}
			var serial time.Duration
			for _, g := range run {
				for _, f := range append(g.learning, g.playing) {
					serial += f.serial
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*serial.Seconds()/on(1), "%serial")
			for _, cores := range []int{2, 8, 16} {
				speedUp := on(1) / on(cores)
				b.ReportMetric(speedUp, fmt.Sprintf("times/%02d", cores))
				b.ReportMetric(100*(1-speedUp/float64(cores)), fmt.Sprintf("%%idle/%02d", cores))
			}
		})
	}
}
