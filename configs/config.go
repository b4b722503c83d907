// Package configs holds the typed settings of a training run, the presets, and the loader
// that merges defaults, a file, POUNCE_* variables and overrides. It turns text into checked values,
// and opens no agent or checkpoint that they name: package train does.
//
// The comment on each setting is also its entry in docs/config.md: see TestConfigDocs.
package configs

import "time"

// Algorithm names a learner.
type Algorithm string

// The built-in learners. Each is registered by its own package, and package train imports them all.
const (
	QLearning Algorithm = "qlearning"
	DQN       Algorithm = "dqn"
	PPO       Algorithm = "ppo"
	TD        Algorithm = "td"
	AlphaZero Algorithm = "alphazero"
	// Auto stands for whichever of AlphaZero and TD suits the game, which package train finds out.
	Auto Algorithm = "auto"
)

// Config is every setting of a run.
type Config struct {
	// Game is a spec, such as "circlecat:rows=7,cols=7".
	Game string `yaml:"game"`
	// Algorithm is the learner: alphazero, td, dqn, ppo, qlearning, or one that you register. With auto a short
	// trial picks alphazero or td.
	Algorithm Algorithm `yaml:"algorithm"`
	// Seed fixes every random draw of a run, or of a study.
	Seed uint64 `yaml:"seed"`
	// StartFrom names a run or a checkpoint whose weights, or table, a new run begins with.
	StartFrom string `yaml:"start_from"`
	// Workers is how many cores to use; 0 means all. It never changes the result.
	Workers    int        `yaml:"workers" validate:"min=0,max=1024"`
	Budget     Budget     `yaml:"budget"`
	SelfPlay   SelfPlay   `yaml:"selfplay"`
	Network    Network    `yaml:"network"`
	Optimizer  Optimizer  `yaml:"optimizer"`
	Replay     Replay     `yaml:"replay"`
	Evaluation Evaluation `yaml:"evaluation"`

	// section holds the learner's own keys.
	section any
	leftOut []string
	// layers are what it was made from, lowest first.
	layers []layer
}

// Budget says when a run ends.
type Budget struct {
	// Games is how many training games to play.
	// Paper: AlphaGo Zero 4.9 million.
	Games int `yaml:"games" validate:"min=1,max=1000000000000"`
	// Work, unless zero, replaces Games. It is processor time as a 2 GHz core would spend it, counted
	// from what a network computes, so that a seed repeats and means the same effort in any game.
	Work time.Duration `yaml:"work" validate:"min=0"`
	// Time, unless zero, replaces both.
	Time time.Duration `yaml:"time" validate:"min=0"`
}

// SelfPlay shapes the training games.
type SelfPlay struct {
	// Generation is how many games are played between two rounds of learning.
	// Paper: AlphaGo Zero 25,000.
	Generation int `yaml:"generation" validate:"min=1,max=100000"`
	// Discount shrinks a result by this factor for each move that it lies ahead.
	// Paper: DQN 0.99.
	Discount float64 `yaml:"discount" validate:"gt=0,max=1"`
	// Epsilon is the chance of a random move.
	// Paper: DQN from 1 down to 0.1.
	Epsilon float64 `yaml:"epsilon" validate:"min=0,max=1"`
	// RandomOpenings is the share of games that open with 1 to OpeningMoves random moves.
	RandomOpenings float64 `yaml:"random_openings" validate:"min=0,max=1"`
	// OpeningMoves is the length of the longest random opening.
	OpeningMoves int `yaml:"opening_moves" validate:"min=1,max=1000"`
	// OneSided is the share of those openings in which one seat alone plays at random, for the full
	// length, so that the other meets the positions that a weak opponent leads to.
	OneSided float64 `yaml:"one_sided" validate:"min=0,max=1"`
	// Curriculum eases the starts, in games that offer this, until the harder seat wins this
	// share of the games. A run that plays only agents also has them err, if need be. Zero turns it off.
	Curriculum float64 `yaml:"curriculum" validate:"min=0,max=1"`
	// MaxMoves truncates a training game after this many moves.
	MaxMoves int `yaml:"max_moves" validate:"min=1,max=10000"`
	// Opponents lists whom the training games are played against: agents, self, and past for earlier
	// versions of the policy. A weight follows a star, as in self*3. With none it is self.
	Opponents []string `yaml:"opponents" validate:"max=32"`
	// Seat names the only seat to train and to score. With none it is both.
	Seat string `yaml:"seat"`
	// Boards lists the specs that training games are drawn from, in place of the game's own. They
	// must be of the same game, and checkpoints are still scored on that.
	Boards []string `yaml:"boards" validate:"max=16"`
	// Symmetries shows a network each position under a random symmetry of the game, and gives
	// symmetric positions one row of a table.
	Symmetries bool `yaml:"symmetries"`
}

