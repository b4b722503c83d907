package env

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pounce/pounce/env/spec"
)

// Definition is a family of games, one for each choice of options.
type Definition struct {
	// Name is the first word of a spec, in lower case.
	Name    string
	Title   string
	Options []spec.Option
	// Goal says how to win, in one sentence. Without it, the page shows the first sentence of Rules that speaks of winning.
	Goal string
	// Rules explains the game and its notation to a player, in plain text.
	Rules string
	// New builds the game. Make reports bad values that the getters of options recorded.
	New func(options *spec.Values) (*Game, error)
	// Baselines are the game's own opponents. Every checkpoint is scored against them,
	// unless they are OnRequest.
	Baselines []Baseline
}

// Baseline is a fixed opponent.
type Baseline struct {
	Name    string
	Help    string
	Options []spec.Option
	// Seats are those that it can play. Nil means both.
	Seats []Seat
	// OnRequest keeps it out of the usual opponents, because it is slow.
	OnRequest bool
	New       func(game *Game, options *spec.Values) Player
}

var (
	definitionsMu sync.RWMutex
	definitions   = map[string]*Definition{}
)

// Register makes a game available to [Make] by its name. It panics if a game of that name is
// already registered. It is safe for concurrent use, though it is usually called from the init
// function of the game's package.
func Register(definition Definition) {
	definitionsMu.Lock()
	defer definitionsMu.Unlock()
	if definitions[definition.Name] != nil {
		panic("env: game " + definition.Name + " is registered twice")
	}
	definitions[definition.Name] = &definition
}

// Definitions returns the registered games in order of name.
func Definitions() []*Definition {
	definitionsMu.RLock()
	defer definitionsMu.RUnlock()
	return slices.SortedFunc(maps.Values(definitions), func(a, b *Definition) int {
		return strings.Compare(a.Name, b.Name)
	})
}

func lookUp(name string) (*Definition, error) {
	definitionsMu.RLock()
	defer definitionsMu.RUnlock()
	definition := definitions[name]
	if definition == nil {
		return nil, spec.Unknown("game", name, slices.Sorted(maps.Keys(definitions)))
	}
	return definition, nil
}

// Make builds the game that a spec names. Its errors are of type [spec.Error].
func Make(text string) (*Game, error) {
	name, options := spec.Split(text)
	definition, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	values, err := spec.Parse(options, definition.Options)
	if err != nil {
		return nil, spec.Errorf("%s: %w", name, err)
	}
	game, err := definition.New(values)
	if err := cmp.Or(values.Err(), err); err != nil {
		return nil, spec.Errorf("%s: %w", name, err)
	}
	if err := game.checkDice(); err != nil {
		return nil, spec.Errorf("%s: %w", name, err)
	}
	game.definition, game.options, game.settled = definition, values, values.Settled()
	game.reading = sync.OnceValue(game.read)
	return game, nil
}

// Definition returns the family that the game was made from.
func (g *Game) Definition() *Definition { return g.definition }

// Default returns the value that an option has in this game unless it is given. It differs from the
// declared one where that depends on other options, as when it shrinks to fit a small board.
func (g *Game) Default(option spec.Option) string {
	return cmp.Or(g.settled[option.Name], option.Default)
}

// Spec returns a tidy spec that makes this game. It is empty for a Game that did not come from [Make].
func (g *Game) Spec() string { return g.SpecWith(nil) }

// SpecWith returns the game's spec with some options changed. An empty value removes one.
func (g *Game) SpecWith(changes map[string]string) string {
	if g.definition == nil {
		return ""
	}
	var pairs []string
	for _, option := range g.definition.Options {
		value, changed := changes[option.Name]
		if !changed && g.options.Has(option.Name) {
			value = g.options.Text(option.Name)
		}
		if value != "" {
			pairs = append(pairs, option.Name+"="+value)
		}
	}
	if pairs == nil {
		return g.definition.Name
	}
	return g.definition.Name + ":" + strings.Join(pairs, ",")
}

// SpecOf returns a spec whose only start position is start.
func (g *Game) SpecOf(start State) string {
	if pinned, ok := start.(Pinned); ok {
		return g.SpecWith(pinned.StartOptions())
	}
	return g.Spec()
}

// ParseSeat returns the seat of that name.
func (g *Game) ParseSeat(name string) (Seat, error) {
	seat := slices.Index(g.Seats[:], strings.ToLower(strings.TrimSpace(name)))
	if seat < 0 {
		return 0, spec.Unknown("seat", name, g.Seats[:])
	}
	return Seat(seat), nil
}
