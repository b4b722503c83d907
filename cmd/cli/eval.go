package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/record"
)

const agentHelp = `An agent is a baseline that pounce games lists, pretrained, a run directory (its best
checkpoint), a checkpoint file, or "exec:COMMAND" for a program that speaks the
engine protocol. A network takes options, as in runs/cat:sims=200: sims=N or
time=100ms to search (one of td also takes positions=N), temperature=T to draw
its moves at random, prove=N to try the solver on N positions a move, or level=1
to level=10 for graded strength.`

type evalFlags struct {
	match              matchFlags
	game, seat, record string
	against            []string
}

type evaluation struct {
	Game     string        `json:"game"`
	Agent    string        `json:"agent"`
	Seed     uint64        `json:"seed"`
	Openings int           `json:"openings"`
	Fair     bool          `json:"fair_openings"`
	Results  []eval.Result `json:"results"`
	// Paired has a result over both seats for each opponent that was met in both.
	Paired []eval.Result `json:"paired"`
	// Timing has an entry for each result. It stands apart because it alone varies from run to run.
	Timing []timing `json:"timing"`
}

type timing struct {
	Opponent       string  `json:"opponent"`
	Seat           string  `json:"seat"`
	SecondsPerMove float64 `json:"seconds_per_move"`
}

func evalCommand() *cobra.Command {
	var f evalFlags
	command := &cobra.Command{
		Use:   "eval AGENT",
		Short: "Score an agent against others",
		Long: `Score an agent against each opponent, in each seat that the two can fill.
A draw is half a point. All matches meet the same start positions, and the same
seed gives the same result on any number of workers.

` + openingsHelp + "\n\n" + agentHelp,
		Example: `  pounce eval runs/quickstart
  pounce eval runs/quickstart:sims=64 --against runs/quickstart --games 1000 --json
  pounce eval "exec:python3 bot.py" --game dots --record games.csv`,
		Args: arguments("an agent"),
		RunE: f.run,
	}
	flags := command.Flags()
	gameFlag(command, &f.game, ofCheckpoint)
	flags.StringArrayVar(&f.against, "against", nil, "an opposing `AGENT`; repeatable (default: random and the game's own baselines)")
	seatFlag(command, &f.seat, "the agent's", "all that it can play")
	f.match.add(command, 400, "play `N` games for each opponent and seat")
	recordFlag(command, &f.record)
	return command
}

func (f *evalFlags) run(command *cobra.Command, args []string) error {
	agent, seats, err := f.match.seatedAgent(args[0], f.game, f.seat)
	if err != nil {
		return err
	}
	options := f.match.options(agent.Game)
	options.Seats = seats
	opponents, err := f.match.opponents(f.against, agent, options.Seats)
	if err != nil {
		return err
	}
	result := evaluation{Game: agent.Game.Spec(), Agent: agent.Name, Seed: options.Seed, Openings: options.Openings, Fair: options.Fair}
	var clocks []record.Clock
	err = recording(command.Context(), f.record, func(ctx context.Context, keep func(eval.Game)) (err error) {
		options.Record = func(game eval.Game) {
			if game.Number == 1 {
				clocks = append(clocks, record.Clock{})
			}
			clocks[len(clocks)-1].Add(game.Clock)
			keep(game)
		}
		result.Results, err = eval.Against(ctx, agent, opponents, options)
		return err
	})
	if err != nil {
		return err
	}
	for i, r := range result.Results {
		result.Timing = append(result.Timing, timing{Opponent: r.Opponent, Seat: r.Seat, SecondsPerMove: clocks[i].PerMove().Seconds()})
	}
	result.Paired = eval.Paired(result.Results)
	defer warnOfRepeats(command.ErrOrStderr(), result.Results)
	return show(command, result, result.write)
}

func (e evaluation) write(out *page) {
	header, rows := scoreCells(e.Results)
	for i, result := range e.Results {
		rows[i] = append(rows[i], fmt.Sprintf("%.1f", result.MeanLength), briefTime(e.Timing[i].SecondsPerMove))
	}
	_, paired := scoreCells(e.Paired)
	for i, result := range e.Paired {
		rows = append(rows, append(paired[i], fmt.Sprintf("%.1f", result.MeanLength), ""))
	}
	title := fmt.Sprintf("%s on %s, %d games a seat", e.Agent, e.Game, e.Results[0].Games)
	out.table(title+openingsNote(e.Openings, e.Fair), append(header, "length", "per move"), rows, namesThenNumbers(2))
}

// briefTime keeps two digits, which is all that a wall clock deserves.
func briefTime(seconds float64) string {
	exact, unit := time.Duration(seconds*float64(time.Second)), time.Nanosecond
	for exact >= 100*unit {
		unit *= 10
	}
	return exact.Round(unit).String()
}
