package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/train"
)

type trainingDisplay struct {
	// heading waits for the first report, so that a refused run prints only its error.
	heading    string
	checkpoint int
}

func (d *trainingDisplay) show(p train.Progress) {
	if d.heading != "" {
		progress.say(d.heading)
		d.heading = ""
	}
	if p.Checkpoint != d.checkpoint {
		d.checkpoint = p.Checkpoint
		progress.announce(scoreLines(p))
	}
	status := fmt.Sprintf("%d games in %s", p.Games, p.Elapsed.Round(time.Second))
	if p.Left > 0 || p.Fraction >= 1 {
		status = fmt.Sprintf("%s left, %s", p.Left.Round(time.Second), status)
	}
	progress.update(p.Fraction, status)
}

// scoreLines gives a line to each seat.
func scoreLines(p train.Progress) string {
	var lines strings.Builder
	fmt.Fprintf(&lines, "Checkpoint %d", p.Checkpoint)
	if p.IsBest {
		lines.WriteString(", the best so far")
	}
	if p.Rating != nil {
		fmt.Fprintf(&lines, ": %s; %s", p.Rating, p.Rating.Verdict)
	}
	scores := slices.Concat(p.Scores, p.Duel)
	place := func(r eval.Result) int {
		return slices.IndexFunc(p.Scores, func(s eval.Result) bool { return s.Seat == r.Seat })
	}
	slices.SortStableFunc(scores, func(a, b eval.Result) int { return place(a) - place(b) })
	for i, score := range scores {
		if i == 0 || score.Seat != scores[i-1].Seat {
			fmt.Fprintf(&lines, "\n  as %s against ", score.Seat)
		} else {
			lines.WriteString(", ")
		}
		fmt.Fprintf(&lines, "%s (%.0f%%)", score.Opponent, 100*score.Score)
	}
	return lines.String()
}

func writeSummary(out *page, summary train.Summary) {
	if summary.BestCheckpoint == 0 {
		writeNext(out, summary.Best, []string{resumeArguments(summary.Dir) + " --time 5m"})
		return
	}
	if summary.Stalled {
		out.line("The run has stopped improving, so evaluation.patience ends it.")
	}
	if summary.Choice != "" {
		out.wrap("", summary.Choice)
	}
	out.line("Trained on %d games of %s in %.0f s.", summary.Games, summary.Game, summary.Seconds)
	out.line("The best checkpoint is number %d. On new games, with no search:", summary.BestCheckpoint)
	out.line("%s", ratingLine(*summary.Rating))
	if summary.Rating.Elo == nil {
		out.line("That is the strongest that this run had the time to try.")
	}
	writeScores(out, "Against the baselines, with no random openings:", summary.Results)
	for _, warning := range summary.Warnings {
		out.wrap("Warning: ", warning)
	}
	for _, advice := range summary.Advice {
		out.wrap("", advice.Finding)
		out.line("  %s%s", program(), strings.TrimPrefix(advice.Command, "pounce"))
	}
	dir := asArgument(summary.Dir)
	// The same seats as in the table above.
	same := ""
	if len(summary.Results) > 0 && !slices.ContainsFunc(summary.Results, func(r eval.Result) bool { return r.Seat != summary.Results[0].Seat }) {
		same = " --seat " + spec.Quote(summary.Results[0].Seat)
	}
	next := []string{"rate " + dir + same}
	if summary.Algorithm == configs.AlphaZero || summary.Algorithm == configs.TD {
		next = append(next, "rate "+dir+":sims=64"+same)
	}
	next = append(next, "report "+dir, "play --against "+dir)
	writeNext(out, summary.Best, next)
}
