package eval

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/store"
)

const tinyDots = "dots:rows=1,cols=2"

// program stands for a bot. It plays at random, unless fail gives an error.
type program struct {
	fail                  func(env.Turn) error
	starts, closes, moves atomic.Int64
}

func (p *program) Close() { p.closes.Add(1) }

func (p *program) Move(turn env.Turn) (env.Action, error) {
	p.moves.Add(1)
	if p.fail != nil {
		if err := p.fail(turn); err != nil {
			return 0, err
		}
	}
	legal := turn.State.Legal(nil)
	return legal[turn.Rand.IntN(len(legal))], nil
}

func (p *program) enter(name string) *agents.Agent {
	agent := agents.FromPlayer(name, must(env.Make(tinyDots)), func() env.Player {
		p.starts.Add(1)
		return p
	})
	agent.Command = []string{name}
	return agent
}

func withGames(t *testing.T, all []*agents.Agent, options Options) (got Standings, games []Game) {
	t.Helper()
	options.Record = func(game Game) { games = append(games, game) }
	return standings(t, all, 0, options), games
}

func TestBrokenProgramsChangeOnlyTheirOwnGames(t *testing.T) {
	var ada, bob program
	crasher, hanger := program{fail: func(env.Turn) error { return errors.New("crashed") }}, program{fail: func(env.Turn) error { return policy.ErrNoReply }}
	options := Options{Games: 40, Seed: 3, Workers: 1}
	_, alone := withGames(t, []*agents.Agent{ada.enter("ada"), bob.enter("bob")}, options)
	got, all := withGames(t, []*agents.Agent{crasher.enter("crasher"), bob.enter("bob"), hanger.enter("hanger"), ada.enter("ada"), agent(t, "random", tinyDots)}, options)
	for _, game := range alone {
		if !slices.ContainsFunc(all, func(other Game) bool { return reflect.DeepEqual(game, other) }) {
			t.Fatalf("with others in the field, this game differs: %+v", game)
		}
	}
	if ada.starts.Load() != 2 || ada.closes.Load() != 2 || crasher.starts.Load() != crasher.closes.Load() {
		t.Errorf("in two tournaments ada started %d times and was closed %d", ada.starts.Load(), ada.closes.Load())
	}
	if hanger.moves.Load() > 10 || crasher.moves.Load() > 100 {
		t.Errorf("waited for %d hangs and %d crashes", hanger.moves.Load(), crasher.moves.Load())
	}
	if len(got.Forfeits) != 2 || got.Forfeits[0].Games+got.Forfeits[1].Games != 14*40 {
		t.Errorf("got %+v", got.Forfeits)
	}
	for _, f := range got.Forfeits {
		if !strings.HasSuffix(f.Reason, map[string]string{"crasher": ": crashed", "hanger": ": gave no reply"}[f.Agent]) {
			t.Errorf("got %+v", f)
		}
	}
}

func TestAProgramForfeitsOneGameAndPlaysOn(t *testing.T) {
	var flaky program
	flaky.fail = func(env.Turn) error {
		if flaky.moves.Load()%20 == 0 {
			return policy.ErrNoReply
		}
		return nil
	}
	got, games := withGames(t, []*agents.Agent{flaky.enter("flaky"), agent(t, "random", tinyDots)}, Options{Games: 100, Workers: 1})
	want := int(flaky.moves.Load() / 20)
	games = slices.DeleteFunc(games, func(game Game) bool { return game.Forfeit == "" || game.Agents[game.Winner] != "random" })
	if want < 10 || got.Forfeits[0].Games != want || len(games) != want {
		t.Errorf("got %+v and %d records, want %d", got.Forfeits, len(games), want)
	}
}

// sitting plays a tournament in a directory, and stops it after so many games if that is above 0.
func sitting(t *testing.T, dir string, all []*agents.Agent, options Options, stopAfter int) (Standings, error) {
	t.Helper()
	journal, err := OpenJournal(store.Dir(dir), func(string) {})
	if err != nil {
		return Standings{}, err
	}
	defer journal.Release()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	options.Journal, options.Progress = journal, func(played, _ int) {
		if played == stopAfter {
			stop()
		}
	}
	return Tournament(ctx, all, 0, options)
}

func TestATournamentGoesOn(t *testing.T) {
	var ada, bob, late program
	bob.fail = func(turn env.Turn) error {
		if turn.Rand.IntN(20) == 0 {
			return errors.New("crashed")
		}
		return nil
	}
	dir, options := t.TempDir(), Options{Games: 20, Seed: 5, Workers: 3, Openings: 2}
	all := []*agents.Agent{ada.enter("ada"), bob.enter("bob"), agent(t, "random", tinyDots), late.enter("late")}
	if _, err := sitting(t, dir, all[:3], options, 50); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	must(0, store.Dir(dir).Append(GamesFile, []byte(`{"number": 7, "sta`)))
	if got := must(sitting(t, dir, all[:3], options, 0)); !reflect.DeepEqual(got, standings(t, all[:3], 0, options)) {
		t.Errorf("after a stop: got %+v", got)
	}
	lines := func() int { return strings.Count(string(must(os.ReadFile(store.Dir(dir).Path(GamesFile)))), "\n") }
	slices.Reverse(all)
	if got := must(sitting(t, dir, all, options, 0)); !reflect.DeepEqual(got, standings(t, all, 0, options)) || lines() != 12*20 {
		t.Errorf("with a late entrant: got %d games, and %+v", lines(), got)
	}
	all[0].Source = "changed"
	if must(sitting(t, dir, all, options, 0)); lines() != 18*20 {
		t.Errorf("with a changed entrant: got %d games", lines())
	}
	options.Seed++
	if _, err := sitting(t, dir, all, options, 0); !errors.Is(err, store.ErrOccupied) || !strings.Contains(err.Error(), "seed 5, not 6") {
		t.Errorf("got %v", err)
	}
}

// The fixture lacks its last two games. Never write it again: a new format gets a directory beside it.
func TestATournamentOfFormat1GoesOn(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/tournament1")))
	all := entrants(t, tinyDots, "ada=random", "net=../agents/testdata/dots-1x2.safetensors", "crash=exec:go no-such-command")
	options := Options{Games: 2, Seed: 1}.WithFairOpenings(all[0].Game)
	got := must(sitting(t, dir, all, options, 0))
	games := string(must(os.ReadFile(store.Dir(dir).Path(GamesFile))))
	if strings.Count(games, "\n") != 12 || len(got.Forfeits) != 1 || got.Forfeits[0].Games != 8 {
		t.Errorf("got %+v from:\n%s", got, games)
	}
}
