package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/pounce/pounce/env/spec"
)

const maxLine = 64 << 10

// reading is a line, or the reason why there are no more.
type reading struct {
	line string
	err  error
}

// readLines reads in a goroutine, because a read cannot be cancelled.
func readLines(ctx context.Context, in io.Reader) <-chan reading {
	lines := make(chan reading)
	go func() {
		scanner := bufio.NewScanner(decoded(in))
		scanner.Buffer(nil, maxLine)
		for next := (reading{}); next.err == nil; {
			switch {
			case scanner.Scan():
				next.line = scanner.Text()
			case errors.Is(scanner.Err(), bufio.ErrTooLong):
				next.err = spec.Errorf("a line of input passes the limit of %d bytes: give one move a line", maxLine)
			case scanner.Err() != nil:
				next.err = fmt.Errorf("reading the input: %w", scanner.Err())
			default:
				next.err = io.EOF
			}
			select {
			case lines <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// decoded heeds a byte order mark. The decoder waits for three bytes, more than a person may
// type, so it gets only input that could begin with one.
func decoded(in io.Reader) io.Reader {
	const leastMarkByte = 0xef
	buffered := bufio.NewReader(in)
	switch first, err := buffered.Peek(1); {
	case errors.Is(err, io.EOF):
		// A terminal reports its end only once.
		return strings.NewReader("")
	case err == nil && first[0] >= leastMarkByte:
		return spec.Text(buffered)
	default:
		return buffered
	}
}

func (s *sitting) ask(ctx context.Context, lines <-chan reading) (string, error) {
	prompt := ""
	if !s.over() {
		prompt = s.game.Seats[s.Seat]
	}
	if s.Colour {
		prompt = styled(seatStyles[s.Seat], prompt)
	}
	fmt.Fprint(s.out, prompt, "> ")
	var next reading
	select {
	case next = <-lines:
	case <-ctx.Done():
	}
	// Ctrl-C may also end whatever feeds the input.
	if ctx.Err() != nil {
		next.err = ctx.Err()
	}
	switch {
	case next.err != nil:
		s.say("")
	case s.Echo:
		s.say("%.80s", strings.Join(strings.FieldsFunc(next.line, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	}
	return next.line, next.err
}
