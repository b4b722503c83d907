package cli

import (
	"fmt"
	"strings"

	"github.com/pounce/pounce/eval/analysis"
)

// write puts the boards first, so that the figures and the verdicts stay on the screen.
func (a auditReport) write(out *page, audit analysis.Audit) {
	var rows [][]string
	for _, findings := range a.Results {
		a.writeWorst(out, findings)
		rows = append(rows,
			accuracyRow(findings.Seat, "own", findings.OwnLines), accuracyRow(findings.Seat, "random", findings.RandomLines))
	}
	out.table(fmt.Sprintf("%s on %s, %d games a row", a.Agent, a.Game, audit.Games),
		[]string{"seat", "lines", "decisive", "mistakes", "thrown away", "95% interval"}, rows,
		namesThenNumbers(2))
	for _, findings := range a.Results {
		a.writeVerdict(out, findings.Seat, findings.Verdict, audit)
	}
}

func accuracyRow(seat, lines string, accuracy analysis.Accuracy) []string {
	if accuracy.Decisive == 0 {
		return []string{seat, lines, "0", "0", "-", "-"}
	}
	return cells(seat, lines, accuracy.Decisive, accuracy.Mistakes, percent(accuracy.Share), percentRange(accuracy.Low, accuracy.High))
}

// writeWorst prefers mistakes that the agent can be led into.
func (a auditReport) writeWorst(out *page, findings analysis.Findings) {
	lines, worst := "its own lines", findings.OwnLines.Worst
	if len(worst) == 0 {
		lines, worst = "random lines", findings.RandomLines.Worst
	}
	for i, mistake := range worst {
		out.wrap("", fmt.Sprintf("Mistake %d as %s, in %s: %s turns %s into %s.",
			i+1, findings.Seat, lines, mistake.Played, resultFor(findings.Seat, mistake.Before), resultFor(findings.Seat, mistake.After)))
		a.writePosition(out, mistake.Start, mistake.Moves, mistake.Board)
		out.wrap("  correct  ", strings.Join(mistake.Correct, " "))
		out.line("")
	}
}

func (a auditReport) writeVerdict(out *page, seat string, verdict analysis.Verdict, audit analysis.Audit) {
	out.line("")
	text := explainVerdict(seat, verdict)
	switch {
	case audit.Starts == 0:
	case verdict.Conclusion == analysis.Undecided:
		text = "undecided. " + explainStarts(verdict, audit) + " Raise --positions to look further."
	case verdict.Conclusion == analysis.Beaten:
		text = "beaten. " + explainStarts(verdict, audit) + strings.TrimPrefix(text, "beaten.")
	}
	out.wrap("", fmt.Sprintf("As %s: %s", seat, text))
	if verdict.Conclusion == analysis.Beaten {
		a.writePosition(out, verdict.Start, verdict.Line, verdict.Board)
	}
}

func explainStarts(v analysis.Verdict, audit analysis.Audit) string {
	text := fmt.Sprintf("A line that beats it was found from %d of %d winnable starts.", v.BeatenStarts, v.WinnableStarts)
	if v.UnbeatenStarts > 0 {
		text += fmt.Sprintf(" From %d every line was tried, and none does.", v.UnbeatenStarts)
	}
	if open := v.WinnableStarts - v.BeatenStarts - v.UnbeatenStarts; open > 0 {
		text += fmt.Sprintf(" From %d none was found in %d positions each, which does not show that there is none.", open, audit.Positions)
	}
	if v.WinnableStarts < audit.Starts {
		text += " The game gave no more such starts."
	}
	if v.BeatenStarts > 1 {
		text += " --json lists the lines, and the shortest follows."
	}
	return text
}

func explainVerdict(seat string, v analysis.Verdict) string {
	searched, starts := fmt.Sprintf("%d positions", v.Positions), v.Starts+v.LostStarts
	if starts > 1 {
		searched += fmt.Sprintf(", from %d of %d random starts", v.Starts, starts)
	}
	if v.LostStarts > 0 {
		searched += "; the rest are lost for any agent"
	}
	switch {
	case v.Conclusion == analysis.Beaten:
		text := fmt.Sprintf("beaten. This line ends in %s, where perfect play gives %s.", resultFor(seat, v.Winner), resultFor(seat, v.Perfect))
		if v.Random {
			text += " The agent plays at random, so it may answer otherwise."
		}
		return text
	case v.Conclusion == analysis.Undecided:
		return fmt.Sprintf("undecided. No line beat it before the limit (%s): raise --positions.", searched)
	case v.Conclusion == analysis.LostStart && starts > 1:
		return fmt.Sprintf("lost from the start. A perfect opponent beats any agent from all %d random starts.", starts)
	case v.Conclusion == analysis.LostStart:
		return "lost from the start. A perfect opponent beats any agent in this seat."
	case v.Random:
		return fmt.Sprintf("unbeaten in every line of the opponent (%s). This is no proof: the agent plays at random, "+
			"and only a few of its choices were followed.", searched)
	default:
		return fmt.Sprintf("unbeaten, proved by exhaustion. No line of the opponent leaves it with less than perfect play would (%s).", searched)
	}
}

// resultFor names a game's end as a seat sees it.
func resultFor(seat, winner string) string {
	switch winner {
	case seat:
		return "a win"
	case "draw":
		return "a draw"
	default:
		return "a loss"
	}
}

func (a auditReport) writePosition(out *page, start string, moves []string, board string) {
	for line := range strings.Lines(board) {
		out.line("%s", strings.TrimRight("    "+line, " \n"))
	}
	if start != a.Game {
		out.wrap("  start    ", start)
	}
	if len(moves) > 0 {
		out.wrap("  moves    ", strings.Join(moves, " "))
	}
}
