package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/cmd/cli/internal/console"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

type playFlags struct {
	agentFlags
	against, seat string
	seed          uint64
	level         int
}

func playCommand() *cobra.Command {
	var f playFlags
	command := &cobra.Command{
		Use:   "play [SPEC]",
		Short: "Play a game against an agent, in the terminal",
		Long: `Play a game against an agent. With no SPEC the game is that of the checkpoint
given to --against, or else ` + defaultGame() + `. At the prompt, or from a pipe, type:

` + console.Help + "\n\n" + agentHelp,
		Example: `  pounce play
  pounce play dara --level 3
  pounce play dots:rows=2,cols=3 --against perfect --seat second
  pounce play --against runs/quickstart:sims=64`,
	}
	gameArgument(command, false, f.run)
	flags := command.Flags()
	flags.StringVar(&f.against, "against", "", "the opposing `AGENT` (default: pretrained with search where it fits, else a search alone)")
	flags.IntVar(&f.level, "level", 0, "the opponent's strength `N`, from 1 to 10 (default: its best)")
	seatFlag(command, &f.seat, "your", "the one that starts, if the opponent can play the other")
	seedFlag(command, &f.seed, 0, "the starts, the dice and the random choices (default: a fresh one, which is shown)")
	f.add(command)
	return command
}

// defaultGame falls back on the first, for a program that has only games of its own.
func defaultGame() (name string) {
	for _, definition := range env.Definitions() {
		if name == "" || definition.Name == "circlecat" {
			name = definition.Name
		}
	}
	return name
}

func (f *playFlags) run(command *cobra.Command, gameSpec string) (err error) {
	if !command.Flags().Changed("seed") {
		const shortEnoughToRetype = 1_000_000
		f.seed = rand.Uint64N(shortEnoughToRetype)
	}
	if command.Flags().Changed("level") {
		f.against, err = f.atLevel()
		if err != nil {
			return err
		}
	}
	options := console.Options{
		Seed:   f.seed,
		Colour: term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb" && os.Getenv("NO_COLOR") == "",
		Echo:   !term.IsTerminal(int(os.Stdin.Fd())),
	}
	options.Opponent, err = f.opponent(gameSpec)
	if err != nil {
		return err
	}
	options.Seat, err = f.ownSeat(options.Opponent)
	if err != nil {
		return err
	}
	game := options.Opponent.Game
	options.Helper, err = agents.New(baselines.Default(game), game)
	if err != nil {
		return err
	}
	if options.Opponent.Checkpoint != nil && policy.PretrainedGuide(game) == nil {
		options.Helper = baselines.Coach(options.Opponent)
	}
	return console.Play(command.Context(), os.Stdin, os.Stdout, options)
}

// atLevel names the opponent with --level as its option.
func (f *playFlags) atLevel() (string, error) {
	name := cmp.Or(f.against, policy.PretrainedName)
	if f.level < 1 || f.level > policy.MaxLevel {
		return "", spec.Errorf("--level is %d: must be from 1 to %d", f.level, policy.MaxLevel)
	}
	_, bare := policy.SplitLabel("", name)
	_, missing := os.Stat(bare)
	if kind := policy.KindOf(name, nil); kind == policy.Baseline || kind == policy.Exec || missing != nil && strings.Contains(bare, "=") {
		return "", spec.Errorf("--level grades pretrained, a run or a checkpoint, with no other options, and not %.60s", name)
	}
	return fmt.Sprintf("%s:level=%d", name, f.level), nil
}

func (f *playFlags) opponent(gameSpec string) (*agents.Agent, error) {
	if gameSpec == "" && f.against != "" && policy.KindOf(f.against, nil) == policy.Path {
		return f.newAgent(f.against, nil)
	}
	game, err := env.Make(cmp.Or(gameSpec, defaultGame()))
	if err == nil && game.HasDice() {
		err = game.Verify()
	}
	if err != nil {
		if _, agentErr := policy.Open(gameSpec); agentErr == nil {
			return nil, spec.Errorf("%s is an agent, not a game: give it to --against", gameSpec)
		}
		return nil, err
	}
	return f.newAgent(cmp.Or(f.against, baselines.Default(game)), game)
}

func (f *playFlags) ownSeat(against *agents.Agent) (seat env.Seat, err error) {
	game := against.Game
	if f.seat == "" {
		seat = game.Start(env.Rand(f.seed)).ToMove()
	} else {
		seat, err = game.ParseSeat(f.seat)
		if err != nil {
			return 0, err
		}
	}
	switch {
	case slices.Contains(against.Seats(), seat.Other()):
		return seat, nil
	case f.seat == "":
		return seat.Other(), nil
	default:
		return 0, spec.Errorf("%s plays only %s: take --seat %s, or choose another opponent", against.Name, game.Seats[seat], game.Seats[seat.Other()])
	}
}
