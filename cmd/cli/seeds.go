package cli

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/train"
)

var seedRange = regexp.MustCompile(`^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$`)

// seedList is nil without --seeds.
func (f trainFlags) seedList(command *cobra.Command) ([]uint64, error) {
	if !command.Flag("seeds").Changed {
		return nil, nil
	}
	if f.sets(command, "seed") {
		return nil, spec.Errorf("both --seeds and one seed are given: keep one of them")
	}
	seeds, err := parseSeeds(width.Fold.String(f.seeds))
	if err != nil {
		return nil, spec.Errorf("--seeds is %.60q: %w", f.seeds, err)
	}
	return seeds, nil
}

func (f trainFlags) sets(command *cobra.Command, key string) bool {
	return slices.ContainsFunc(f.overrides(command), func(override string) bool {
		set, _, _ := strings.Cut(override, "=")
		return strings.EqualFold(strings.TrimSpace(set), key)
	})
}

func parseSeeds(list string) (seeds []uint64, err error) {
	for item := range strings.SplitSeq(list, ",") {
		parts := seedRange.FindStringSubmatch(item)
		if parts == nil {
			return nil, fmt.Errorf("%.60q is no seed or range of seeds: write whole numbers, as in 1-5 or 1,4,9", strings.TrimSpace(item))
		}
		first, firstErr := strconv.ParseUint(parts[1], 10, 64)
		last, lastErr := strconv.ParseUint(cmp.Or(parts[2], parts[1]), 10, 64)
		switch {
		case firstErr != nil || lastErr != nil:
			return nil, fmt.Errorf("a seed is at most %d", uint64(math.MaxUint64))
		case first > last:
			return nil, fmt.Errorf("a range runs upwards, as in %d-%d", last, first)
		case last-first >= uint64(train.MaxSeeds-len(seeds)):
			return nil, fmt.Errorf("that is too many seeds: the limit is %d", train.MaxSeeds)
		}
		for offset := range last - first + 1 {
			if slices.Contains(seeds, first+offset) {
				return nil, fmt.Errorf("seed %d is given twice, and would count as two", first+offset)
			}
			seeds = append(seeds, first+offset)
		}
	}
	return seeds, nil
}

func writeExperiment(out *page, experiment train.Experiment) {
	dir := asArgument(experiment.Dir)
	if len(experiment.Results) == 0 {
		writeNext(out, experiment.Dir, []string{resumeArguments(experiment.Dir) + " --time 5m"})
		return
	}
	var rows [][]string
	for i, run := range experiment.Runs {
		games := strconv.Itoa(run.Games)
		if run.Stalled {
			games += " (stalled)"
		}
		rows = append(rows, cells(experiment.Seeds[i], games, fmt.Sprintf("%.0f", run.Seconds), run.BestCheckpoint, percent(eval.MeanScore(run.Results)), run.Rating))
	}
	title := fmt.Sprintf("Trained %s on %s. Each seed's best checkpoint, on new games, with no search:", experiment.Algorithm, experiment.Game)
	out.table(title, []string{"seed", "games", "seconds", "checkpoint", "mean score", "rating"}, rows, namesThenNumbers(0))
	title = "All the seeds together, with intervals over seeds:"
	if len(experiment.Runs) == 1 {
		title = "One seed is too few for an interval over seeds:"
	}
	writeScores(out, title, experiment.Results)
	writeNext(out, experiment.Dir, []string{"report " + dir, "compare " + dir + " OTHER"})
}
