// Package train runs the loop that every learner shares: play, learn, score, save.
package train

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/queue"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// Server is a NATS server with JetStream: its URL, and the optional files Credentials, CA,
// Certificate and Key.
type Server = queue.Server

// Options are what a caller adds to a run's settings.
type Options struct {
	// Progress, if set, is called a few times a second.
	Progress func(Progress)
	// Notify, if set, is given news for the user, from any goroutine.
	Notify func(string)
	// Inspect, if set, is called after each generation but the last with the share of the budget
	// that is spent, and the model, which is valid during the call. Its error ends the run.
	Inspect func(fraction float64, model *models.Checkpoint) error
	// NATS, if it has a URL, leaves the training games to that server's workers.
	NATS Server
	// Unrated spares the run its ratings and its advice.
	Unrated bool

	// workers, unless zero, is the run's share of an experiment's cores.
	workers int
}

func (o Options) notify(format string, args ...any) {
	if o.Notify != nil {
		o.Notify(fmt.Sprintf(format, args...))
	}
}

// Progress is how far a run has come.
type Progress struct {
	Games         int
	Fraction      float64
	Elapsed, Left time.Duration
	// Checkpoint is the number of the latest, from 1, and Scores are its scores.
	Checkpoint int
	Scores     []eval.Result
	Rating     *eval.Placing
	// Duel has its scores against the best one before it, and IsBest says that it took that one's place.
	Duel   []eval.Result
	IsBest bool
}

// Summary describes a finished run.
type Summary struct {
	Dir       string            `json:"dir"`
	Game      string            `json:"game"`
	Algorithm configs.Algorithm `json:"algorithm"`
	Games     int               `json:"games"`
	Seconds   float64           `json:"seconds"`
	// ScoringSeconds is the part of Seconds that went on matches against the baselines.
	ScoringSeconds float64 `json:"scoring_seconds"`
	// Best is the path of the best checkpoint, and BestCheckpoint its number. That is 0, and there are
	// no Results, if the time ran out before any game had ended.
	Best           string `json:"best"`
	BestCheckpoint int    `json:"best_checkpoint"`
	// Stalled says that evaluation.patience ended the run.
	Stalled bool `json:"stalled,omitempty"`
	eval.Findings
}

// Run trains a policy into dir, with settings from [configs.Load]. If ctx is cancelled it
// saves the run for [Resume] and returns the context's error.
func Run(ctx context.Context, config configs.Config, dir string, options Options) (Summary, error) {
	// A cluster refuses programs, so there they must not start.
	if options.NATS.URL == "" {
		if err := tryPrograms(ctx, config); err != nil {
			return Summary{}, err
		}
	}
	r, err := begin(config, dir, options)
	if err != nil {
		return Summary{}, err
	}
	defer r.close()
	return r.finish(ctx)
}

// Check says why [Run] would refuse a config. It trains nothing, and writes nothing.
func Check(config configs.Config) error {
	_, err := tryConfig(config, Options{})
	return err
}

// begin saves a run of no games.
func begin(config configs.Config, dir string, options Options) (*run, error) {
	config, err := config.WithDefaults(StartDefaults(config))
	if err != nil {
		return nil, err
	}
	r, err := newRun(config, "", options)
	if err != nil {
		return nil, err
	}
	if err := r.claim(store.Dir(dir)); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *run) claim(dir store.Dir) error {
	if err := r.startFrom(r.config.StartFrom); err != nil {
		return err
	}
	if err := r.pin(r.config.StartFrom); err != nil {
		return err
	}
	claim, err := dir.ClaimRun()
	if err != nil {
		return err
	}
	r.dir = directory{claim}
	// Without it, paths are read from wherever the run is resumed.
	r.Folder, _ = os.Getwd()
	// The state comes first, so that whatever looks like a run can be resumed.
	if err := cmp.Or(claim.Sweep(), r.saveState()); err != nil {
		return err
	}
	return r.dir.begin(r.Settings, r.Began, nil)
}

func (r *run) close() {
	r.closeLearner()
	if r.remote != nil {
		r.remote.Close()
	}
	if r.dir.Claim != nil {
		r.dir.Release()
	}
	processor.stop(r)
}

// run is a run in progress.
type run struct {
	state
	config  configs.Config
	options Options
	dir     directory
	game    *env.Game
	// shown is the game as the learner sees it.
	shown     *env.Game
	learner   learner.Learner
	opponents []*agents.Agent
	// ladder is nil until a checkpoint is rated.
	ladder   *eval.Ladder
	findings eval.Findings
	// remote is nil unless workers play the games.
	remote *selfplay.Remote
	// candidates has the configs that auto has yet to choose between. The first stands in meanwhile.
	candidates []configs.Config
	// started is as long ago as the run has trained, however often it was stopped.
	started, reported, saved time.Time
}

// newRun checks what it can without touching the directory.
func newRun(config configs.Config, folder string, options Options) (*run, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	game, err := env.Make(config.Game)
	if err != nil {
		return nil, err
	}
	if err := game.Verify(); err != nil {
		return nil, fmt.Errorf("%s: %w", game.Spec(), err)
	}
	candidates, err := candidatesOf(config, folder)
	if err != nil {
		return nil, err
	}
	if config.Algorithm == configs.Auto {
		if err := candidates[0].CheckEffect(); err != nil {
			return nil, explainChoice(err, config, candidates)
		}
	}
	if len(candidates) == 1 {
		config, candidates = candidates[0], nil
	}
	settings, err := config.YAML()
	if err != nil {
		return nil, err
	}
	if candidates != nil {
		config = candidates[0]
	}
	config.Workers = cmp.Or(options.workers, config.Workers, runtime.GOMAXPROCS(0))
	r := &run{
		state:  state{Format: stateFormat, Settings: settings, Folder: folder, Began: time.Now(), CountsProcessor: true},
		config: config, options: options, game: game, candidates: candidates, started: time.Now(),
	}
	if err := r.makeLearner(); err != nil {
		return nil, err
	}
	if r.opponents, err = Opponents(config, game, folder); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}
