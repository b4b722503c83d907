package eval

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
	"github.com/pounce/pounce/eval/record"
)

// episode is one game of a match, in progress or finished.
type episode struct {
	start, state env.State
	moves        []env.Action
	opening      int
	// Each seat has its own dice, so that both games of a pair give it the same luck.
	streams, dice [2]*rand.Rand
	clock         record.Clock
	// fingerprint tells the game from others, once it is over.
	fingerprint uint64
	// forfeit says why the seat that is not winner forfeited, if it did.
	forfeit string
	winner  env.Seat
	// policies has one for each move after the opening, if keepsPolicies.
	policies      []movePolicy
	keepsPolicies bool
}

func (g *episode) over() bool {
	return g.state.Outcome() != env.Ongoing || len(g.moves) >= arena.MaxMoves
}

// outcome is that of a game that is over or forfeited.
func (g *episode) outcome() env.Outcome {
	if g.forfeit != "" {
		return env.Win(g.winner)
	}
	return cmp.Or(g.state.Outcome(), env.Draw)
}

func (g *episode) play(action env.Action) {
	env.Apply(g.state, action)
	g.moves = append(g.moves, action)
}

// roll makes the rolls that are due, short of the limit on moves.
func (g *episode) roll() {
	for odds := env.Odds(g.state); odds != nil && !g.over(); odds = env.Odds(g.state) {
		g.play(env.DrawRoll(odds, g.dice[g.state.ToMove()]))
	}
}

// games plays the match on its workers, and yields the games in order.
func (m Match) games(ctx context.Context, keepPolicies bool) iter.Seq2[*episode, error] {
	return func(yield func(*episode, error) bool) {
		players := m.newPlayers()
		defer closePlayers(players)
		arena.InOrder(ctx, m.Games, len(players), func(ctx context.Context, worker, index int) (*episode, error) {
			game := m.begin(index)
			game.keepsPolicies = keepPolicies
			return game, m.advance(ctx, players[worker], game)
		})(yield)
	}
}

// newPlayers returns the player of each seat, for each worker.
func (m Match) newPlayers() [][2]env.Player {
	players := make([][2]env.Player, min(cmp.Or(m.Workers, runtime.GOMAXPROCS(0)), m.Games))
	for worker := range players {
		for seat, agent := range m.seated() {
			players[worker][seat] = agent.NewPlayer()
		}
	}
	return players
}

// closePlayers does not wait for one program to end before it ends the next.
func closePlayers(players [][2]env.Player) {
	var closing sync.WaitGroup
	for _, pair := range players {
		for _, player := range pair {
			closing.Go(func() { policy.Close(player) })
		}
	}
	closing.Wait()
}

// begin draws the start of a game, and plays its opening.
func (m Match) begin(index int) *episode {
	index += m.first
	seed := env.Seed(m.Seed, uint64(index))
	game := &episode{streams: [2]*rand.Rand{env.Rand(env.Seed(seed, arena.SeatStream, 0)), env.Rand(env.Seed(seed, arena.SeatStream, 1))}}
	if m.Agent.Game.HasDice() {
		game.dice = [2]*rand.Rand{env.Rand(env.Seed(seed, arena.DiceStream, 0)), env.Rand(env.Seed(seed, arena.DiceStream, 1))}
		// Games on dice of their own are each a sample, even if they come out alike.
		game.fingerprint = seed
	}
	game.start = arena.DrawStart(m.Agent.Game, m.Seed, index)
	game.state = game.start.Clone()
	for _, action := range m.opening(index) {
		game.play(action)
	}
	game.opening = len(game.moves)
	return game
}

// advance plays a game until it is over, or the match's Batch is to move.
func (m Match) advance(ctx context.Context, players [2]env.Player, game *episode) error {
	for game.roll(); !game.over(); game.roll() {
		seat, asked := game.state.ToMove(), time.Now()
		if seat != 0 && seat != 1 {
			return fmt.Errorf("%s: seat %d is to move, but a game has only the seats 0 and 1", m.Agent.Game.Spec(), seat)
		}
		if seat == m.Seat && m.Batch != nil {
			return nil
		}
		turn := env.Turn{State: game.state, Start: game.start, Moves: game.moves, Rand: game.streams[seat]}
		action, err := arena.Ask(ctx, m.seated()[seat].Name, players[seat], turn)
		if err != nil {
			return err
		}
		if seat == m.Seat {
			game.clock.Add(record.Clock{Moves: 1, Time: time.Since(asked)})
		}
		if game.keepsPolicies {
			game.policies = append(game.policies, policyOf(players[seat], game.state, action))
		}
		game.play(action)
	}
	game.takeFingerprint()
	return nil
}

// takeFingerprint leaves the one that a game with dice began with.
func (g *episode) takeFingerprint() {
	if g.fingerprint == 0 {
		g.fingerprint = fingerprint(g.start.String(), g.moves)
	}
}

func fingerprint(start string, moves []env.Action) uint64 {
	text := []byte(start)
	for _, action := range moves {
		text = binary.LittleEndian.AppendUint32(text, uint32(action))
	}
	hash := fnv.New64a()
	hash.Write(text)
	return hash.Sum64()
}
