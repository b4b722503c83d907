package selfplay

import (
	"math/rand/v2"

	"github.com/pounce/pounce/configs"
)

// Opening is the ply, by seat, up to which a training game is played at random.
type Opening [2]int

// DrawOpening draws a game's opening.
func DrawOpening(settings *configs.SelfPlay, rng *rand.Rand) Opening {
	if rng.Float64() >= settings.RandomOpenings {
		return Opening{}
	}
	if settings.OneSided > 0 && rng.Float64() < settings.OneSided {
		var opening Opening
		opening[rng.IntN(2)] = settings.OpeningMoves
		return opening
	}
	length := 1 + rng.IntN(settings.OpeningMoves)
	return Opening{length, length}
}
