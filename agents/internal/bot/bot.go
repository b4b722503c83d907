// Package bot asks another program for its moves, over the engine protocol.
package bot

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/protocol"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const (
	// maxReply is the longest reply in bytes, without its line end.
	maxReply   = 1 << 20
	replyShape = `a reply is one line such as {"move": "MOVE"}; anything else belongs on standard error`
)

// shortened keeps the start of the spec, the latest moves and the first legal ones.
func shortened(r protocol.Request) []byte {
	const specLength, listLength, gap = 80, 4, "..."
	r.Current = ""
	if len(r.Game) > specLength {
		r.Game = r.Game[:specLength] + gap
	}
	if len(r.Moves) > listLength {
		r.Moves = slices.Concat([]string{gap}, r.Moves[len(r.Moves)-listLength:])
	}
	if len(r.Legal) > listLength {
		r.Legal = slices.Concat(r.Legal[:listLength], []string{gap})
	}
	// Strings always encode.
	text, _ := json.Marshal(r)
	return text
}

type reply struct {
	Move  string `json:"move"`
	Error string `json:"error"`
}

// Player is a running program. Its first failure ends it.
type Player struct {
	game  *env.Game
	limit time.Duration
	// startUp is added to the limit of the first move.
	startUp time.Duration
	process *process
	replies *bufio.Reader
	// interrupted is that of the latest turn. Once it is closed, Close does not wait.
	interrupted <-chan struct{}
	failure     error
}

// Start runs a command from [Split], which may take up to limit over each move, and startUp more
// over its first. If it cannot be started, its first move says why.
func Start(folder string, command []string, game *env.Game, limit, startUp time.Duration) *Player {
	process, err := start(folder, command)
	if err != nil {
		return &Player{failure: fmt.Errorf("cannot start: %w", err)}
	}
	return &Player{game: game, limit: limit, startUp: startUp, process: process, replies: bufio.NewReaderSize(process.output, maxReply+1)}
}

// Close gives the program a moment to see the end of its input, then ends it and its children.
func (p *Player) Close() {
	if p.process != nil {
		p.process.finish(p.interrupted)
		p.process.kill()
	}
}

// Move implements [env.Player].
func (p *Player) Move(turn env.Turn) (env.Action, error) {
	if p.failure != nil {
		return 0, p.failure
	}
	p.interrupted = turn.Context().Done()
	question := protocol.Request{
		Game: p.game.Spec(), Position: turn.Position, Moves: p.game.MoveNames(turn.Moves),
		ToMove: p.game.Seats[turn.State.ToMove()], Legal: p.game.MoveNames(turn.State.Legal(nil)),
	}
	if turn.Position == "" {
		question.Game = p.game.SpecOf(turn.Start)
	}
	if keyed, ok := turn.State.(env.Keyed); ok {
		question.Current = keyed.Position()
	}
	action, err := p.move(turn, question)
	if err == nil {
		p.startUp = 0
		return action, nil
	}
	p.process.kill()
	p.failure = fmt.Errorf("%w; the request was %s", err, shortened(question))
	if words := p.process.stderr.String(); words != "" {
		p.failure = fmt.Errorf("%w\nits standard error ends: %s", p.failure, words)
	}
	return 0, p.failure
}

func (p *Player) move(turn env.Turn, question protocol.Request) (env.Action, error) {
	var move string
	// Pipes have no deadlines on Windows. Killing the program ends this goroutine.
	answered := make(chan error, 1)
	go func() {
		// A program that has stopped reading is judged by what it wrote and how it ended.
		_ = json.NewEncoder(p.process.input).Encode(question)
		var err error
		move, err = p.readMove()
		answered <- err
	}()
	select {
	case <-p.interrupted:
		return 0, turn.Context().Err()
	case <-time.After(max(p.limit, p.limit+p.startUp)):
		waited := p.limit.String()
		if p.startUp > 0 {
			waited += fmt.Sprintf(", and %s more for starting up", p.startUp)
		}
		return 0, fmt.Errorf("%w in %s: end each reply with a newline and flush it, or raise the move limit", policy.ErrNoReply, waited)
	case err := <-answered:
		if errors.Is(err, errNoOutput) {
			return 0, p.whyNoOutput(turn)
		}
		if err != nil {
			return 0, err
		}
	}
	action, err := p.game.ParseMove(turn.State, move)
	if err != nil {
		return 0, fmt.Errorf(`answered the illegal move %.40q (%w): choose one of "legal"`, move, err)
	}
	return action, nil
}

var errNoOutput = errors.New("closed its standard output without a reply")

func (p *Player) whyNoOutput(turn env.Turn) error {
	if p.process.finish(p.interrupted) {
		return fmt.Errorf("ended without a reply (%s): it must answer every request until its input ends", p.process.command.ProcessState)
	}
	if err := turn.Context().Err(); err != nil {
		return err
	}
	return errNoOutput
}

func (p *Player) readMove() (string, error) {
	var line []byte
	for len(line) == 0 {
		read, err := p.replies.ReadSlice('\n')
		line = bytes.TrimSpace(spec.TextOf(read))
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return "", fmt.Errorf("printed a line of more than %d bytes: %s", maxReply, replyShape)
		case err != nil && len(line) == 0:
			return "", errNoOutput
		}
	}
	var answer reply
	err := json.Unmarshal(line, &answer)
	// Peeking at what is buffered cannot fail. A spare line would pass for the next reply.
	spare, _ := p.replies.Peek(p.replies.Buffered())
	switch {
	case err == nil && answer.Error != "":
		return "", fmt.Errorf("answered with the error %.200q", answer.Error)
	case err != nil || answer.Move == "":
		return "", fmt.Errorf("printed %.80q: %s", line, replyShape)
	case len(bytes.TrimSpace(spare)) > 0:
		return "", fmt.Errorf("printed %.80q after its reply: %s", bytes.TrimSpace(spare), replyShape)
	}
	return answer.Move, nil
}
