package env

import (
	"cmp"
	"slices"

	"github.com/pounce/pounce/env/spec"
)

// The encoders that every game has.
const (
	// StandardEncoder is [State.Observe].
	StandardEncoder = "standard"
	// RawEncoder shows the whole state, with nothing derived from it. In a game that lists no
	// encoder of this name it is another name for the standard one.
	RawEncoder = "raw"
)

// Encoder is one way of showing a position to a network. A checkpoint records the name and the
// version of its own, so a game can gain a better encoder and still play its old checkpoints.
type Encoder struct {
	// Name is in lower case.
	Name string
	// Version must be raised when the planes change meaning, so that networks trained on the
	// old ones are refused.
	Version int
	Planes  []string
	// Observe keeps the contract of [State.Observe], for these planes.
	Observe func(state State, dst []float32)
	// Focus takes the place of [Grid.Focus].
	Focus string
	// SymmetryPlanes takes the place of [Symmetry.Planes], for each of Game.Symmetries. It is
	// nil if every plane keeps its place under all of them.
	SymmetryPlanes [][]int
}

// EncoderNames lists the names that [Game.WithEncoder] takes, the standard one first.
func (g *Game) EncoderNames() []string {
	names := []string{StandardEncoder}
	for _, encoder := range g.Encoders {
		names = append(names, encoder.Name)
	}
	if !slices.Contains(names, RawEncoder) {
		names = append(names, RawEncoder)
	}
	return names
}

// WithEncoder returns the game as an encoder shows it: its Planes, ObservationVersion, Grid,
// Symmetries and [Game.Observe] are that encoder's. The rules and the spec stay the same, and the
// two games can share states. An empty name means the standard encoder.
func (g *Game) WithEncoder(name string) (*Game, error) {
	if names := g.EncoderNames(); !slices.Contains(names, cmp.Or(name, StandardEncoder)) {
		return nil, spec.Unknown("encoder", name, names)
	}
	standard := cmp.Or(g.standard, g.describeStandard())
	encoder := standard
	if i := slices.IndexFunc(g.Encoders, func(e Encoder) bool { return e.Name == name }); i >= 0 {
		encoder = &g.Encoders[i]
	}

	shown := *g
	shown.standard, shown.encoder = standard, encoder
	shown.Planes, shown.ObservationVersion = encoder.Planes, encoder.Version
	if g.Grid != nil {
		shown.Grid = new(*g.Grid)
		shown.Grid.Focus = encoder.Focus
	}
	shown.Symmetries = slices.Clone(g.Symmetries)
	for i := range shown.Symmetries {
		shown.Symmetries[i].Planes = nil
		if i < len(encoder.SymmetryPlanes) {
			shown.Symmetries[i].Planes = encoder.SymmetryPlanes[i]
		}
	}
	return &shown, nil
}

// describeStandard gathers what a game says of [State.Observe], before another encoder hides it.
func (g *Game) describeStandard() *Encoder {
	standard := &Encoder{Name: StandardEncoder, Version: g.ObservationVersion, Planes: g.Planes, Observe: State.Observe}
	if g.Grid != nil {
		standard.Focus = g.Grid.Focus
	}
	for _, symmetry := range g.Symmetries {
		standard.SymmetryPlanes = append(standard.SymmetryPlanes, symmetry.Planes)
	}
	return standard
}

// Encoder names the encoder that [Game.Observe] uses.
func (g *Game) Encoder() string {
	if g.encoder == nil {
		return StandardEncoder
	}
	return g.encoder.Name
}

// Observe is [State.Observe] through the game's encoder.
func (g *Game) Observe(state State, dst []float32) {
	if g.encoder == nil {
		state.Observe(dst)
		return
	}
	g.encoder.Observe(state, dst)
}
