package gym

import (
	"errors"

	"github.com/pounce/pounce/env"
)

// answer has the client's policy move in every environment that waits for it, all in one batch, until
// none does. The policy's illegal actions meet the same rule as the client's.
func (b *batch) answer() error {
	for {
		var waiting []*slot
		var states []env.State
		for i := range b.slots {
			if s := &b.slots[i]; s.playing() && s.last.Info.ToMove != b.seat {
				waiting, states = append(waiting, s), append(states, s.State())
			}
		}
		if len(waiting) == 0 {
			return nil
		}
		actions, err := b.policy(states)
		if err != nil {
			return errors.New("opponent: " + err.Error())
		}
		for i, s := range waiting {
			if b.Illegal == lose && !s.last.Info.Mask[actions[i]] {
				s.last.Reward, s.last.Terminated = 1, true
				continue
			}
			if s.last, err = s.Step(nearest(b.game, actions[i], s.last.Info.Legal)); err != nil {
				return err
			}
			s.last.Reward = s.last.Info.Outcome.Reward(b.seat)
		}
	}
}
