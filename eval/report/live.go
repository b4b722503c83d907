package report

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/pounce/pounce/eval/study"
)

// Live shows work as it goes on: the body of the page that [Write] saves, less its sample games.
type Live struct {
	// ctx ends the games of verdicts, which outlast a request.
	ctx  context.Context
	lock sync.Mutex
	// verdicts is by game.
	verdicts map[string]*verdictJob
}

type verdictJob struct {
	// of tells the arms from any that have since changed.
	of     string
	stop   context.CancelFunc
	result *judgement
}

// unread is a place, and why it cannot be shown.
type unread struct {
	Place
	Problem error
}

// NewLive returns a view that works until ctx ends.
func NewLive(ctx context.Context) *Live { return &Live{ctx: ctx, verdicts: map[string]*verdictJob{}} }

// Write reads the places afresh. One that is missing or damaged says so, and the rest are shown.
func (l *Live) Write(out io.Writer, places []Place) error {
	var runs []Run
	var studies []studySection
	var missing []unread
	for _, place := range places {
		if place.Dir.IsStudy() {
			if s, err := study.Read(string(place.Dir)); err != nil {
				missing = append(missing, unread{place, err})
			} else {
				studies = append(studies, newStudySection(place.Name, s))
			}
		} else if run, err := readRun(string(place.Dir)); err != nil {
			missing = append(missing, unread{place, err})
		} else {
			run.Name = place.Name
			runs = append(runs, run)
		}
	}
	p := newPage(runs, ByGames, l.verdict)
	p.Studies, p.Unread = studies, missing
	return pageTemplate.ExecuteTemplate(out, "view", p)
}

// verdict never waits: its games are played once, beside the requests.
func (l *Live) verdict(arms []Run) *judgement {
	of := ""
	for _, arm := range arms {
		if arm.Status != Done {
			return judge(l.ctx, arms)
		}
		for _, seed := range arm.Seeds {
			of += fmt.Sprintln(arm.Name, seed.Dir, seed.Games, seed.Seconds)
		}
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	if job := l.verdicts[arms[0].Game]; job != nil {
		if job.of == of {
			return job.result
		}
		job.stop()
	}
	ctx, stop := context.WithCancel(l.ctx)
	job := &verdictJob{of, stop, &judgement{Missing: "its games are being played"}}
	l.verdicts[arms[0].Game] = job
	go func() {
		result := judge(ctx, arms)
		l.lock.Lock()
		defer l.lock.Unlock()
		job.result = result
	}()
	return job.result
}
