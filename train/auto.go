package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// No learner suits every game. A pattern network sees a few cells at a time and is very quick, so td
// wins where a game turns on lines and clusters. A convolution sees paths and counts across the whole
// board, so AlphaZero wins where it turns on those. Nothing in the rules says which it is. So auto
// gives each learner a start, plays them against each other, and goes on with the winner.

const (
	// startShare is the share of the budget that each learner's start gets. The longest start is
	// mostStart of work, since a kill would lose it.
	startShare, mostStart = 0.18, 3 * time.Minute
	// matchShare is the work of the match, as a share of a start's.
	matchShare = 0.15
	// matchSimulations is the size of AlphaZero's search in the match. The other gets as much work a move.
	matchSimulations = 16
	// These bound the games in each seat.
	leastMatch, mostMatch = 10, 200
)

var contenders = []configs.Algorithm{configs.AlphaZero, configs.TD}

func init() {
	learner.Register(learner.Definition[struct{}]{
		Name:     string(configs.Auto),
		Reads:    []string{"selfplay", "network", "optimizer", "replay", "search", "td"},
		Defaults: func(c *configs.Config) { c.Budget.Work = selfplay.UsualWork },
		New: func(learner.Setup, struct{}) (learner.Learner, error) {
			return nil, errors.New("auto is no learner: train.Choose says which one it stands for")
		},
	})
}

// Choose returns the config with the learner that suits its game, if it leaves that to auto.
func Choose(ctx context.Context, config configs.Config, options Options) (configs.Config, error) {
	config, err := config.WithDefaults(StartDefaults(config))
	if err != nil {
		return config, err
	}
	candidates, err := candidatesOf(config, "")
	if err != nil {
		return config, err
	}
	if len(candidates) == 1 {
		return candidates[0], nil
	}
	// The starts are no part of any run's progress.
	options.Progress = nil
	winner, err := contest(ctx, candidates, "", options)
	if err != nil {
		return config, err
	}
	defer winner.close()
	return config.As(winner.config.Algorithm)
}

// Undecided says that auto would have to try both learners on a config.
func Undecided(config configs.Config) bool {
	candidates, _ := candidatesOf(config, "")
	return len(candidates) > 1
}

// candidatesOf lists what a config may become. For auto that is each contender that reads the keys
// which were given, and that can train with them.
func candidatesOf(config configs.Config, folder string) (candidates []configs.Config, err error) {
	if config.Algorithm != configs.Auto {
		return []configs.Config{config}, nil
	}
	for _, algorithm := range contenders {
		if config.Network.Kind != "auto" && (algorithm == configs.TD) != (config.Network.Kind == string(inference.Pattern)) {
			continue
		}
		candidate, err := config.As(algorithm)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, candidate)
	}
	// The shape of a network to start from counts as given.
	for _, key := range candidates[0].Given() {
		if readers := slices.DeleteFunc(slices.Clone(candidates), func(c configs.Config) bool { return !c.Reads(key) }); len(readers) > 0 {
			candidates = readers
		}
	}
	// Of those that read the keys, one may still refuse a value, or the game.
	var refusal error
	candidates = slices.DeleteFunc(candidates, func(candidate configs.Config) bool {
		r, err := newRun(candidate, folder, Options{})
		if err == nil {
			defer r.close()
			err = r.startFrom(candidate.StartFrom)
		}
		refusal = cmp.Or(refusal, err)
		return err != nil
	})
	if len(candidates) == 0 {
		return nil, refusal
	}
	return candidates, nil
}

// explainChoice adds, to a refusal that blames a learner, the key that left auto no other.
func explainChoice(err error, config configs.Config, candidates []configs.Config) error {
	chosen := candidates[0]
	other := configs.Config{Algorithm: contenders[1-slices.Index(contenders, chosen.Algorithm)]}
	keys := slices.DeleteFunc(config.Given(), func(key string) bool { return !chosen.Reads(key) || other.Reads(key) })
	if config.Network.Kind != "auto" {
		keys = []string{"network.kind"}
	}
	if len(candidates) > 1 || len(keys) == 0 {
		return err
	}
	return fmt.Errorf("auto chose %s because %s is set, and %w", chosen.Algorithm, keys[0], err)
}

// settle gives a run of auto its learner, with all that the learner's start has taught it.
func (r *run) settle(ctx context.Context) error {
	if r.candidates == nil {
		return nil
	}
	winner, err := contest(ctx, r.candidates, r.Folder, Options{Notify: r.options.Notify, Progress: r.options.Progress, workers: r.config.Workers})
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	r.closeLearner()
	if r.remote != nil {
		r.remote.Close()
	}
	r.config, r.shown, r.learner, r.candidates = winner.config, winner.shown, winner.learner, nil
	r.Settings, r.Games, r.Positions, r.Work, r.Recent, r.Choice = winner.Settings, winner.Games, winner.Positions, winner.Work, winner.Recent, winner.Choice
	if err := r.saveState(); err != nil {
		return err
	}
	// The state from before the choice would not fit the settings after it.
	older := slices.DeleteFunc(r.dir.States(), func(name string) bool { return name == store.StateFile(r.Games) })
	return cmp.Or(r.dir.save(store.ConfigFile, r.Settings), r.dir.Remove(older...), r.connect())
}

