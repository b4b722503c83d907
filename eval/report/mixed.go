package report

import (
	"context"
	"slices"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/eval/study"
)

// ReadAll is [Read] for directories of which some may hold studies.
func ReadAll(ctx context.Context, dirs ...string) (runs []Run, studies []*study.Study, err error) {
	places, err := Locate(dirs...)
	if err != nil {
		return nil, nil, err
	}
	var runDirs []string
	for _, place := range places {
		if dir := string(place.Dir); !study.In(dir) {
			runDirs = append(runDirs, dir)
		} else {
			s, err := study.Read(dir)
			if err != nil {
				return nil, nil, err
			}
			studies = append(studies, s)
		}
	}
	runs, err = Read(ctx, runDirs...)
	return runs, studies, err
}

// Chart sums up in one chart what [Write] gives a page: the [Curve] of runs of one game, or one
// study's scores by trial. It refuses any other mix, and runs that have no score yet.
func Chart(runs []Run, along Timeline, studies ...*study.Study) (svg.Chart, error) {
	otherGame := slices.IndexFunc(runs, func(run Run) bool { return run.Game != runs[0].Game })
	switch {
	case len(studies) == 1 && len(runs) == 0:
		return StudyCharts(studies[0])[0], nil
	case len(studies) > 0:
		return svg.Chart{}, spec.Errorf("an .svg chart holds runs or one study: name the study alone, or write an .html report")
	case otherGame >= 0:
		return svg.Chart{}, spec.Errorf("%s plays %s and %s plays %s, so one curve cannot compare them: name runs of one game, or write an .html report",
			runs[0].Dir, runs[0].Game, runs[otherGame].Dir, runs[otherGame].Game)
	case !slices.ContainsFunc(runs, func(run Run) bool { return len(run.Results) > 0 }):
		return svg.Chart{}, spec.Errorf("no checkpoint has been scored yet, so there is no curve: train for longer, or write an .html report")
	}
	return Curve(runs, along), along.check(runs)
}
