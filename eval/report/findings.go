package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/internal/seeds"
	"github.com/pounce/pounce/models/store"
)

// Status says whether there is more to come.
type Status string

// The statuses.
const (
	Running Status = "running"
	// Stopped work can be resumed.
	Stopped Status = "stopped"
	Done    Status = "done"
)

func statusOf(running, done bool) Status {
	switch {
	case running:
		return Running
	case done:
		return Done
	}
	return Stopped
}

// readFindings adds what the run said of itself. One that kept nothing is judged by its budget.
func (r *Run) readFindings(running bool) {
	found, err := eval.ReadFindings(store.Dir(r.Dir))
	if err != nil {
		found.Warnings = []string{"its warnings and advice cannot be read: " + err.Error()}
	}
	kept := err == nil && store.Dir(r.Dir).Holds(store.FindingsFile)
	r.Finished = r.Finished || found.Done
	r.Status = statusOf(running, found.Done || r.Finished && !kept)
	r.Rating, r.Choice = cmp.Or(found.Rating, r.Rating), found.Choice
	r.Warnings, r.Advice = append([]string{}, found.Warnings...), append([]eval.Advice{}, found.Advice...)
}

// poolFindings gives an experiment what follows from its seeds. Advice names a run, and so stays with each.
func (r *Run) poolFindings() {
	running, done := store.Dir(r.Dir).InUse(), r.Finished
	var ratings []eval.Placing
	warned := map[string][]string{}
	r.Warnings, r.Advice, r.ProcessorSeconds = []string{}, []eval.Advice{}, 0
	for _, seed := range r.Seeds {
		running, done = running || seed.Status == Running, done && seed.Status == Done
		r.ProcessorSeconds += seed.ProcessorSeconds / float64(len(r.Seeds))
		if seed.Rating != nil {
			ratings = append(ratings, *seed.Rating)
		}
		for _, warning := range seed.Warnings {
			if warned[warning] == nil {
				r.Warnings = append(r.Warnings, warning)
			}
			warned[warning] = append(warned[warning], seed.Name)
		}
	}
	for i, warning := range r.Warnings {
		if names := warned[warning]; len(names) < len(r.Seeds) {
			r.Warnings[i] = strings.Join(names, ", ") + ": " + warning
		}
	}
	r.Status = statusOf(running, done)
	// The score and the rating are means of the same seeds, or there is no rating.
	if len(ratings) > 0 && len(ratings) == r.scoredSeeds() {
		r.Rating = meanRating(ratings)
	}
}

// scoredSeeds is how many an experiment's Results are the mean of.
func (r Run) scoredSeeds() int {
	return len(slices.DeleteFunc(slices.Clone(r.Seeds), func(seed Run) bool { return len(seed.Results) == 0 }))
}

// meanRating has an interval over seeds, with the luck of the games as its floor. If one seed is
// above the ladder, the mean too has only a lower bound.
func meanRating(ratings []eval.Placing) *eval.Placing {
	var values []float64
	var luck float64
	bounded := true
	for _, rating := range ratings {
		point := ratingPoint(rating)
		values, luck = append(values, point.Y), math.Hypot(luck, (point.High-point.Low)/2)
		bounded = bounded && rating.Elo != nil
	}
	mean, radius := stat.Mean(values, nil), luck/float64(len(values))
	if len(values) > 1 {
		radius = max(radius, seeds.Margin(values))
	}
	pooled := &eval.Placing{Low: math.Round(mean - radius), Rungs: []eval.RungResult{}}
	if bounded {
		pooled.Elo, pooled.High = new(math.Round(mean)), new(math.Round(mean+radius))
	}
	return pooled
}