// contest returns a run of the better of two candidates, with no directory. Its work counts both starts and their match.
func contest(ctx context.Context, candidates []configs.Config, folder string, options Options) (winner *run, err error) {
	options.notify("Choosing a learner: %s and %s each get a short start, and then play each other.", candidates[0].Algorithm, candidates[1].Algorithm)
	var runs [2]*run
	defer func() {
		for _, r := range runs {
			if r != nil && r != winner {
				r.close()
			}
		}
	}()
	began := time.Now()
	for i, candidate := range candidates {
		if runs[i], err = newRun(candidate, folder, Options{Progress: options.Progress, workers: options.workers}); err != nil {
			return nil, err
		}
		if err := runs[i].start(ctx, began); err != nil {
			return nil, err
		}
	}
	score, games, work, err := playOff(ctx, runs)
	if err != nil {
		return nil, err
	}
	loser := runs[1]
	par := parOf(runs[0])
	if winner = runs[0]; score < par {
		winner, loser, score = loser, winner, 1-score
	}
	winner.Work += loser.Work + work
	winner.Choice = fmt.Sprintf("Chose %s: after an equal start, it scored %.0f%% in %d games against %s, at equal cost a move.",
		winner.config.Algorithm, 100*score, games, loser.config.Algorithm)
	if score < 0.5 {
		winner.Choice += fmt.Sprintf(" It needs only %.0f%%, since a convolution starts slowly and gains more later.", 100*par)
	}
	options.notify("%s", winner.Choice)
	return winner, nil
}

// parOf is the score with which AlphaZero's start is as good as the other's. A residual network gains
// more in the rest of a run than a pattern network does. Luck blunts any such lead.
func parOf(alphaZero *run) float64 {
	switch {
	case alphaZero.model().Network.Architecture.Kind != inference.ResNet:
		return 0.5
	case alphaZero.game.HasDice():
		return 0.45
	default:
		return 0.35
	}
}

// start trains for a share of the budget, and stops short of a generation that would pass it.
func (r *run) start(ctx context.Context, contestBegan time.Time) error {
	budget, own := r.config.Budget, time.Now()
	defer func() { r.config.Budget = budget }()
	spent := func() float64 {
		share := float64(r.Games) / float64(budget.Games)
		if budget.Time > 0 {
			share = time.Since(own).Seconds() / budget.Time.Seconds()
		} else if budget.Work > 0 {
			share = r.Work / budget.Work.Seconds()
		}
		return share
	}
	// A time must also cut a long generation short.
	r.config.Budget.Time = time.Duration(startShare * float64(budget.Time))
	for last := 0.0; spent()+last <= startShare && r.Work < mostStart.Seconds(); {
		before := spent()
		stats, cut, err := r.advance(ctx, before, false)
		if err != nil {
			return err
		}
		r.count(stats)
		if last = spent() - before; cut {
			break
		}
		r.reportStart(contestBegan, spent())
	}
	return nil
}

func (r *run) reportStart(contestBegan time.Time, spent float64) {
	if r.options.Progress != nil && time.Since(r.reported) >= reportEvery {
		r.reported = time.Now()
		before := startShare * float64(slices.Index(contenders, r.config.Algorithm))
		r.options.Progress(Progress{Games: r.Games, Fraction: before + spent, Elapsed: time.Since(contestBegan)})
	}
}

// playOff returns the first run's score against the second, and how many games and how much work that took.
func playOff(ctx context.Context, runs [2]*run) (score float64, games int, work float64, err error) {
	move := matchSimulations * selfplay.PassWork(runs[0].model().Network)
	var players [2]*agents.Agent
	for i, r := range runs {
		options := policy.Options{Simulations: matchSimulations}
		if model := r.model(); model.Network.Architecture.Head == models.ValueHead {
			options = policy.Options{Positions: max(1, int(move/selfplay.PassWork(model.Network)))}
		}
		if players[i], err = policy.New(string(r.config.Algorithm), r.model(), r.game, options); err != nil {
			return 0, 0, 0, err
		}
	}
	r := runs[1]
	game := move * float64(max(1, r.Positions)) / float64(max(1, r.Games))
	each := min(max(int(matchShare*min(runs[0].Work, r.Work)/game/2), leastMatch), mostMatch)
	results, err := eval.Against(ctx, players[0], players[1:], eval.Options{
		Games: each, Seed: selfplay.Duels.Seed(r.config.Seed, 0), Workers: r.config.Workers,
	}.WithFairOpenings(r.game))
	return eval.MeanScore(results), 2 * each, float64(2*each) * game, err
}
