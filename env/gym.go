package env

import (
	"errors"
	"fmt"
	"math/rand/v2"
)

// ErrIllegalAction is wrapped by the error for an action that the mask forbids.
var ErrIllegalAction = errors.New("illegal action")

// Step is what Reset and Step give. Its slices are overwritten by the environment's next
// call, so copy what you keep.
type Step struct {
	// Observation has Game.Rows × Cols × len(Planes) values, each from -1 to 1.
	Observation []float32
	// Reward is for the seat that acted: 1 for a win, -1 for a loss, otherwise 0.
	Reward float32
	// Terminated means that the rules ended the game; Truncated, that Settings.MaxMoves did.
	Terminated, Truncated bool
	Info                  Info
}

// Done says whether the episode has ended, for either reason.
func (s *Step) Done() bool { return s.Terminated || s.Truncated }

// Info accompanies an observation.
type Info struct {
	ToMove  Seat
	Outcome Outcome
	// Mask and Legal give the same actions in two forms.
	Mask  []bool
	Legal []Action
	// Moves are all the moves of the episode, a fixed opponent's and any rolls included.
	Moves []Action
}

// Settings adjust an environment. The zero value is the plain game.
type Settings struct {
	// MaxMoves truncates an episode once it has that many moves. Zero means never.
	MaxMoves int
	// SkipObservation leaves Step.Observation nil, for learners that index positions by key.
	SkipObservation bool
}

// Env is a game with Gymnasium's contract. It makes each roll as it falls due. It serves one goroutine.
type Env struct {
	game     *Game
	settings Settings
	// opponent, if there is one, plays the seat other than seat.
	opponent Player
	seat     Seat

	source, diceSource rand.PCG
	rng, dice          *rand.Rand
	start, state       State
	step               Step
	// next is the start that StartAt has asked for, and position the line of this episode's, if it was.
	next     State
	position string
	seed     uint64
}

// New returns an environment in which the caller plays both seats.
func New(game *Game, settings Settings) *Env {
	e := &Env{game: game, settings: settings}
	e.rng, e.dice = rand.New(&e.source), rand.New(&e.diceSource)
	e.step.Info.Mask = make([]bool, len(game.Moves))
	if !settings.SkipObservation {
		e.step.Observation = make([]float32, game.ObservationSize())
	}
	return e
}

// NewSolo returns an environment in which the caller plays one seat. The opponent's moves
// are made inside Reset and Step.
func NewSolo(game *Game, seat Seat, opponent Player, settings Settings) *Env {
	e := New(game, settings)
	e.seat, e.opponent = seat, opponent
	return e
}

// State returns the current position, which the caller must not change.
func (e *Env) State() State { return e.state }

// Origin returns the episode's seed, and the line of its start if that was set by [Env.StartAt].
func (e *Env) Origin() (seed uint64, position string) { return e.seed, e.position }

// Render draws the current position as text.
func (e *Env) Render() string {
	if e.state == nil {
		return ""
	}
	return e.state.String()
}

// Reset starts an episode. The seed fixes the start, the dice and the opponent's choices. Only an opponent
// can make it fail. Unlike Gymnasium's, it may return a step that is already Done, with its Reward:
// an opponent that moves first can end the game, and to draw again would hide that result.
func (e *Env) Reset(seed uint64) (Step, error) {
	reseed(&e.source, seed)
	reseed(&e.diceSource, Seed(seed))
	e.start, e.position, e.seed = e.game.Start(e.rng), "", seed
	if e.next != nil {
		e.start, e.next = e.next, nil
		if keyed, ok := e.start.(Keyed); ok {
			e.position = keyed.Position()
		}
	}
	if e.state == nil {
		e.state = e.start.Clone()
	}
	e.state.CopyFrom(e.start)
	e.step.Info.Moves = e.step.Info.Moves[:0]
	e.refresh()
	return e.answer(e.seat)
}

// StartAt has the next episode, and no later one, start from a position such as [Game.ParsePosition] gives.
func (e *Env) StartAt(start State) { e.next = start.Clone() }

// ResetNext is Reset with a seed that the last episode's stream draws, so that one seed fixes a
// whole series of episodes.
func (e *Env) ResetNext() (Step, error) { return e.Reset(e.rng.Uint64()) }

// Step plays an action, from 0 to len(Game.Moves)-1, for the seat to move. An illegal action is an
// error and changes nothing.
func (e *Env) Step(action Action) (Step, error) {
	if e.state == nil || e.step.Done() {
		return e.step, fmt.Errorf("%w or has not begun: call Reset", ErrGameOver)
	}
	actor := e.step.Info.ToMove
	if err := e.play(action); err != nil {
		return e.step, err
	}
	return e.answer(actor)
}

func (e *Env) check(action Action) error {
	if action < 0 || int(action) >= len(e.game.Moves) {
		return fmt.Errorf("%w %d: actions are 0 to %d", ErrIllegalAction, action, len(e.game.Moves)-1)
	}
	if !e.step.Info.Mask[action] {
		return fmt.Errorf("%w %d (%s)", ErrIllegalAction, action, e.game.Moves[action])
	}
	return nil
}

func (e *Env) play(action Action) error {
	if err := e.check(action); err != nil {
		return err
	}
	e.state.Play(action)
	e.step.Info.Moves = append(e.step.Info.Moves, action)
	e.refresh()
	return nil
}

// refresh rolls, and brings all of the step but its reward and observation up to date.
func (e *Env) refresh() {
	info := &e.step.Info
	if e.game.HasDice() {
		info.Moves = Roll(e.state, e.dice, info.Moves)
	}
	info.ToMove, info.Outcome = e.state.ToMove(), e.state.Outcome()
	info.Legal = e.state.Legal(info.Legal[:0])
	clear(info.Mask)
	for _, action := range info.Legal {
		info.Mask[action] = true
	}
	e.step.Terminated = info.Outcome != Ongoing
	e.step.Truncated = !e.step.Terminated && e.settings.MaxMoves > 0 && len(info.Moves) >= e.settings.MaxMoves
}

// answer lets the opponent move and completes the step. It truncates only on the caller's
// turn, so that a learner can bootstrap from the last observation.
func (e *Env) answer(actor Seat) (Step, error) {
	info := &e.step.Info
	for e.opponent != nil && !e.step.Terminated && info.ToMove != e.seat {
		action, err := e.opponent.Move(Turn{State: e.state, Start: e.start, Position: e.position, Moves: info.Moves, Rand: e.rng})
		if err == nil {
			err = e.play(action)
		}
		if err != nil {
			e.step.Truncated = true
			return e.step, fmt.Errorf("opponent: %w", err)
		}
	}
	e.step.Reward = info.Outcome.Reward(actor)
	if e.step.Observation != nil {
		e.game.Observe(e.state, e.step.Observation)
	}
	return e.step, nil
}
