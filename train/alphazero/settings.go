package alphazero

import (
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/learner"
)

// Settings are the keys of the section search.
type Settings struct {
	// Simulations is the size of the search for each move of a training game.
	// Paper: AlphaGo Zero 1,600.
	Simulations int `yaml:"simulations" validate:"min=1,max=10000"`
	// RootMoves is how many moves the search compares.
	// Paper: Gumbel AlphaZero 16.
	RootMoves int `yaml:"root_moves" validate:"min=1,max=1000"`
	// ValueRange is the least spread of move values that the search takes at full weight.
	ValueRange float64 `yaml:"value_range" validate:"gt=0,max=2"`
	// Lambda blends the value target, from the search's value (0) to the game's result (1).
	Lambda float64 `yaml:"lambda" validate:"min=0,max=1"`
	// Resign ends three games in four early, once four searches running have found one seat's
	// value above it. Zero plays every game out.
	// Paper: AlphaGo Zero plays out one game in ten.
	Resign float64 `yaml:"resign" validate:"min=0,lt=1"`
	// Sensible keeps the search from moves that are known to be no better than another.
	Sensible bool `yaml:"sensible"`
	// Reduced is the share of training games that are played in the simpler game with the same
	// winner, if the game has one. Unless it is zero, every search of training looks ahead in that game.
	Reduced float64 `yaml:"reduced" validate:"min=0,max=1"`
	// Solve is how many positions the solver may search to label a position of a training game with
	// its true result. Zero calls no solver, and nor does a game whose positions have no keys.
	Solve int `yaml:"solve" validate:"min=0,max=10000000"`
	// Probes is how many lines are played out with no search from a position that was solved, and checked
	// move by move. They take the place of the rest of the game. With zero the game goes on.
	Probes int `yaml:"probes" validate:"min=0,max=100"`
}

func init() {
	learner.Register(learner.Definition[Settings]{
		Name: string(configs.AlphaZero), Section: "search",
		Settings: Settings{Simulations: 12, RootMoves: 8, ValueRange: 0.05, Lambda: 0.8, Sensible: true, Probes: 2},
		Reads:    []string{"selfplay", "network", "optimizer", "replay"},
		Needs: map[string]configs.Need{
			"search.reduced": {Lack: "a game with no simpler form", Met: has[env.Reducible]},
			"search.solve":   {Lack: "a game with dice, or whose positions have no keys", Met: solvable},
			"search.probes": {Lack: "a run with no solver (search.solve)", Met: func(c configs.Config, game *env.Game) bool {
				return c.Section().(Settings).Solve > 0 && solvable(c, game)
			}},
		},
		Defaults: defaults,
		New:      newAlphaZero,
	})
}

// has says whether a game's states have an extra.
func has[Extra any](_ configs.Config, game *env.Game) bool {
	_, ok := game.Start(env.Rand(0)).(Extra)
	return ok
}

func solvable(c configs.Config, game *env.Game) bool {
	return has[env.Keyed](c, game) && !game.HasDice()
}

// bareBoard has the defaults for a board whose few planes leave the network to work out what lies
// across it. In equal time at Connect Four they score 60% against the same shape with the usual ones.
var bareBoard = map[string]string{
	"network.width": "16", "network.depth": "5", "network.parity": "true",
	"optimizer.learning_rate": "0.008", "optimizer.weight_decay": "0.1", "optimizer.value_weight": "2", "optimizer.batch_size": "128",
	"replay.positions": "100000", "replay.reuse": "3", "replay.share": "0.25",
	"search.simulations": "16", "search.value_range": "0.1", "search.lambda": "0.9",
}

func defaults(c *configs.Config) {
	c.Network.Pooling = true
	const fewPlanes, smallSide = 8, 5
	game, err := env.Make(c.Game)
	if err != nil || c.Network.Kind == string(inference.MLP) || game.Grid == nil || len(game.Planes) > fewPlanes || max(game.Rows, game.Cols) <= smallSide {
		return
	}
	// These are keys, and in range.
	*c, _ = c.WithDefaults(bareBoard)
	if !game.RandomStart {
		c.SelfPlay.RandomOpenings = 0.9
	}
}
