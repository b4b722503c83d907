package policy

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// PretrainedName begins the spec of a built-in policy.
const PretrainedName = "pretrained"

func init() {
	RegisterKind(BuiltIn, Reader{Words: func(*env.Game) []string { return []string{PretrainedName} }, Open: openPretrained})
}

func openPretrained(_, name string, _ *env.Game) (Maker, error) {
	_, text := spec.Split(name)
	options, err := ParseOptions(text)
	if err != nil {
		return nil, spec.Errorf("%s: %w", PretrainedName, err)
	}
	return func(game *env.Game) (*Agent, error) { return Pretrained(game, options) }, nil
}

var builtIn struct {
	sync.Mutex
	files       [][]byte
	checkpoints []func() (*inference.Checkpoint, error)
}

// Register adds a checkpoint file to those that [Pretrained] chooses from. Call it from an init
// function, as the packages under agents/pretrained do. The file is read when it is first needed.
func Register(file []byte) {
	builtIn.Lock()
	defer builtIn.Unlock()
	builtIn.files = append(builtIn.files, file)
	builtIn.checkpoints = append(builtIn.checkpoints, sync.OnceValues(func() (*inference.Checkpoint, error) { return inference.Decode(file) }))
}

// Registered returns the files that [Register] was given. They must not be changed.
func Registered() [][]byte {
	builtIn.Lock()
	defer builtIn.Unlock()
	return slices.Clone(builtIn.files)
}

// Pretrained returns the registered policy that fits the game, and was trained on the nearest size of board.
// Of two that were trained on this size, it prefers one that plays no other, and then the first registered.
func Pretrained(game *env.Game, options Options) (*Agent, error) {
	const remedy = "train a policy with pounce train"
	if game == nil {
		return nil, spec.Errorf("%s plays several games: %w", PretrainedName, ErrNoGame)
	}
	candidates, err := nearestFirst(game)
	if err != nil {
		return nil, err
	}
	if len(builtIn.checkpoints) == 0 {
		return nil, spec.Errorf("this program has no pretrained policy: import the package under agents/pretrained for %s", game.Definition().Name)
	}
	if len(candidates) == 0 {
		return nil, spec.Errorf("no pretrained policy plays %s: %s", game.Definition().Name, remedy)
	}
	name := PretrainedName
	if options != (Options{}) {
		name += ":" + options.String()
	}
	var misfit error
	for _, candidate := range candidates {
		_, _, err := fit(candidate.checkpoint, candidate.game, game)
		if err == nil {
			return New(name, candidate.checkpoint, game, options)
		}
		misfit = cmp.Or(misfit, err)
	}
	return nil, spec.Errorf("%s %w; %s", PretrainedName, misfit, remedy)
}

// PretrainedGuide returns a source of guides for a solver, or nil if no built-in policy fits the game. It
// takes the smallest network that learned as [Pretrained] did, since a solver gains more by speed than by strength.
func PretrainedGuide(game *env.Game) func() env.Guide {
	guide, err := Pretrained(game, Options{})
	if err != nil {
		return nil
	}
	// Pretrained has read them all.
	candidates, _ := nearestFirst(game)
	for _, candidate := range candidates {
		if other := candidate.checkpoint; isSmallerKin(other, guide.Checkpoint) {
			if smaller, err := New(PretrainedName, other, game, Options{}); err == nil {
				guide = smaller
			}
		}
	}
	return guide.NewGuide
}

func isSmallerKin(a, b *inference.Checkpoint) bool {
	return a.Game == b.Game && a.Algorithm == b.Algorithm && a.Network != nil && b.Network != nil && len(a.Network.Parameters) < len(b.Network.Parameters)
}

// trained is a checkpoint and the game that it was trained on.
type trained struct {
	checkpoint *inference.Checkpoint
	game       *env.Game
}

// nearestFirst lists the registered checkpoints of a game. Of two as near, the larger board comes first.
// One that plays a single size of board is first on that size, and last on any other.
func nearestFirst(game *env.Game) (found []trained, err error) {
	builtIn.Lock()
	defer builtIn.Unlock()
	for _, read := range builtIn.checkpoints {
		checkpoint, err := read()
		if err != nil {
			return nil, err
		}
		// A program may be built without some of the games.
		if own, err := env.Make(checkpoint.Game); err == nil && own.Definition() == game.Definition() {
			found = append(found, trained{checkpoint, own})
		}
	}
	distance := func(t trained) int {
		switch {
		case t.checkpoint.AnySize():
			return max(t.game.Rows-game.Rows, game.Rows-t.game.Rows) + max(t.game.Cols-game.Cols, game.Cols-t.game.Cols)
		case sameSize(t.game, game):
			return -1
		default:
			return math.MaxInt
		}
	}
	slices.SortStableFunc(found, func(a, b trained) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(b.game.Rows*b.game.Cols, a.game.Rows*a.game.Cols))
	})
	return found, nil
}
