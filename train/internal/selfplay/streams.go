package selfplay

import "github.com/pounce/pounce/train/learner"

// These streams follow those of package learner. They give the games that choose the best
// checkpoint, and those that then score it; a training game's opponent, board and past version;
// and the games between checkpoints.
const (
	Selection learner.Stream = learner.Batches + 1 + iota
	FinalScores
	pairingStream
	boardStream
	pastStream
	Duels
)
