package selfplay

import "github.com/pounce/pounce/env"

// Gauge returns the mean length of a few random games, and their mean number of legal moves. The
// bounds that are known beforehand, selfplay.max_moves and the number of actions, are many times these.
func Gauge(game *env.Game, maxMoves int) (length, choices int) {
	const games = 8
	rng, positions := env.Rand(0), 0
	var legal []env.Action
	for range games {
		state := game.Start(rng)
		for ply := 0; state.Outcome() == env.Ongoing && ply < maxMoves; ply++ {
			legal = state.Legal(legal[:0])
			positions, choices = positions+1, choices+len(legal)
			state.Play(legal[rng.IntN(len(legal))])
		}
	}
	return positions / games, choices / max(1, positions)
}
