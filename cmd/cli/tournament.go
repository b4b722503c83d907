package cli

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
)

type tournamentFlags struct {
	match                matchFlags
	game, anchor, record string
	checkpoints          int
}

type tournamentResult struct {
	Game     string `json:"game"`
	Seed     uint64 `json:"seed"`
	Openings int    `json:"openings"`
	Fair     bool   `json:"fair_openings"`
	eval.Standings
}

func tournamentCommand() *cobra.Command {
	var f tournamentFlags
	command := &cobra.Command{
		Use:   "tournament AGENT|DIR...",
		Short: "Play a round robin, and rate the agents in Elo",
		Long: `Play every two agents against each other, in each seating that they can fill,
and fit Elo ratings with 95% intervals. The fit allows for a stronger seat and
for clean sweeps. A run directory enters its checkpoints, evenly spaced up to
the last, and DIR:sims=N gives them all search. Up to 64 agents may enter.

` + openingsHelp + "\n\n" + agentHelp,
		Example: `  pounce tournament runs/quickstart random greedy circle
  pounce tournament random smartguess mcts:sims=100 --game dots --games 200 --json`,
		Args: oneOrMore("agents or a run directory"),
		RunE: f.run,
	}
	flags := command.Flags()
	gameFlag(command, &f.game, " (default: the first checkpoint's)")
	flags.StringVar(&f.anchor, "anchor", "", "the `AGENT` that is rated 0 (default: random if it plays, else the first)")
	flags.IntVar(&f.checkpoints, "checkpoints", 8, "enter at most `N` checkpoints of each run")
	f.match.add(command, 100, "play `N` games for each pair and seating")
	recordFlag(command, &f.record)
	return command
}

func (f *tournamentFlags) run(command *cobra.Command, args []string) error {
	entrants, anchor, err := f.entrants(command.ErrOrStderr(), args)
	if err != nil {
		return err
	}
	game := entrants[0].Game
	options := f.match.options(game)
	result := tournamentResult{Game: game.Spec(), Seed: options.Seed, Openings: options.Openings, Fair: options.Fair}
	err = recording(command.Context(), f.record, func(ctx context.Context, record func(eval.Game)) (err error) {
		options.Record = record
		result.Standings, err = eval.Tournament(ctx, entrants, anchor, options)
		return err
	})
	if err != nil {
		return err
	}
	var results []eval.Result
	for _, match := range result.Matches {
		results = append(results, match.Result)
	}
	defer warnOfRepeats(command.ErrOrStderr(), results)
	return show(command, result, result.write)
}

func (f *tournamentFlags) entrants(notes io.Writer, names []string) (entrants []*agents.Agent, anchor int, err error) {
	if f.checkpoints < 1 {
		return nil, 0, spec.Errorf("--checkpoints is %d: must be 1 or more", f.checkpoints)
	}
	game, err := optionalGame(f.game)
	if err != nil {
		return nil, 0, err
	}
	return entries{
		Names: names, Game: game, Checkpoints: f.checkpoints, Anchor: f.anchor, New: f.match.newAgent,
		Thinned: func(run string, entered, saved int) {
			fmt.Fprintf(notes, "%s enters %d of its %d checkpoints; --checkpoints sets how many\n", run, entered, saved)
		},
	}.open()
}

func (t tournamentResult) write(out *page) {
	header := []string{"agent", "Elo", "95% interval", "over next", "wins", "draws", "losses", "score"}
	rows := make([][]string, len(t.Ratings))
	for i, r := range t.Ratings {
		interval, overNext := fmt.Sprintf("%d to %d", points(r.Low), points(r.High)), ""
		if r.Agent == t.Anchor {
			interval = "anchor"
		}
		if r.OverNext != nil {
			overNext = plusOrMinus(*r.OverNext)
		}
		rows[i] = cells(r.Agent, points(r.Elo), interval, overNext, r.Wins, r.Draws, r.Losses, percent(r.Score))
	}
	title := fmt.Sprintf("Round robin on %s, %d games for each pair and seating", t.Game, t.Matches[0].Games)
	out.table(title+openingsNote(t.Openings, t.Fair), header, rows, namesThenNumbers(1))
	note := "No agent played both seats, so the ratings include the worth of the seats."
	if advantage := t.SeatAdvantage; advantage != nil {
		note = fmt.Sprintf("Playing %s is worth %s Elo, which the ratings leave out.", advantage.Seat, plusOrMinus(advantage.Estimate))
	}
	out.line("%s", note)
}

func points(elo float64) int { return int(math.Round(elo)) }

func plusOrMinus(e eval.Estimate) string {
	return fmt.Sprintf("%d ± %d", points(e.Elo), points(e.High-e.Elo))
}
