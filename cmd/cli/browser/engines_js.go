package browser

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall/js"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/protocol"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

const (
	// keptEngines lets a few agents take turns without being made again for each move.
	keptEngines = 4
	maxRequest  = 1 << 20
)

// needPolicies are the built-in agents that play, or are guided by, the pretrained policy.
var needPolicies = []string{policy.PretrainedName, "expert", "perfect"}

// engines answers the engine protocol for any agent.
type engines struct {
	host    js.Value
	byAgent map[string]*protocol.Engine
	added   map[string]*inference.Checkpoint
	fetched map[*env.Definition]bool
}

// newEngines gives the names of added checkpoints the place that paths have elsewhere.
func newEngines(host js.Value) *engines {
	e := &engines{host, map[string]*protocol.Engine{}, map[string]*inference.Checkpoint{}, map[*env.Definition]bool{}}
	policy.RegisterKind(policy.Path, policy.Reader{Open: e.openAdded})
	return e
}

func (e *engines) ask(agent string, request []byte) protocol.Reply {
	if len(request) > maxRequest {
		return protocol.Reply{Error: fmt.Sprintf("the request is longer than the limit of %d bytes", maxRequest)}
	}
	if e.byAgent[agent] == nil {
		if len(e.byAgent) == keptEngines {
			clear(e.byAgent)
		}
		e.byAgent[agent] = protocol.NewEngine(func(game *env.Game) (*policy.Agent, error) { return e.open(agent, game) }, 1)
	}
	return e.byAgent[agent].AskJSON(context.Background(), request)
}

func (e *engines) open(name string, game *env.Game) (*policy.Agent, error) {
	if word, _ := spec.Split(name); slices.Contains(needPolicies, word) {
		if err := e.fetchPolicies(game); err != nil {
			return nil, err
		}
	}
	return policy.Named("", name, game)
}

func (e *engines) openAdded(_, name string, game *env.Game) (policy.Maker, error) {
	word, options := spec.Split(name)
	if e.added[word] == nil {
		return nil, spec.Unknown("agent", word, append(policy.Words(game, policy.BuiltIn, policy.Baseline), slices.Sorted(maps.Keys(e.added))...))
	}
	return policy.OpenCheckpoint(word, options, func() (*inference.Checkpoint, error) { return e.added[word], nil })
}

func (e *engines) add(given string, file []byte) error {
	name, _ := spec.Split(given)
	if name == "" || strings.Contains(given, ":") {
		return fmt.Errorf("%.60q cannot name a checkpoint: give a word with no colon", given)
	}
	checkpoint, err := inference.Decode(file)
	if err != nil {
		return fmt.Errorf("cannot use checkpoint %s: %w", name, err)
	}
	trained, err := policy.New(name, checkpoint, nil, policy.Options{})
	if err != nil {
		return err
	}
	if policy.KindOf(name, trained.Game) != policy.Path {
		return fmt.Errorf("%s is a built-in agent: give the checkpoint another name", name)
	}
	e.added[name] = checkpoint
	clear(e.byAgent)
	return nil
}

// fetchPolicies downloads the pretrained policies of a game. After a failure the next call tries again.
func (e *engines) fetchPolicies(game *env.Game) error {
	definition := game.Definition()
	if e.fetched[definition] {
		return nil
	}
	downloads, err := await(e.host.Call("policies", definition.Name))
	if err != nil {
		return err
	}
	files := make([][]byte, downloads.Length())
	for i := range files {
		files[i] = bytesOf(downloads.Index(i))
		if _, err := inference.Decode(files[i]); err != nil {
			return fmt.Errorf("the policy of %s was downloaded, but cannot be used: %w", definition.Name, err)
		}
	}
	for _, file := range files {
		policy.Register(file)
	}
	e.fetched[definition] = true
	return nil
}
