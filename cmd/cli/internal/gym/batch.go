package gym

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// What a reset does to each environment.
const (
	keepEpisode = iota
	seededEpisode
	nextEpisode
	// seedLater keeps the episode, and seeds the one that follows.
	seedLater
)

// The rows of a reply's flags.
const (
	terminatedRow = iota
	truncatedRow
	illegalRow
	secondSeatRow
	flagRows
)

var errNotBegun = errors.New("the environment has not begun: call reset")

// batch is the environments of one client. They reset themselves as those of an [env.Vector] do,
// but step on several cores.
type batch struct {
	settings
	// game is plain, as the client's encoder shows it.
	plain, game *env.Game
	seat        env.Seat
	// players has the opponent of each worker, or nil if the client plays both seats.
	players []env.Player
	// policy asks the client for the opponent's moves, if those are its to make.
	policy func([]env.State) ([]env.Action, error)
	slots  []slot

	// The arrays are parts of the reply, which so goes out in one write.
	reply                 []byte
	observations, rewards []float32
	actions               []int32
	flags, masks          []bool
}

// slot is one environment.
type slot struct {
	*env.Env
	last  env.Step
	steps int
	begun bool
	// ended says that the client has been told of the episode's end.
	ended bool
	// illegal says that the last action was forbidden.
	illegal bool
	// seed, if there is one, is that of the next episode.
	seed *uint64
	// opponent is that of whichever worker has the slot. A move depends on the turn alone, so any will do.
	opponent func(env.Turn) (env.Action, error)
}

func (s *slot) Move(turn env.Turn) (env.Action, error) { return s.opponent(turn) }

// restart begins an episode.
func (s *slot) restart() (err error) {
	if s.seed == nil {
		s.last, err = s.ResetNext()
	} else {
		s.last, err = s.Reset(*s.seed)
	}
	s.steps, s.begun, s.ended, s.illegal, s.seed = 0, true, false, false, nil
	return err
}

// playing says that the slot's next action counts.
func (s *slot) playing() bool { return !s.ended && !s.last.Done() }

// replyBytes is one environment's share of a reply.
func replyBytes(game *env.Game) int {
	return 4*(game.ObservationSize()+2) + flagRows + len(game.Moves)
}

func (b *batch) allocate() {
	b.slots = make([]slot, b.Envs)
	for i := range b.slots {
		// Observations are written straight into the reply.
		settings, s := env.Settings{SkipObservation: true}, &b.slots[i]
		if b.Opponent == "" {
			s.Env = env.New(b.game, settings)
		} else {
			s.Env = env.NewSolo(b.game, b.seat, s, settings)
		}
	}
	b.reply = make([]byte, b.Envs*replyBytes(b.game))
	rest := b.reply
	b.observations, b.rewards = carve[float32](&rest, b.Envs*b.game.ObservationSize()), carve[float32](&rest, b.Envs)
	b.actions = carve[int32](&rest, b.Envs)
	b.flags, b.masks = carve[bool](&rest, flagRows*b.Envs), carve[bool](&rest, b.Envs*len(b.game.Moves))
}

func (b *batch) close() {
	if b == nil {
		return
	}
	var closing sync.WaitGroup
	for _, player := range b.players {
		closing.Go(func() { policy.Close(player) })
	}
	closing.Wait()
}

func (b *batch) reset(ctx context.Context, r message) (message, error) {
	seeds, modes := make([]uint64, b.Envs), make([]byte, b.Envs)
	// Positions may follow the arrays.
	positions := make([]byte, max(0, len(r.body)-len(bytesOf(seeds))-len(modes)))
	if err := r.decode(bytesOf(seeds), modes, positions); err != nil {
		return message{}, err
	}
	starts, err := b.starts(positions)
	if err != nil {
		return message{}, err
	}
	for i, mode := range modes {
		if (mode == keepEpisode || mode == seedLater) && !b.slots[i].begun {
			return message{}, errNotBegun
		}
	}
	return b.advance(ctx, func(i int, s *slot) error {
		if modes[i] == seededEpisode || modes[i] == seedLater || !s.begun {
			s.seed = &seeds[i]
		}
		if modes[i] == keepEpisode || modes[i] == seedLater {
			return nil
		}
		if start := starts[i%len(starts)]; start != nil {
			s.StartAt(start)
		}
		b.actions[i] = int32(env.Skip)
		return s.restart()
	})
}

