package proof

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// reader gives the lines of a file before its last, and sums them. Line ends, blank lines and
// spaces round a line, which an editor or a mail may change, do not count.
type reader struct {
	lines *bufio.Scanner
	sum   hash.Hash
	count int
	// end is the checksum that the last line gives, once it has been read.
	end string
}

func newReader(in io.Reader) *reader {
	lineFeeds := runes.Map(func(letter rune) rune {
		if letter == '\r' {
			return '\n'
		}
		return letter
	})
	text := transform.NewReader(spec.Text(in), lineFeeds)
	r := &reader{lines: bufio.NewScanner(text), sum: sha256.New()}
	r.lines.Buffer(nil, maxLine)
	return r
}

func (r *reader) next() (line string, found bool) {
	for r.end == "" && r.lines.Scan() {
		line = strings.TrimSpace(r.lines.Text())
		if sum, isEnd := strings.CutPrefix(line, endPrefix); isEnd {
			r.end = sum
		} else if line != "" {
			r.count++
			_, _ = io.WriteString(r.sum, line+"\n") // A hash takes all that it is given.
			return line, true
		}
	}
	return "", false
}

func (r *reader) body(yield func(string) bool) {
	for line, found := r.next(); found && yield(line); {
		line, found = r.next()
	}
}

// finish reads what is left, and says what is wrong with the file as a whole.
func (r *reader) finish() error {
	r.body(func(string) bool { return true })
	for r.lines.Scan() {
		if strings.TrimSpace(r.lines.Text()) != "" {
			return errors.New("text follows its last line")
		}
	}
	switch {
	case r.lines.Err() != nil:
		return r.lines.Err()
	case len(r.end) < 2*sha256.Size:
		return errors.New("it is cut short")
	case r.end != fmt.Sprintf("%x", r.sum.Sum(nil)):
		return errors.New("its checksum does not match, so it was damaged or altered")
	}
	return nil
}

var headKeys = []string{"game", "position", "moves", "winner", "margin", "by"}

// head reads up to the line that names the method.
func (r *reader) head() (s Statement, method string, err error) {
	first, _ := r.next()
	given, isProof := strings.CutPrefix(first, signature+" ")
	if !isProof {
		return s, "", fmt.Errorf("it is not a proof, which begins %q", signature)
	}
	if given != version {
		return s, "", fmt.Errorf("its format is version %.20q and this program reads version %s: upgrade Pounce", given, version)
	}
	fields := map[string]string{}
	for fields["by"] == "" {
		line, found := r.next()
		key, value, _ := strings.Cut(line, ": ")
		switch {
		case !found:
			return s, "", errors.New("it is cut short")
		case !slices.Contains(headKeys, key) || fields[key] != "":
			return s, "", fmt.Errorf("%.40q has no place in its head, so it was damaged or altered", line)
		}
		fields[key] = value
	}
	s, err = statementOf(fields)
	return s, fields["by"], err
}

func statementOf(fields map[string]string) (s Statement, err error) {
	s.Game, err = env.Make(fields["game"])
	if err != nil {
		return s, err
	}
	if s.Game.HasDice() {
		return s, fmt.Errorf("its game, %s, has dice, so no result can be proved", s.Game.Spec())
	}
	if s.Game.RandomStart && fields["position"] == "" {
		return s, fmt.Errorf("its game, %s, has no fixed start", s.Game.Spec())
	}
	s.Turn, err = s.Game.SetUp(0, fields["position"], strings.Fields(fields["moves"])...)
	if err != nil {
		return s, err
	}
	outcomes := []env.Outcome{env.Win(0), env.Win(1), env.Draw}
	winner := slices.IndexFunc(outcomes, func(outcome env.Outcome) bool { return s.Game.OutcomeName(outcome) == fields["winner"] })
	if winner < 0 {
		return s, fmt.Errorf("its winner, %.20q, is no seat of %s", fields["winner"], s.Game.Spec())
	}
	s.Outcome = outcomes[winner]
	if s.isScored() {
		s.Margin, err = strconv.Atoi(fields["margin"])
	}
	if err != nil {
		return s, fmt.Errorf("its margin, %.20q, is not a whole number", fields["margin"])
	}
	return s, nil
}
