package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
)

const openingsHelp = `On a game with one start position, each game opens with a few random moves, so
that deterministic players do not repeat one game. They are moves that leave the
result as it was, and both seats get the same ones. --openings N plays any N
random moves instead, lost or not, and --openings 0 plays from the start itself.`

// matchFlags are the flags of every command that plays matches.
type matchFlags struct {
	agentFlags
	games, workers, openings int
	seed                     uint64
	openingsFlag             *pflag.Flag
}

// add gives a command --games, --seed, --workers, --openings and --move-limit.
func (f *matchFlags) add(command *cobra.Command, games int, gamesUsage string) {
	flags := command.Flags()
	flags.IntVar(&f.games, "games", games, gamesUsage)
	seedFlag(command, &f.seed, 1, "the starts and the random choices")
	workersFlag(command, &f.workers, "play `N` games at once")
	flags.IntVar(&f.openings, "openings", 0, "open each game with any `N` random moves; 0 for none (default: a few fair ones)")
	f.openingsFlag = flags.Lookup("openings")
	f.agentFlags.add(command)
}

// options takes the game because the default number of opening moves depends on it.
func (f *matchFlags) options(game *env.Game) eval.Options {
	options := eval.Options{Games: f.games, Seed: f.seed, Workers: f.workers, Openings: f.openings, Progress: progress.count("games")}
	if !f.openingsFlag.Changed {
		return options.WithFairOpenings(game)
	}
	return options
}

// agentFlags are the flags of every command that may run an exec: agent.
type agentFlags struct{ moveLimit, startLimit time.Duration }

// add gives a command --move-limit and --start-limit.
func (f *agentFlags) add(command *cobra.Command) {
	command.Flags().DurationVar(&f.moveLimit, "move-limit", agents.DefaultMoveLimit, "the `TIME` that an exec: agent may take over a move")
	command.Flags().DurationVar(&f.startLimit, "start-limit", agents.DefaultStartLimit, "the `TIME` more that it may take over its first, to start up")
}

func (f *agentFlags) check() error {
	if f.moveLimit <= 0 {
		return spec.Errorf("--move-limit is %s: must be more than 0, such as 500ms or 1m", f.moveLimit)
	}
	if f.startLimit < 0 {
		return spec.Errorf("--start-limit is %s: must be 0 or more, such as 30s", f.startLimit)
	}
	return nil
}

// newAgent is agents.New with the move limit.
func (f *agentFlags) newAgent(name string, game *env.Game) (*agents.Agent, error) {
	return f.limited(func(game *env.Game) (*agents.Agent, error) { return agents.New(name, game) })(game)
}

// seatedAgent reads an agent with --game and --seat. With no seat it takes all that it can play.
func (f *agentFlags) seatedAgent(name, gameSpec, seatName string) (*agents.Agent, []env.Seat, error) {
	game, err := optionalGame(gameSpec)
	if err != nil {
		return nil, nil, err
	}
	agent, err := f.newAgent(name, game)
	if err != nil {
		return nil, nil, err
	}
	if seatName == "" {
		return agent, agent.Seats(), nil
	}
	seat, err := agent.Game.ParseSeat(seatName)
	if err != nil {
		return nil, nil, err
	}
	if !slices.Contains(agent.Seats(), seat) {
		return nil, nil, spec.Errorf("%s cannot play %s, only %s", agent.Name, agent.Game.Seats[seat], agent.Game.Seats[seat.Other()])
	}
	return agent, []env.Seat{seat}, nil
}

// opponents makes those that are named, or else the baselines. It refuses one that was asked for by name and would get no game.
func (f *agentFlags) opponents(against []string, agent *agents.Agent, seats []env.Seat) ([]*agents.Agent, error) {
	names := against
	if len(names) == 0 {
		names = baselines.Usual(agent.Game)
	}
	var opponents []*agents.Agent
	for _, name := range names {
		opponent, err := f.newAgent(name, agent.Game)
		if err != nil {
			return nil, err
		}
		fits := slices.ContainsFunc(seats, func(seat env.Seat) bool {
			return slices.Contains(opponent.Seats(), seat.Other())
		})
		if !fits && len(against) > 0 {
			taken := seats[0]
			return nil, spec.Errorf("%s and %s would both play %s: choose an opponent that plays %s",
				agent.Name, opponent.Name, agent.Game.Seats[taken], agent.Game.Seats[taken.Other()])
		}
		opponents = append(opponents, opponent)
	}
	return opponents, nil
}

// optionalGame returns nil for no spec, which leaves the game to a checkpoint.
func optionalGame(gameSpec string) (*env.Game, error) {
	if gameSpec == "" {
		return nil, nil
	}
	return env.Make(gameSpec)
}

// gameArgument has a command take a game's spec as its argument, or by --game as the others do.
// If the game is not required, the spec may be empty.
func gameArgument(command *cobra.Command, required bool, run func(command *cobra.Command, gameSpec string) error) {
	var flag string
	gameFlag(command, &flag, ", in place of the argument")
	command.Args = optionalArgument
	command.RunE = func(command *cobra.Command, args []string) error {
		switch text := cmp.Or(strings.Join(args, ""), flag); {
		case len(args) > 0 && flag != "":
			return spec.Errorf("the game is given twice, as %.60q and by --game: keep one", args[0])
		case text == "" && required:
			return arguments("a game")(command, nil)
		default:
			return run(command, text)
		}
	}
}

// limited gives a maker's agents the move limit.
func (f *agentFlags) limited(maker policy.Maker) policy.Maker {
	return func(game *env.Game) (*agents.Agent, error) {
		if err := f.check(); err != nil {
			return nil, err
		}
		agent, err := maker(game)
		if err == nil {
			agent.MoveLimit, agent.StartLimit = f.moveLimit, f.startLimit
		}
		return agent, err
	}
}

// openingsNote is a line to follow a table's title, or nothing if there were no openings.
func openingsNote(openings int, fair bool) string {
	switch {
	case openings == 0:
		return ""
	case fair:
		return fmt.Sprintf("\nGames open with about %d random moves that leave the result as it was.", openings)
	}
	return fmt.Sprintf("\nGames open at random up to move %d, which may decide them.", openings)
}

func warnOfRepeats(out io.Writer, results []eval.Result) {
	repetitive := 0
	for _, result := range results {
		if result.Repetitive() {
			repetitive++
		}
	}
	if repetitive > 0 {
		fmt.Fprintf(out, "warning: most games were repeats in %d of %d matches, and the intervals count only distinct games: more --openings would vary them\n",
			repetitive, len(results))
	}
}
