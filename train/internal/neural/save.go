package neural

import (
	"encoding/gob"
	"errors"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/train/internal/selfplay"
)

// saved is a learner between two generations. Its field names, and those of all that it
// holds, are part of a run's format. The generation played ahead
// is left out: it can be played again.
type saved struct {
	ObservationVersion       int
	Online, Average, Playing []float32
	Steps                    int
	Mean, Variance           []float32
	Owed, Help, NextHelp     float64
	// Episodes counts those that follow, each as a gob of its own. Format 1 has them in Replay.
	Episodes int
	Replay   []savedEpisode
	// These are empty unless the lineup has past.
	Past    []float32
	History selfplay.History
}

// savedEpisode is a [selfplay.Episode] under the format's names.
type savedEpisode struct {
	Seed          uint64
	Help          float64
	Moves         []uint16
	Outcome       env.Outcome
	Lessons       []savedTarget
	Board         int
	Reduced, Dice bool
}

// savedTarget is a [selfplay.Target] of a replay.
type savedTarget struct {
	Ply      int
	Explored bool
	Value    float32
	Policy   []selfplay.Share
	Key      []uint64
	// Line marks a drill of format 2. It has no value to learn, and is dropped.
	Line []uint16
}

// Save writes all that the learner would need to go on.
func (k Kit) Save(encoder *gob.Encoder) error {
	t, pool := k.Trainer, k.Pool
	s := saved{
		ObservationVersion: k.Game.ObservationVersion,
		Online:             t.Online.Parameters, Average: t.Average.Parameters, Playing: pool.Playing.Parameters,
		Steps: t.Steps, Mean: t.Mean, Variance: t.Variance,
		Owed: k.Replay.due, Help: pool.Handicap, NextHelp: pool.PlayingHandicap,
	}
	if pool.Past != nil {
		s.Past, s.History = pool.Past.Parameters, pool.History
	}
	for _, b := range k.Replay.buffers {
		s.Episodes += len(b.entries)
	}
	err := encoder.Encode(s)
	for _, b := range k.Replay.buffers {
		for i := 0; i < len(b.entries) && err == nil; i++ {
			err = encoder.Encode(saveEpisode(b.entries[i].episode))
		}
	}
	return err
}

func saveEpisode(e *selfplay.Episode) savedEpisode {
	s := savedEpisode{Seed: e.Seed, Help: e.Handicap, Moves: e.Moves, Outcome: e.Outcome, Board: e.Board, Reduced: e.Reduced, Dice: e.Dice}
	for _, t := range e.Targets {
		s.Lessons = append(s.Lessons, savedTarget{Ply: t.Ply, Explored: t.Explored, Value: t.Value, Policy: t.Policy, Key: t.Key})
	}
	return s
}

// Restore reads into a new learner what Save wrote, in any release.
func (k Kit) Restore(decoder *gob.Decoder) error {
	var s saved
	if err := decoder.Decode(&s); err != nil {
		return err
	}
	t, pool := k.Trainer, k.Pool
	if s.ObservationVersion != k.Game.ObservationVersion || len(s.Online) != len(t.Online.Parameters) {
		return errors.New("its network reads positions in another way than the game gives them: train it again")
	}
	copy(t.Online.Parameters, s.Online)
	copy(t.Average.Parameters, s.Average)
	copy(pool.Playing.Parameters, s.Playing)
	copy(t.Mean, s.Mean)
	copy(t.Variance, s.Variance)
	t.Steps, k.Replay.due, pool.Handicap, pool.PlayingHandicap = s.Steps, s.Owed, s.Help, s.NextHelp
	if pool.Past != nil {
		copy(pool.Past.Parameters, s.Past)
		pool.History = s.History
	}
	for _, e := range s.Replay {
		k.Replay.buffers[e.Board].add(e.restore())
	}
	for range s.Episodes {
		var e savedEpisode
		if err := decoder.Decode(&e); err != nil {
			return err
		}
		k.Replay.buffers[e.Board].add(e.restore())
	}
	return nil
}

func (s savedEpisode) restore() *selfplay.Episode {
	e := &selfplay.Episode{Board: s.Board, Seed: s.Seed, Handicap: s.Help, Moves: s.Moves, Outcome: s.Outcome, Reduced: s.Reduced, Dice: s.Dice}
	for _, t := range s.Lessons {
		if t.Line == nil {
			e.Targets = append(e.Targets, selfplay.Target{Ply: t.Ply, Explored: t.Explored, Value: t.Value, Policy: t.Policy, Key: t.Key})
		}
	}
	return e
}