// starts reads a list of one position for all the environments, or of one for each. Nil stands for the game's own start.
func (b *batch) starts(list []byte) ([]env.State, error) {
	lines := []*string{nil}
	if len(list) > 0 && (json.Unmarshal(list, &lines) != nil || len(lines) != 1 && len(lines) != b.Envs) {
		return nil, spec.Errorf("position must be a line of text, or a list with one for each environment")
	}
	starts := make([]env.State, len(lines))
	for i, line := range lines {
		if line == nil {
			continue
		}
		start, err := b.plain.ParsePosition(*line)
		if err == nil && start.Outcome() != env.Ongoing {
			err = spec.Errorf("position: the game is over there, so no episode can start from it")
		}
		if err != nil {
			return nil, b.about(i, err)
		}
		starts[i] = start
	}
	return starts, nil
}

func (b *batch) step(ctx context.Context, r message) (message, error) {
	if err := r.decode(bytesOf(b.actions)); err != nil {
		return message{}, err
	}
	for i := range b.slots {
		s := &b.slots[i]
		if !s.begun {
			return message{}, errNotBegun
		}
		if !s.playing() {
			continue
		}
		if err := b.Illegal.check(b.game, env.Action(b.actions[i]), s.last.Info.Mask); err != nil {
			return message{}, b.about(i, err)
		}
	}
	return b.advance(ctx, b.play)
}

func (b *batch) play(i int, s *slot) (err error) {
	action := env.Action(b.actions[i])
	b.actions[i] = int32(env.Skip)
	s.illegal = s.playing() && !s.last.Info.Mask[action]
	switch {
	case s.ended:
		return s.restart()
	case s.illegal && b.Illegal == lose:
		s.last.Reward, s.last.Terminated = -1, true
	case s.playing():
		if s.illegal {
			action = nearest(b.game, action, s.last.Info.Legal)
		}
		b.actions[i] = int32(action)
		s.last, err = s.Step(action)
	}
	s.steps++
	return err
}

// report writes an environment into the reply. If the opponent wins before the client's first step, the
// client learns that from the step, since Gymnasium's reset has no way to say so.
func (b *batch) report(i int, s *slot) error {
	size, width := b.game.ObservationSize(), len(b.game.Moves)
	b.game.Observe(s.State(), b.observations[i*size:(i+1)*size])
	copy(b.masks[i*width:], s.last.Info.Mask)
	if s.last.Done() {
		// No action counts now. An empty mask would give a learner's softmax NaN.
		for action := range width {
			b.masks[i*width+action] = true
		}
	}
	// As with Gymnasium's TimeLimit, the last step allowed is truncated even if it ends the game.
	terminated, truncated := s.steps > 0 && s.last.Terminated, s.steps > 0 && s.steps == b.MaxSteps
	s.ended, b.rewards[i] = terminated || truncated, 0
	if terminated {
		b.rewards[i] = s.last.Reward
	}
	for row, flag := range [flagRows]bool{terminatedRow: terminated, truncatedRow: truncated, illegalRow: s.illegal, secondSeatRow: s.last.Info.ToMove == 1} {
		b.flags[row*b.Envs+i] = flag
	}
	return nil
}

// advance does a job for every environment, lets the opponents answer, and returns their state.
// After an error, all must be reset.
func (b *batch) advance(ctx context.Context, job func(i int, s *slot) error) (message, error) {
	var err error
	if b.policy == nil {
		err = b.each(ctx, func(i int, s *slot) error { return cmp.Or(job(i, s), b.report(i, s)) })
	} else if err = b.each(ctx, job); err == nil {
		err = cmp.Or(b.answer(), b.each(ctx, b.report))
	}
	if err != nil {
		for i := range b.slots {
			b.slots[i].begun = false
		}
		// An opponent's illegal move must not pass for the client's.
		return message{}, errors.New(err.Error())
	}
	return message{kind: arraysReply, body: b.reply, kept: true}, nil
}

// each shares a job among the workers. They take short stretches, so that a slow move holds up few others.
func (b *batch) each(ctx context.Context, job func(i int, s *slot) error) error {
	stretch := max(1, b.Envs/(8*len(b.players)))
	var taken atomic.Int64
	var failure atomic.Pointer[error]
	work := func(player env.Player) {
		opponent := func(turn env.Turn) (env.Action, error) { return player.Move(turn.WithContext(ctx)) }
		for {
			first := int(taken.Add(int64(stretch))) - stretch
			if first >= b.Envs || failure.Load() != nil || ctx.Err() != nil {
				return
			}
			for i := first; i < min(first+stretch, b.Envs); i++ {
				b.slots[i].opponent = opponent
				if err := job(i, &b.slots[i]); err != nil {
					failure.CompareAndSwap(nil, new(b.about(i, err)))
					return
				}
			}
		}
	}
	var working sync.WaitGroup
	for _, player := range b.players[1:] {
		working.Go(func() { work(player) })
	}
	work(b.players[0])
	working.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return ctx.Err()
}

func (b *batch) about(i int, err error) error {
	if b.Envs == 1 {
		return err
	}
	return fmt.Errorf("environment %d: %w", i, err)
}
