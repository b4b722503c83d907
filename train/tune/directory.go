package tune

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
)

// changeable are the keys that may differ when a study goes on, since no ended trial depends on them.
var changeable = []string{"tune.trials", "tune.leaders", "tune.repeats", "tune.confirm"}

// openDirectory locks a study's directory, which it makes or else holds to the plan. The plan
// takes on the defaults that a stored study ran with.
func openDirectory(dir store.Dir, plan *configs.Study, choose func() error) (*study.Study, *store.Claim, error) {
	claim, err := dir.ClaimStudy()
	if err != nil {
		return nil, nil, err
	}
	record, err := openRecord(string(dir), plan, choose)
	if err != nil {
		claim.Release()
		return nil, nil, err
	}
	return record, claim, nil
}

// openRecord calls choose for a new study, which settles the plan's learner.
func openRecord(dir string, plan *configs.Study, choose func() error) (record *study.Study, err error) {
	record, isStored := &study.Study{Dir: dir, Fair: true}, study.In(dir)
	if !isStored {
		err = choose()
	} else if record, err = study.Read(dir); err == nil {
		err = migrate(record, plan)
	}
	if err != nil {
		return nil, err
	}
	// Settings that make no config without the space have no base trial, and the study warns of that.
	base, _ := plan.Untuned()
	if isStored {
		change := firstChange(record.Settings, settingsOf(*plan))
		if change == "" && record.Base != nil {
			change = firstChange(record.Base, base)
		}
		if change != "" {
			return nil, spec.Errorf("%s holds another study, in which %s: undo the change to go on, or %w", dir, change, store.ErrOccupied)
		}
	} else {
		record.Base = base
	}
	record.Settings, record.Leaders, record.Repeats, record.Space = settingsOf(*plan), plan.Tune.Leaders, plan.Tune.Repeats, nil
	record.Defaults = plan.Defaults()
	for _, d := range plan.Space {
		record.Space = append(record.Space, study.Axis{Key: d.Key, Log: d.Log, Choices: d.Choices})
	}
	if record.Base != nil {
		record.Confirm = plan.Tune.Confirm
	}
	return record, pin(record, *plan)
}

func settingsOf(plan configs.Study) map[string]string {
	settings := plan.Settings()
	delete(settings, "workers")
	return settings
}

// migrate brings a stored study to today's keys, and gives the plan the defaults that it ran with.
func migrate(record *study.Study, plan *configs.Study) (err error) {
	for _, axis := range record.Space {
		if configs.IsRetired(axis.Key) {
			return spec.Errorf("%s searched %s, which is no longer a key, so it can be reported but not extended: %w", record.Dir, axis.Key, store.ErrOccupied)
		}
	}
	configs.Migrate(record.Settings)
	defaults := record.Defaults
	if defaults == nil {
		// Formats 1 and 2 do not say which of their settings were defaults.
		defaults = record.Settings
	}
	// If it left its learner to auto, that chose when it began.
	older := map[string]string{"algorithm": cmp.Or(record.Settings["algorithm"], record.Base["algorithm"], string(configs.Auto))}
	maps.Copy(older, defaults)
	if *plan, err = plan.WithDefaults(older); err == nil && isAuto(*plan) {
		*plan, err = plan.As(configs.Algorithm(older["algorithm"]))
	}
	if err != nil {
		return err
	}
	// It ran on the default of a key that it is older than, and on none of another learner.
	known := plan.Defaults()
	for key := range settingsOf(*plan) {
		if text, stored := record.Settings[key]; stored {
			known[key] = text
		}
	}
	for key, text := range record.Settings {
		if strings.HasPrefix(key, "tune.space.") {
			known[key] = text
		}
	}
	delete(known, "workers")
	record.Settings = known
	return nil
}

// firstChange looks at the keys in reverse, which puts the space before the keys that it took or
// gave back. The game and the algorithm come first of all, since they move defaults.
func firstChange(was, is map[string]string) string {
	keys := slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(is)))
	slices.Sort(keys)
	for _, key := range slices.Backward(append(keys, "algorithm", "game")) {
		if was[key] != is[key] && !slices.Contains(changeable, key) {
			return fmt.Sprintf("%s is %.80s, not %.80s", key, cmp.Or(was[key], "unset"), cmp.Or(is[key], "unset"))
		}
	}
	return ""
}

// summarise writes the best config, and the checkpoint of its best repeat. That is the winner's, unless
// the base config outscored it in the last check.
func (s *search) summarise(ctx context.Context) (Summary, error) {
	standings := s.record.Standings()
	best := standings[0]
	if best.Fresh == nil {
		return Summary{}, fmt.Errorf("no trial finished, so there is no best; trial %d: %s", best.Number, cmp.Or(best.Error, string(best.Status)))
	}
	repeat := study.Ranked(best.Repeats)[0]
	if repeat.Status != study.Finished {
		return Summary{}, fmt.Errorf("no leader held up on fresh seeds, so there is no best; trial %d: %s", best.Number, repeat.Error)
	}
	heading := fmt.Sprintf("# Trial %d, the best of %d, which scored %.1f%% on fresh seeds.\n", best.Number, len(standings), 100*best.Fresh.Score)
	verdict := s.record.Verdict()
	if verdict != nil && verdict.KeepsBase() {
		heading = fmt.Sprintf("# The base config, which scored %.1f%% on further seeds, to the %.1f%% of trial %d.\n", 100*verdict.Base.Score, 100*verdict.Winner.Score, best.Number)
		var err error
		if repeat, err = s.bestOfBase(ctx); err != nil {
			return Summary{}, err
		}
	}
	config, err := s.plan.Config(repeat.Settings)
	if err != nil {
		return Summary{}, err
	}
	config.Workers = 0
	text, err := config.YAML()
	if err != nil {
		return Summary{}, err
	}
	if err := s.claim.Check(); err != nil {
		return Summary{}, err
	}
	dir := s.claim.Dir
	checkpoint, err := os.ReadFile(dir.Path(repeat.File(store.CheckpointExt)))
	if err != nil {
		return Summary{}, fmt.Errorf("%w: delete %s to train it again, which may end differently", err, dir.Path(repeat.File(store.TrialExt)))
	}
	err = cmp.Or(s.record.Write(store.BestFile, checkpoint), s.record.Write(store.BestConfigFile, append([]byte(heading), text...)))
	return Summary{
		Dir: s.record.Dir, Game: config.Game, Against: s.plan.Tune.Against,
		Best: dir.Path(store.BestConfigFile), BestTrial: repeat.Number, Trials: standings,
		Exhausted: s.record.Exhausted > 0, Importance: s.record.Importance(), Verdict: verdict,
	}, err
}

// bestOfBase returns the base config's best confirming run. It trains that again if its checkpoint was not kept, as in formats 1 and 2.
func (s *search) bestOfBase(ctx context.Context) (study.Trial, error) {
	var runs []study.Trial
	for _, run := range s.record.Confirmations() {
		if ended, _ := s.record.Find(run.Number, run.Repeat); run.Number == study.BaseTrial {
			runs = append(runs, ended)
		}
	}
	best := study.Ranked(runs)[0]
	if s.claim.Holds(best.File(store.CheckpointExt)) {
		return best, nil
	}
	_, job, err := s.prepare(best)
	if err != nil {
		return best, err
	}
	result, err := s.run(ctx, job)
	if err != nil || result.Checkpoint == nil {
		return best, cmp.Or(err, fmt.Errorf("the base config failed when it was trained again: %s", result.Error))
	}
	return best, s.record.Write(best.File(store.CheckpointExt), result.Checkpoint)
}
