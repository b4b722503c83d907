package dots

import (
	"iter"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

// lineSet has a bit for each line, by action number, and room after them for a key's tally.
type lineSet [maxLines/64 + 2]uint64

func (s *lineSet) add(line env.Action)      { s[line>>6] |= 1 << (line & 63) }
func (s *lineSet) has(line env.Action) bool { return s[line>>6]>>(line&63)&1 != 0 }

// from returns the 64 bits that begin at a line.
func (s *lineSet) from(line env.Action) uint64 {
	word, shift := line>>6, line&63
	return s[word]>>shift | s[word+1]<<1<<(63-shift)
}

// addFrom sets the bits of value, the lowest at a line.
func (s *lineSet) addFrom(line env.Action, value uint64) {
	word, shift := line>>6, line&63
	s[word] |= value << shift
	s[word+1] |= value >> 1 >> (63 - shift)
}

func (s *lineSet) each() iter.Seq[env.Action] { return gamekit.Members[env.Action](s[:]) }

func wordsFor(bitCount int) int { return (bitCount + 63) / 64 }
