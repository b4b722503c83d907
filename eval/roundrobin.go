package eval

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
)

// A game depends only on its two players, the seed and its number, so a round robin may play its
// games in any order. Each worker joins a match whose programs are free, and hands their processes
// back when that match has no more games. Only when no such match is left does it join any other,
// and start a second process. So a class of bots needs about one process each, and a bot that hangs
// holds up one worker.

// A program that fails in game after game earns strikes in that seat, which a finished game wipes out.
const (
	// lateStrikes are earned by running out of time, which costs far more than any other failure.
	lateStrikes = 10
	// With matchStrikes, a failure forfeits the rest of its match. With finalStrikes it gets no more tries.
	matchStrikes, finalStrikes = 30, 50

	notPlayed = "not played"
	// samplesPerMatch is how many first games a [Pairing] keeps.
	samplesPerMatch = 3
)

// fixture is a match of a round robin, as far as it has gone.
type fixture struct {
	Match
	entrants [2]int
	// Games before dealt have been given to a worker, and those before settled have been counted.
	dealt, settled int
	// ended holds the games that wait for an earlier one, or for an earlier match to be recorded.
	ended    map[int]*episode
	recorded int

	sum     tally
	samples []Game
	// These are by seat. A reason is that of its first forfeit.
	forfeits [2]int
	reasons  [2]string
	failed   [2]bool
}

// hasGames skips those that a journal supplied.
func (f *fixture) hasGames() bool {
	for f.dealt = max(f.dealt, f.settled); f.ended[f.dealt] != nil; {
		f.dealt++
	}
	return f.dealt < f.Games
}

// settle counts the games that are next in order.
func (f *fixture) settle() {
	for ; f.ended[f.settled] != nil; f.settled++ {
		game := f.ended[f.settled]
		f.sum.add(game, f.Seat)
		isSample := f.settled < samplesPerMatch
		if loser := game.winner.Other(); game.forfeit != "" {
			isSample = isSample || f.forfeits[loser] == 0
			f.forfeits[loser], f.reasons[loser] = f.forfeits[loser]+1, cmp.Or(f.reasons[loser], game.forfeit)
		}
		if isSample && !strings.HasPrefix(game.forfeit, notPlayed) {
			f.samples = append(f.samples, f.describe(f.settled+1, game))
		}
		if f.Record == nil {
			delete(f.ended, f.settled)
		}
	}
	if f.settled == f.Games {
		f.sum.distinct = nil
	}
}

// entrant is an agent's share of a round robin.
type entrant struct {
	*policy.Agent
	// idle are its processes between matches, and busy counts the workers that hold one.
	idle    []env.Player
	busy    int
	strikes [2]int
}

type roundRobin struct {
	journal *Journal
	counted func()

	sync.Mutex
	entrants []entrant
	fixtures []*fixture
	// unrecorded are the fixtures with games that Record has yet to be given.
	unrecorded []*fixture
	// spare is how many more idle processes may be kept, beyond one for each entrant.
	spare int
}

