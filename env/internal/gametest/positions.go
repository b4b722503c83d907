package gametest

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

// EveryPosition visits all the positions that can follow one start of a small board. Each must
// be read back from its line, and no two may look alike to the raw encoder.
func EveryPosition(t *testing.T, spec string) {
	game := Raw(t, spec)
	// One state reads every line, so that whatever SetPosition leaves behind shows.
	read := game.Start(env.Rand(1)).(env.Readable)
	observation := make([]float32, game.ObservationSize())
	visited, shownAs := map[string]bool{}, map[string]string{}
	var visit func(state env.Keyed)
	visit = func(state env.Keyed) {
		line := state.Position()
		if visited[line] {
			return
		}
		visited[line] = true
		if err := read.SetPosition(line); err != nil {
			t.Fatalf("%s: %s: %v", spec, line, err)
		}
		legal := state.Legal(nil)
		if !slices.Equal(read.Key(nil, 0), state.Key(nil, 0)) || read.Outcome() != state.Outcome() || !slices.Equal(read.Legal(nil), legal) {
			t.Fatalf("%s: %s is read as another position", spec, line)
		}
		game.Observe(state, observation)
		planes, err := binary.Append(nil, binary.LittleEndian, observation)
		if err != nil {
			t.Fatal(err)
		}
		if other, ok := shownAs[string(planes)]; ok {
			t.Fatalf("%s: %s and %s have the same raw planes", spec, line, other)
		}
		shownAs[string(planes)] = line
		for _, action := range legal {
			next := state.Clone().(env.Keyed)
			next.Play(action)
			visit(next)
		}
	}
	visit(game.Start(env.Rand(0)).(env.Keyed))
	t.Logf("%s: %d positions", spec, len(visited))
}

// RefusedPositions checks that each line is refused for its cause, and leaves the state unchanged.
func RefusedPositions(t *testing.T, spec string, causes map[string]string) {
	t.Helper()
	state := Make(t, spec).Start(env.Rand(0)).(env.Readable)
	before := state.Position()
	for line, cause := range causes {
		if err := state.SetPosition(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %q: got %v, want an error with %q", spec, line, err, cause)
		}
		if after := state.Position(); after != before {
			t.Fatalf("%s: %q changed the state to %s", spec, line, after)
		}
	}
}

// Raw makes a game that is shown through its raw encoder.
func Raw(tb testing.TB, spec string) *env.Game {
	tb.Helper()
	game, err := Make(tb, spec).WithEncoder(env.RawEncoder)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// RawPlanes checks every raw plane of a position. A plane is written cell by cell, as "0 1 0.5 0",
// or as one value if all its cells have it.
func RawPlanes(t *testing.T, spec, line string, want map[string]string) {
	t.Helper()
	game := Raw(t, spec)
	state, err := game.ParsePosition(line)
	if err != nil {
		t.Fatal(err)
	}
	if len(game.Planes) != len(want) {
		t.Errorf("%s: got the planes %v, want %d", spec, game.Planes, len(want))
	}
	observation := make([]float32, game.ObservationSize())
	game.Observe(state, observation)
	for plane, name := range game.Planes {
		var values []string
		for i := plane; i < len(observation); i += len(game.Planes) {
			values = append(values, fmt.Sprint(observation[i]))
		}
		wanted := strings.Fields(want[name])
		if len(wanted) == 1 {
			wanted = slices.Repeat(wanted, len(values))
		}
		if !slices.Equal(values, wanted) {
			t.Errorf("%s: plane %s is %v, want %v", line, name, values, wanted)
		}
	}
}
