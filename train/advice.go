package train

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
)

// evidence is what a finished run's own figures show.
type evidence struct {
	config  configs.Config
	game    *env.Game
	dir     store.Dir
	history []eval.Metrics
	seconds float64
	rating  eval.Placing
	// gain is the best checkpoint's over the one from halfway, as [eval.Metrics.Gain] has it, if there is one.
	gain *float64
	// uncovered says that most of a table's positions were new to it.
	playsItself, isTable, uncovered bool
}

// advice puts first what would keep any amount of training from helping.
func (e evidence) advice() []eval.Advice {
	const nearlyAll, many, rising = 0.95, 0.2, 0.05
	all := []eval.Advice{}
	advise := func(finding string, command ...string) {
		all = append(all, eval.Advice{Finding: finding, Command: "pounce " + spec.Quote(command...)})
	}
	again := func(settings ...string) []string {
		command := []string{"train", spec.AsPath(e.dir.Path(store.ConfigFile))}
		for _, setting := range settings {
			command = append(command, "--set", setting)
		}
		return e.withPrograms(command...)
	}
	varied := again("selfplay.random_openings=1", fmt.Sprint("selfplay.opening_moves=", min(2*e.config.SelfPlay.OpeningMoves, 1000)))
	longer := e.withPrograms("train", "--resume", spec.AsPath(string(e.dir)), "--time", twice(e.seconds))

	switch wins, cutOff := e.lateGames(); {
	case cutOff >= many:
		advise(fmt.Sprintf("%.0f%% of its last games were cut off at %d moves, with no result to learn from. Allow more moves, or add a rule that ends the game.",
			100*cutOff, e.config.SelfPlay.MaxMoves), again(fmt.Sprint("selfplay.max_moves=", min(4*e.config.SelfPlay.MaxMoves, 10_000)))...)
	case !e.playsItself:
	case 1-wins[0]-wins[1]-cutOff >= nearlyAll:
		advise("Nearly all its last games were drawn, which teaches little. Longer random openings lead to more that can be won.", varied...)
	case max(wins[0], wins[1]) >= nearlyAll:
		seat := env.Seat(slices.Index(wins[:], max(wins[0], wins[1])))
		advise(fmt.Sprintf("%s won %.0f%% of its last games, so %s has little to learn from. The game may be unfair. Longer random openings give both a chance.",
			e.game.Seats[seat], 100*wins[seat], e.game.Seats[seat.Other()]), varied...)
	}
	switch weak := e.weakness(); {
	case !e.isTable && isBlind(e.game):
		advise("It plays badly because it cannot see: most positions look alike to it. Make Observe show all that decides the game, and train again.", again()...)
	case e.uncovered && e.seconds < 10:
		advise("The table does not cover this game yet. Train longer.", longer...)
	case e.uncovered:
		advise("The table does not cover this game. A network can judge positions that it has never met.", "train", e.game.Spec())
	case e.gain == nil && weak != "":
		advise(weak+"The run was too short to show a trend. Train longer.", longer...)
	case e.gain == nil:
	case *e.gain >= rising:
		advise(weak+"It is still rising: it gained on its own halfway checkpoint. Train longer.", longer...)
	default:
		e.adviseLevel(weak+"It has been level for the last half of the run. ", advise)
	}
	return all
}

// withPrograms completes a command that reads the run's config, and so must be let start the programs that it names.
func (e evidence) withPrograms(command ...string) []string {
	if slices.ContainsFunc(slices.Concat(e.config.Evaluation.Against, e.config.TrainedAgainst()), func(name string) bool { return policy.KindOf(name, e.game) == policy.Exec }) {
		return append(command, "--allow-exec")
	}
	return command
}

func (e evidence) adviseLevel(finding string, advise func(string, ...string)) {
	game, other := e.game.Spec(), map[configs.Algorithm]configs.Algorithm{configs.TD: configs.AlphaZero, configs.AlphaZero: configs.TD}[e.config.Algorithm]
	switch strongest := e.rating.Rungs[len(e.rating.Rungs)-1]; {
	case strongest.Opponent == "perfect" && strongest.High >= 0.5:
		advise(finding+"It holds its own against perfect play: look for any line that beats it.", "audit", spec.AsPath(string(e.dir)))
	case strongest.Low > 0.5:
		advise(finding+"It beat every rung that there was time to try: see how strong it is.", "rate", spec.AsPath(string(e.dir)))
	case other == "":
		advise(finding+"Let a trial pick another learner.", "train", game)
	case e.weakness() != "":
		advise(finding+"Check that Observe shows all that decides the game. If it does, the other learner may suit it better.", "train", game, "--set", "algorithm="+string(other))
	default:
		advise(finding+"Search makes it stronger with no training.", "rate", spec.AsPath(string(e.dir))+":sims=64")
	}
}

// weakness is a sentence if the policy loses to a rung that any trained one should beat, or cannot beat random.
func (e evidence) weakness() string {
	feeble := []string{"random", "mcts:sims=10", "mcts:sims=30", "mcts:sims=100", "alphabeta:depth=1", "alphabeta:depth=2"}
	for _, rung := range e.rating.Rungs {
		if rung.High < 0.5 && slices.Contains(feeble, rung.Opponent) {
			return fmt.Sprintf("It plays badly: it loses to %s, which has had no training. ", rung.Opponent)
		}
	}
	if e.rating.Low <= 0 && e.rating.High != nil {
		return "It cannot yet be shown to beat random moves. "
	}
	return ""
}

// isBlind says that random games show far fewer observations than boards.
func isBlind(game *env.Game) bool {
	const positions, few = 1000, 4
	boards, observations := map[string]bool{}, map[string]bool{}
	gym, rng := env.New(game, env.Settings{MaxMoves: positions / 10}), env.Rand(0)
	// With no opponent and legal moves, the environment cannot fail.
	step, _ := gym.Reset(0)
	for range positions {
		if step.Done() {
			step, _ = gym.ResetNext()
			continue
		}
		seen, _ := binary.Append(nil, binary.LittleEndian, step.Observation)
		boards[gym.Render()], observations[string(seen)] = true, true
		step, _ = gym.Step(step.Info.Legal[rng.IntN(len(step.Info.Legal))])
	}
	return few*len(observations) < len(boards)
}

// lateGames gives shares of about the last quarter of the training games.
func (e evidence) lateGames() (wins [2]float64, cutOff float64) {
	if len(e.history) == 0 {
		return wins, 0
	}
	last := e.history[len(e.history)-1].Games
	games, before := 0.0, 0
	for _, line := range e.history {
		if played := float64(line.Games - before); 4*line.Games > 3*last {
			wins[0], wins[1] = wins[0]+played*line.Wins[e.game.Seats[0]], wins[1]+played*line.Wins[e.game.Seats[1]]
			games, cutOff = games+played, cutOff+played*line.CutOff
		}
		before = line.Games
	}
	return [2]float64{wins[0] / games, wins[1] / games}, cutOff / games
}

// twice is a round time, of about twice so many seconds and a minute at least.
func twice(taken float64) string {
	return fmt.Sprintf("%.0fm", max(time.Minute, seconds(2*taken)).Minutes())
}