func playRoundRobin(ctx context.Context, players []*policy.Agent, fixtures []*fixture, options Options) error {
	workers := cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	r := &roundRobin{journal: options.Journal, counted: counter(options.Progress, len(fixtures)*options.Games), fixtures: fixtures, spare: 2 * workers}
	if options.Record != nil {
		r.unrecorded = fixtures
	}
	for _, agent := range players {
		r.entrants = append(r.entrants, entrant{Agent: agent})
	}
	for _, f := range fixtures {
		// All share the openings of the first.
		f.opening = fixtures[0].opening
		var err error
		if f.Match, err = f.prepared(ctx); err != nil {
			return err
		}
	}
	if r.journal != nil {
		if err := r.journal.resume(ctx, players, fixtures, options, r.enter); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var working sync.WaitGroup
	for range workers {
		working.Go(func() {
			if err := r.work(ctx); err != nil {
				stop(err)
			}
		})
	}
	working.Wait()
	for _, e := range r.entrants {
		for _, player := range e.idle {
			working.Go(func() { policy.Close(player) })
		}
	}
	working.Wait()
	if ctx.Err() == nil && r.journal != nil {
		return r.journal.checkUnchanged()
	}
	return context.Cause(ctx)
}

func (r *roundRobin) work(ctx context.Context) error {
	for {
		f, players := r.join()
		if f == nil {
			return nil
		}
		err := r.playOut(ctx, f, &players)
		for _, player := range r.leave(f, players) {
			policy.Close(player)
		}
		if err != nil {
			return err
		}
	}
}

// join returns a match that has games left, if any has, and the processes that wait for it.
func (r *roundRobin) join() (f *fixture, players [2]env.Player) {
	r.Lock()
	defer r.Unlock()
	at := slices.IndexFunc(r.fixtures, func(f *fixture) bool {
		return r.entrants[f.entrants[0]].busy+r.entrants[f.entrants[1]].busy == 0 && f.hasGames()
	})
	if at < 0 {
		if at = slices.IndexFunc(r.fixtures, (*fixture).hasGames); at < 0 {
			return nil, players
		}
	}
	f = r.fixtures[at]
	for seat, i := range f.entrants {
		e := &r.entrants[i]
		if e.Command != nil {
			e.busy++
		}
		if last := len(e.idle) - 1; last >= 0 {
			players[seat], e.idle, r.spare = e.idle[last], e.idle[:last], r.spare+min(last, 1)
		}
	}
	return f, players
}

// leave returns the players that are not kept. Only a program's is: any other is quick to make, and may hold a large tree.
func (r *roundRobin) leave(f *fixture, players [2]env.Player) [2]env.Player {
	r.Lock()
	defer r.Unlock()
	for seat, i := range f.entrants {
		e := &r.entrants[i]
		if e.Command == nil {
			continue
		}
		e.busy--
		if cost := min(len(e.idle), 1); players[seat] != nil && cost <= r.spare {
			e.idle, r.spare, players[seat] = append(e.idle, players[seat]), r.spare-cost, nil
		}
	}
	return players
}

// deal returns the next game of a match, and the seats that have too many strikes to play it.
func (r *roundRobin) deal(f *fixture) (index int, out [2]bool, ok bool) {
	r.Lock()
	defer r.Unlock()
	if !f.hasGames() {
		return 0, out, false
	}
	for seat, i := range f.entrants {
		strikes := r.entrants[i].strikes[seat]
		out[seat] = strikes >= finalStrikes || strikes >= matchStrikes && f.failed[seat]
	}
	f.dealt++
	return f.dealt - 1, out, true
}

// playOut plays games of a match until none is left. It makes the players that it lacks.
func (r *roundRobin) playOut(ctx context.Context, f *fixture, players *[2]env.Player) error {
	for ctx.Err() == nil {
		index, out, ok := r.deal(f)
		if !ok {
			return nil
		}
		game, strikes := f.begin(index), 0
		var err error
		if out[0] || out[1] {
			game.forfeit, game.winner = notPlayed+": it had failed too many games in a row", game.state.ToMove()
			if out[game.winner] {
				game.winner = game.winner.Other()
			}
		} else if strikes, err = f.playOrForfeit(ctx, players, game); err != nil {
			return err
		}
		if err := r.finish(f, index, game, strikes); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// playOrForfeit ends a program that fails, and returns the strikes that it earns.
func (f *fixture) playOrForfeit(ctx context.Context, players *[2]env.Player, game *episode) (strikes int, err error) {
	for seat, agent := range f.seated() {
		if players[seat] == nil {
			players[seat] = agent.NewPlayer()
		}
	}
	err = f.advance(ctx, *players, game)
	seat := game.state.ToMove()
	if err == nil || ctx.Err() != nil || seat != 0 && seat != 1 || f.seated()[seat].Command == nil {
		return 0, err
	}
	policy.Close(players[seat])
	reason := strings.TrimPrefix(err.Error(), f.seated()[seat].Name+", ")
	players[seat], game.winner, game.forfeit = nil, seat.Other(), policy.Printable(strings.ReplaceAll(reason, "\n", "; "))
	if errors.Is(err, policy.ErrNoReply) {
		return lateStrikes, nil
	}
	return 1, nil
}

func (r *roundRobin) finish(f *fixture, index int, game *episode, strikes int) error {
	r.Lock()
	defer r.Unlock()
	for seat, i := range f.entrants {
		if game.forfeit == "" {
			r.entrants[i].strikes[seat] = 0
		} else if env.Seat(seat) != game.winner {
			r.entrants[i].strikes[seat] += strikes
			f.failed[seat] = true
		}
	}
	if r.journal != nil {
		if err := r.journal.keep(f, index, game); err != nil {
			return err
		}
	}
	r.enter(f, index, game)
	return nil
}

// enter takes a game that has ended, now or in an earlier sitting.
func (r *roundRobin) enter(f *fixture, index int, game *episode) {
	if game.forfeit != "" {
		// More openings would not vary forfeits, so none counts as a repeat.
		game.fingerprint = uint64(index)
	}
	f.ended[index] = &episode{
		start: game.start, state: game.state, moves: game.moves, opening: game.opening,
		fingerprint: game.fingerprint, forfeit: game.forfeit, winner: game.winner,
	}
	f.settle()
	for len(r.unrecorded) > 0 {
		next := r.unrecorded[0]
		for ; next.recorded < next.settled; next.recorded++ {
			next.Record(next.describe(next.recorded+1, next.ended[next.recorded]))
			delete(next.ended, next.recorded)
		}
		if next.recorded < next.Games {
			break
		}
		r.unrecorded = r.unrecorded[1:]
	}
	r.counted()
}