// Network chooses the architecture.
type Network struct {
	// Kind is the architecture. With auto it is pattern for td; for the others it is resnet if the game has a grid, and otherwise mlp.
	Kind string `yaml:"kind" validate:"oneof=auto mlp resnet pattern"`
	// Width is the channels of a resnet, or the units of an mlp's layers, or of a pattern network's first.
	// Paper: AlphaGo Zero 256.
	Width int `yaml:"width" validate:"min=1,max=1024"`
	// Depth is the residual blocks of a resnet, or the hidden layers of an mlp.
	Depth int `yaml:"depth" validate:"min=1,max=20"`
	// Encoder is what the network sees: standard, the game's own planes, or raw, the whole state
	// with nothing derived from it.
	Encoder string `yaml:"encoder"`
	// Pooling gives each cell of a resnet a summary of the whole board. In a game with fewer
	// actions than cells, it also gathers each action's logit from all the cells nearest to it.
	Pooling bool `yaml:"pooling"`
	// Parity tells a resnet whether each plane marks an odd number of cells, which it is slow to count for itself.
	Parity bool `yaml:"parity"`
}

// Optimizer sets Muon and AdamW, which share a rate.
type Optimizer struct {
	// LearningRate is the rate of Muon and AdamW at the start. It falls in a straight line.
	// Paper: DQN 0.00025, with RMSProp.
	LearningRate float64 `yaml:"learning_rate" validate:"gt=0,max=10"`
	// FinalRate is the share of LearningRate that is left when the budget ends.
	FinalRate float64 `yaml:"final_rate" validate:"min=0,max=1"`
	// WeightDecay shrinks the weights at each step by this share of the learning rate.
	WeightDecay float64 `yaml:"weight_decay" validate:"min=0,max=1"`
	// ValueWeight is the weight of the value's loss beside the policy's.
	ValueWeight float64 `yaml:"value_weight" validate:"gt=0,max=1000"`
	// BatchSize is the number of positions in one step of the optimiser.
	// Paper: AlphaGo Zero 2,048; DQN 32.
	BatchSize int `yaml:"batch_size" validate:"min=1,max=4096"`
	// Shards is how many parts of a batch can be worked on at once.
	Shards int `yaml:"shards" validate:"min=1,max=256"`
	// Average is the decay, per step, of the moving average of the weights that plays and is saved.
	Average float64 `yaml:"average" validate:"min=0,lt=1"`
}

// Replay sets the memory of past games.
type Replay struct {
	// Positions is how many of the newest positions are kept.
	// Paper: DQN 1 million.
	Positions int `yaml:"positions" validate:"min=1,max=20000000"`
	// Reuse is how often a position is learned from, on average.
	// Paper: DQN 8.
	Reuse float64 `yaml:"reuse" validate:"gt=0,max=100"`
	// Share is the most of the run's games so far that are kept. The replay is then short while the
	// policy changes fast, and grows from there. Zero sets no such limit.
	Share float64 `yaml:"share" validate:"min=0,max=1"`
}

// Evaluation sets how checkpoints are scored.
type Evaluation struct {
	// Every is the number of training games between checkpoints.
	Every int `yaml:"every" validate:"min=1"`
	// Games is the number played against each opponent in each seat.
	Games int `yaml:"games" validate:"min=1,max=100000"`
	// Against lists opponents beyond random and the game's own baselines.
	Against []string `yaml:"against" validate:"max=32"`
	// Duel is the number of games in each seat that a checkpoint plays against the best so far. With
	// zero, or in a run that never plays itself in both seats, the opponents alone pick the best.
	Duel int `yaml:"duel" validate:"min=0,max=100000"`
	// Seed fixes the starts that checkpoints are scored on, so that runs of different seeds meet the
	// same ones. With zero it is the run's seed.
	Seed uint64 `yaml:"seed"`
	// Patience, unless zero, ends a run after this many checkpoints with no new best. One that only
	// equals the best does not replace it then.
	Patience int `yaml:"patience" validate:"min=0,max=100000"`
}
