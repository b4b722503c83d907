package env

import (
	"github.com/pounce/pounce/env/internal/notation"
	"github.com/pounce/pounce/env/spec"
)

// Replay plays moves, in the game's notation, from a start that it leaves unchanged. It returns
// the turn that follows the last, with no Rand; a roll may be due. An error gives the number of the wrong move.
func (g *Game) Replay(start State, moves ...string) (Turn, error) {
	return replay(start, moves, g.ParseMove)
}

// ReplayTyped is [Game.Replay] for moves as a person types them: see [Game.ParseTypedMove].
func (g *Game) ReplayTyped(start State, moves ...string) (Turn, error) {
	return replay(start, moves, g.ParseTypedMove)
}

// SetUp returns the turn that follows some typed moves from a position's line or, if that is
// empty, from the start that the seed draws.
func (g *Game) SetUp(seed uint64, position string, moves ...string) (Turn, error) {
	if position == "" {
		return g.ReplayTyped(g.Start(Rand(seed)), moves...)
	}
	start, err := g.ParsePosition(position)
	if err != nil {
		return Turn{}, err
	}
	turn, err := g.ReplayTyped(start, moves...)
	turn.Position = start.(Keyed).Position()
	return turn, err
}

func replay(start State, moves []string, parse func(State, string) (Action, error)) (Turn, error) {
	turn := Turn{Start: start, State: start.Clone()}
	for i, move := range moves {
		action, err := parse(turn.State, move)
		if err != nil {
			return Turn{}, spec.Errorf("move %d: %w", i+1, err)
		}
		Apply(turn.State, action)
		turn.Moves = append(turn.Moves, action)
	}
	return turn, nil
}

// maxPositionLength is several times the line of the largest board, when it is full.
const maxPositionLength = 16 << 10

// ParsePosition reads the line that [Keyed.Position] writes, in any letter case and with stray
// spaces. The game's states must be [Readable]. Its errors are of type [spec.Error].
func (g *Game) ParsePosition(line string) (State, error) {
	state, ok := g.Start(Rand(0)).(Readable)
	if !ok {
		return nil, spec.Errorf("this game cannot read a position (its states are not env.Readable): give the moves that lead to it")
	}
	if len(line) > maxPositionLength {
		return nil, spec.Errorf("the position is %d bytes long; the limit is %d", len(line), maxPositionLength)
	}
	example := state.Position()
	if err := state.SetPosition(notation.Tidy(line)); err != nil {
		return nil, spec.Errorf("position: %w; a position is written like %.120q", err, example)
	}
	return state, nil
}

// Gauge returns the mean length of a few random games, cut off at maxMoves, and their mean number of legal moves.
func (g *Game) Gauge(maxMoves int) (length, choices int) {
	const games = 8
	rng, positions := Rand(0), 0
	var legal []Action
	for range games {
		state := g.Start(rng)
		Roll(state, rng, nil)
		for ply := 0; state.Outcome() == Ongoing && ply < maxMoves; ply++ {
			legal = state.Legal(legal[:0])
			positions, choices = positions+1, choices+len(legal)
			state.Play(legal[rng.IntN(len(legal))])
			Roll(state, rng, nil)
		}
	}
	return positions / games, choices / max(1, positions)
}
