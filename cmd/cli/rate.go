package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/eval"
)

// ratePatience keeps the rating of a slow agent to about half a minute on two cores.
const ratePatience = 20 * time.Second

type rateFlags struct {
	agentFlags
	game, seat string
	options    eval.RateOptions
}

type rating struct {
	Game  string `json:"game"`
	Agent string `json:"agent"`
	Seed  uint64 `json:"seed"`
	eval.Placing
}

func rateCommand() *cobra.Command {
	var f rateFlags
	command := &cobra.Command{
		Use:   "rate AGENT",
		Short: "Tell how strong an agent is",
		Long: `Place an agent on its game's ladder, and give one rating with its interval. The
rungs are random at 0 Elo, searches of rising effort, the game's own baselines,
and perfect where that is cheap. A lead of 400 Elo is odds of ten to one.

The agent plays the rungs near its own strength, in both seats. A slow one gets
fewer games, and so a wider interval, unless you give --games.

` + agentHelp,
		Example: `  pounce rate runs/quickstart
  pounce rate pretrained:sims=64 --game dots
  pounce rate "exec:python3 bot.py" --game dara --games 400 --json`,
		Args: arguments("an agent"),
		RunE: f.run,
	}
	gameFlag(command, &f.game, ofCheckpoint)
	seatFlag(command, &f.seat, "the agent's", "all that it can play")
	command.Flags().IntVar(&f.options.Games, "games", 0, "play up to `N` games for each rung and seat (default: 12 to 120, by the rung's cost)")
	seedFlag(command, &f.options.Seed, 1, "the starts and the random choices")
	workersFlag(command, &f.options.Workers, "play `N` games at once")
	f.add(command)
	return command
}

func (f *rateFlags) run(command *cobra.Command, args []string) error {
	agent, seats, err := f.seatedAgent(args[0], f.game, f.seat)
	if err != nil {
		return err
	}
	options := f.options
	options.Seats = seats
	options.Progress = func(fraction float64, rung string) { progress.update(fraction, "against "+rung) }
	if options.Games == 0 {
		options.Patience = ratePatience
	}
	ladder, err := eval.NewLadder(command.Context(), agent.Game)
	if err != nil {
		return err
	}
	result := rating{Game: agent.Game.Spec(), Agent: agent.Name, Seed: options.Seed}
	if result.Placing, err = ladder.Rate(command.Context(), agent, options); err != nil {
		return err
	}
	return show(command, result, result.write)
}

func (r rating) write(out *page) {
	var rows [][]string
	for _, rung := range r.Rungs {
		rows = append(rows, cells(rung.Opponent, rung.Seat, rung.Elo, rung.Games, percent(rung.Score), percentRange(rung.Low, rung.High)))
	}
	header := []string{"rung", "agent's seat", "rung's Elo", "games", "score", "95% interval"}
	out.table(fmt.Sprintf("%s on %s", r.Agent, r.Game), header, rows, namesThenNumbers(2))
	out.line("%s", ratingLine(r.Placing))
}

func ratingLine(p eval.Placing) string {
	return fmt.Sprintf("Rating: %s, where random is 0.\nIt %s.", p, p.Verdict)
}
