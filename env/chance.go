package env

// Chance is one more mover. The state gives the odds and its caller rolls, so no player can know a
// roll beforehand. A list of moves holds the rolls too, as actions above those of any game.

import "math/rand/v2"

// Chance is a State in which chance has moves of its own. While a roll is due nothing calls Legal or
// Play, and ToMove is the seat whose turn it is. A start may have a roll due, and one roll may follow another.
type Chance interface {
	State
	// Odds is nil unless a roll is due. It then has a probability for each of the game's Rolls.
	// It must not allocate, and its caller does not change it.
	Odds() []float64
	// Roll plays the outcome with that index.
	Roll(outcome int)
}

// firstRoll is above any game's actions. The low 16 bits of a roll are thus its outcome.
const firstRoll, maxRolls = 1 << 16, 1 << 10

// RollAction stands for an outcome of chance in a list of moves.
func RollAction(outcome int) Action { return Action(firstRoll + outcome) }

// IsRoll says that the action is chance's, and no seat's.
func (a Action) IsRoll() bool { return a >= firstRoll }

// HasDice says whether chance has moves in the game.
func (g *Game) HasDice() bool { return len(g.Rolls) > 0 }

// Odds returns those of the roll that is due, or nil if none is.
func Odds(state State) []float64 {
	if chance, ok := state.(Chance); ok {
		return chance.Odds()
	}
	return nil
}

// PossibleRolls appends the rolls that the odds allow.
func PossibleRolls(dst []Action, odds []float64) []Action {
	for outcome, probability := range odds {
		if probability > 0 {
			dst = append(dst, RollAction(outcome))
		}
	}
	return dst
}

// Choices appends what can come next: the possible rolls if one is due, and otherwise the legal moves.
func Choices(dst []Action, state State) []Action {
	if odds := Odds(state); odds != nil {
		return PossibleRolls(dst, odds)
	}
	return state.Legal(dst)
}

// Probability is that of a roll, under some odds.
func (a Action) Probability(odds []float64) float64 { return odds[a-firstRoll] }

// Apply makes a move or a roll.
func Apply(state State, action Action) {
	if action.IsRoll() {
		state.(Chance).Roll(int(action - firstRoll))
	} else {
		state.Play(action)
	}
}

// DrawRoll draws one number, so that two games on the same dice stay in step.
func DrawRoll(odds []float64, dice *rand.Rand) (roll Action) {
	left := dice.Float64()
	for outcome, probability := range odds {
		if probability > 0 && left >= 0 {
			roll, left = RollAction(outcome), left-probability
		}
	}
	return roll
}

// Roll makes all the rolls that are due, and appends them to a list of moves.
func Roll(state State, dice *rand.Rand, moves []Action) []Action {
	for odds := Odds(state); odds != nil; odds = Odds(state) {
		moves = append(moves, DrawRoll(odds, dice))
		Apply(state, moves[len(moves)-1])
	}
	return moves
}

// Forecast finds what may come of the rolls that are due. It serves one goroutine, and its zero value is ready.
type Forecast struct {
	// states has one for each roll in a row.
	states []State
	source rand.PCG
	dice   *rand.Rand
	drawn  []Action
}

// Each visits the positions that may follow, with no roll due, and their probabilities. The state is
// valid during the call. Rolls in a row may never end, so a line that has become unlikely is finished
// by one draw, which depends on nothing but its place among the lines.
func (f *Forecast) Each(state State, visit func(after State, probability float64)) {
	if f.dice == nil {
		f.dice = rand.New(&f.source)
	}
	reseed(&f.source, 0)
	f.follow(state, 0, 1, visit)
}

func (f *Forecast) follow(state State, depth int, probability float64, visit func(State, float64)) {
	const unlikely, deepest = 1.0 / 8, 16
	odds := Odds(state)
	if odds == nil {
		visit(state, probability)
		return
	}
	if depth == len(f.states) {
		f.states = append(f.states, state.Clone())
	}
	next := f.states[depth]
	if probability < unlikely || depth == deepest {
		next.CopyFrom(state)
		f.drawn = Roll(next, f.dice, f.drawn[:0])
		visit(next, probability)
		return
	}
	for outcome, chance := range odds {
		if chance > 0 {
			next.CopyFrom(state)
			Apply(next, RollAction(outcome))
			f.follow(next, depth+1, probability*chance, visit)
		}
	}
}

// Expect returns a state's expected worth to a seat. Value gives that of an unfinished position with no
// roll due, to its own mover.
func (f *Forecast) Expect(state State, seat Seat, value func(State) float32) float32 {
	sum := 0.0
	f.Each(state, func(after State, probability float64) {
		switch {
		case after.Outcome() != Ongoing:
			sum += probability * float64(after.Outcome().Reward(seat))
		case after.ToMove() == seat:
			sum += probability * float64(value(after))
		default:
			sum -= probability * float64(value(after))
		}
	})
	return float32(sum)
}
