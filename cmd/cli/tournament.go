package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/models/store"
)

type tournamentFlags struct {
	match                     matchFlags
	game, anchor, record, out string
	seats                     []string
	checkpoints               int
}

type tournamentResult struct {
	Game     string `json:"game"`
	Seed     uint64 `json:"seed"`
	Openings int    `json:"openings"`
	Fair     bool   `json:"fair_openings"`
	eval.Standings
	Page string `json:"page,omitempty"`
}

func tournamentCommand() *cobra.Command {
	var f tournamentFlags
	command := &cobra.Command{
		Use:   "tournament AGENT|DIR|LIST...",
		Short: "Play a round robin, and rate the agents in Elo",
		Long: `Play every two agents against each other, in each seating that they can fill,
and fit Elo ratings with 95% intervals. The fit allows for a stronger seat and
for clean sweeps. A run directory enters its checkpoints, evenly spaced up to
the last, and DIR:sims=N gives them all search. Up to 64 agents may enter.

NAME= before an agent names it. A LIST is a .csv, .tsv or .txt file: an agent on
each line, or a header with the columns name, agent and perhaps seat. A program
that crashes, hangs or plays illegally forfeits that game. With --out, the same
command goes on after a stop, and a late entrant plays only its own matches.

` + openingsHelp + "\n\n" + agentHelp,
		Example: `  pounce tournament runs/quickstart random greedy circle
  pounce tournament random smartguess mcts:sims=100 --game dots --games 200 --json
  pounce tournament class.csv "ada=exec:python3 ada.py" --game dots --allow-exec --out league`,
		Args: oneOrMore("agents or a run directory"),
		RunE: f.run,
	}
	flags := command.Flags()
	gameFlag(command, &f.game, " (default: the first checkpoint's)")
	flags.StringVar(&f.anchor, "anchor", "", "the `AGENT` that is rated 0 (default: random if it plays, else the first)")
	flags.IntVar(&f.checkpoints, "checkpoints", 8, "enter at most `N` checkpoints of each run")
	flags.StringArrayVar(&f.seats, "seat", nil, "keep an entrant to one seat, as `NAME=SEAT`; repeatable")
	flags.StringVar(&f.out, "out", "", "keep the games in `DIR` as they end, and write a page there")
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
	if f.out != "" {
		if options.Journal, err = f.openJournal(); err != nil {
			return err
		}
		defer options.Journal.Release()
	}
	play := func(ctx context.Context, record func(eval.Game)) (err error) {
		options.Record = record
		result.Standings, err = eval.Tournament(ctx, entrants, anchor, options)
		return err
	}
	if f.record == "" {
		err = play(command.Context(), nil)
	} else {
		err = recordTo(command.Context(), f.record, eval.TournamentCSVRecorder, play)
	}
	if err == nil && f.out != "" {
		result.Page, err = options.Journal.Path(eval.PageFile), publish(command.Context(), options.Journal, game, result.Standings)
	}
	if errors.Is(err, context.Canceled) && f.out != "" {
		progress.say("The games so far are in " + f.out + ". To go on, give the same command.")
	}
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

func (f *tournamentFlags) openJournal() (*eval.Journal, error) {
	record, _ := filepath.Abs(f.record) // A path that has no absolute form cannot be written either.
	if out, _ := filepath.Abs(f.out); filepath.Dir(record) == out && slices.Contains(eval.TournamentFiles, filepath.Base(record)) {
		return nil, spec.Errorf("%s is part of the tournament: give --record another file", f.record)
	}
	return eval.OpenJournal(store.Dir(f.out), progress.say)
}

// publish writes the table for a spreadsheet, and the page.
func publish(ctx context.Context, journal *eval.Journal, game *env.Game, standings eval.Standings) error {
	err := journal.Fill(eval.StandingsFile, func(out io.Writer) error {
		rows := [][]string{{"place", "agent", "elo", "low", "high", "wins", "draws", "losses", "forfeits", "score"}}
		for i, r := range standings.Ratings {
			// Only the name is guarded, since a rating below 0 must stay a number.
			rows = append(rows, cells(i+1, store.CSVText(r.Agent), points(r.Elo), points(r.Low), points(r.High), r.Wins, r.Draws, r.Losses, r.Forfeits, fmt.Sprintf("%.4f", r.Score)))
		}
		return csv.NewWriter(out).WriteAll(rows)
	})
	if err != nil {
		return err
	}
	return journal.Fill(eval.PageFile, func(out io.Writer) error { return report.WriteTournament(ctx, out, game, standings) })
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
		Names: names, Game: game, Checkpoints: f.checkpoints, Anchor: f.anchor, Seats: f.seats,
		New: func(folder, name string, game *env.Game) (*agents.Agent, error) {
			return f.match.limited(func(game *env.Game) (*agents.Agent, error) { return policy.Named(folder, name, game) })(game)
		},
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
		if len(t.Forfeits) > 0 {
			rows[i] = append(rows[i], strconv.Itoa(r.Forfeits))
		}
	}
	if len(t.Forfeits) > 0 {
		header = append(header, "forfeits")
	}
	title := fmt.Sprintf("Round robin on %s, %d games for each pair and seating", t.Game, t.Matches[0].Games)
	out.table(title+openingsNote(t.Openings, t.Fair), header, rows, namesThenNumbers(1))
	note := "No agent played both seats, so the ratings include the worth of the seats."
	if advantage := t.SeatAdvantage; advantage != nil {
		note = fmt.Sprintf("Playing %s is worth %s Elo, which the ratings leave out.", advantage.Seat, plusOrMinus(advantage.Estimate))
	}
	out.line("%s", note)
	for _, forfeit := range t.Forfeits {
		out.line("%s forfeited %d of its games, the first %s", forfeit.Agent, forfeit.Games, forfeit.Reason)
	}
	if t.Page != "" {
		out.line("The cross-table and games to replay are in %s", t.Page)
	}
}

func points(elo float64) int { return int(math.Round(elo)) }

func plusOrMinus(e eval.Estimate) string {
	return fmt.Sprintf("%d ± %d", points(e.Elo), points(e.High-e.Elo))
}
