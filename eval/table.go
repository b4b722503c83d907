package eval

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/turns"
)

// table is where one worker plays its games of a match.
type table struct {
	Match
	players [2]env.Player
}

// playedGame is a finished game, before its moves are named.
type playedGame struct {
	start   env.State
	moves   []env.Action
	opening int
	outcome env.Outcome
	clock   Clock
}

func (t *table) seatPlayers() error {
	for seat, agent := range t.seated() {
		player := agent.NewPlayer()
		t.players[seat] = player
	}
	return nil
}

func (t *table) close() {
	for _, player := range t.players {
		policy.Close(player)
	}
}

// liveGame is a game in progress.
type liveGame struct {
	playedGame
	state   env.State
	streams [2]*rand.Rand
}

// begin draws the start of a game, and plays its opening.
func (m Match) begin(index int) *liveGame {
	seed := env.Seed(m.Seed, uint64(index))
	game := &liveGame{streams: [2]*rand.Rand{env.Rand(env.Seed(seed, turns.SeatStream, 0)), env.Rand(env.Seed(seed, turns.SeatStream, 1))}}
	game.start = turns.DrawStart(m.Agent.Game, m.Seed, index)
	game.state = game.start.Clone()
	game.moves = playOpening(game.state, m.Openings, env.Rand(env.Seed(seed, turns.OpeningStream)))
	game.opening, game.outcome = len(game.moves), game.state.Outcome()
	return game
}

func (g *liveGame) over() bool { return g.outcome != env.Ongoing || len(g.moves) >= maxMoves }

func (g *liveGame) play(action env.Action) {
	g.state.Play(action)
	g.moves, g.outcome = append(g.moves, action), g.state.Outcome()
}

func (t *table) playGame(ctx context.Context, index int) (playedGame, error) {
	game := t.begin(index)
	for !game.over() {
		if err := t.move(ctx, game); err != nil {
			return playedGame{}, err
		}
	}
	return game.playedGame, nil
}

func (t *table) move(ctx context.Context, game *liveGame) error {
	seat, asked := game.state.ToMove(), time.Now()
	if seat != 0 && seat != 1 {
		return fmt.Errorf("%s: seat %d is to move, but a game has only the seats 0 and 1", t.Agent.Game.Spec(), seat)
	}
	action, err := turns.Ask(ctx, t.seated()[seat].Name, t.players[seat], env.Turn{State: game.state, Start: game.start, Moves: game.moves, Rand: game.streams[seat]})
	if err != nil {
		return err
	}
	if seat == t.Seat {
		game.clock.Add(Clock{Moves: 1, Time: time.Since(asked)})
	}
	game.play(action)
	return nil
}

// seatTables returns a table for each worker, to be taken in turns. Call leave even after an error.
func (m Match) seatTables() (idle chan table, leave func(), err error) {
	tables := make([]table, min(cmp.Or(m.Workers, runtime.GOMAXPROCS(0)), m.Games))
	idle = make(chan table, len(tables))
	for i := 0; i < len(tables) && err == nil; i++ {
		tables[i].Match = m
		err = tables[i].seatPlayers()
		idle <- tables[i]
	}
	return idle, func() {
		for _, t := range tables {
			t.close()
		}
	}, err
}

func fingerprint(start env.State, moves []env.Action) uint64 {
	text := []byte(start.String())
	for _, action := range moves {
		text = binary.LittleEndian.AppendUint32(text, uint32(action))
	}
	hash := fnv.New64a()
	hash.Write(text)
	return hash.Sum64()
}
