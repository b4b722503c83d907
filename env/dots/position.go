package dots

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

func (s *state) Position() string {
	lines := notation.Join(s.drawn.each(), func(line env.Action) string { return s.grid.lines[line].name })
	return fmt.Sprintf("score=%d-%d to_move=%s lines=%s", s.scores[0], s.scores[1], seatNames[s.toMove], lines)
}

// SetPosition leaves the complete boxes without owners, as SetKey does: the line has only the scores.
func (s *state) SetPosition(line string) error {
	fields := notation.Split(line, "score", "to_move", "lines")
	toMove := env.Seat(fields.Choice("to_move", seatNames[:]...))
	lines := notation.Read(fields, "lines", func(list string) ([]env.Action, error) { return notation.List(list, s.grid.parseLine) })
	read := newState(s.grid)
	for _, action := range lines {
		read.Play(action)
	}
	scores, err := readScores(fields.Text("score"), read.scores[0]+read.scores[1])
	if err := cmp.Or(fields.Err, err); err != nil {
		return err
	}
	read.toMove, read.scores, read.owned = toMove, scores, [2]boxSet{}
	*s = *read
	return nil
}

func readScores(text string, complete uint8) ([2]uint8, error) {
	firstText, secondText, _ := strings.Cut(text, "-")
	first, firstErr := strconv.ParseUint(firstText, 10, 16)
	second, secondErr := strconv.ParseUint(secondText, 10, 16)
	switch {
	case firstErr != nil || secondErr != nil:
		return [2]uint8{}, fmt.Errorf("score=%.20s: must be two counts of boxes, such as 2-1", text)
	case first+second != uint64(complete):
		return [2]uint8{}, fmt.Errorf("score=%.20s: must add up to %d, the number of complete boxes", text, complete)
	}
	return [2]uint8{uint8(first), uint8(second)}, nil
}
