package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall/js"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/protocol"
	"github.com/pounce/pounce/cmd/cli/internal/web"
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
	index   web.Index
	fetched map[string]bool
}

// newEngines gives the names of added checkpoints the place that paths have elsewhere.
func newEngines(host js.Value) *engines {
	e := &engines{host, map[string]*protocol.Engine{}, map[string]*inference.Checkpoint{}, nil, map[string]bool{}}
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

// fetchPolicies downloads the pretrained policies of a game's board. After a failure the next call tries again.
func (e *engines) fetchPolicies(game *env.Game) error {
	if e.index == nil {
		text, err := e.download(web.IndexFile)
		if err != nil {
			return err
		}
		if json.Unmarshal(text, &e.index) != nil {
			e.index = nil
			return fmt.Errorf("%s is damaged: write the site again", web.IndexFile)
		}
	}
	// None is registered until all have come, or a weaker one would play in the place of the one that is missing.
	paths := slices.DeleteFunc(e.index.Needed(game), func(path string) bool { return e.fetched[path] })
	files := make([][]byte, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = e.download(path); err != nil {
			return err
		}
		if _, err := inference.Decode(files[i]); err != nil {
			return fmt.Errorf("the policy of %s was downloaded, but cannot be used: %w", game.Definition().Name, err)
		}
	}
	for i, path := range paths {
		policy.Register(files[i])
		e.fetched[path] = true
	}
	return nil
}

func (e *engines) download(path string) ([]byte, error) {
	file, err := await(e.host.Call("download", path))
	if err != nil {
		return nil, err
	}
	return bytesOf(file), nil
}
