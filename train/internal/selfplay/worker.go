package selfplay

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/queue"
	"github.com/pounce/pounce/train/learner"
)

const maxGamesPerJob = 1024

// worker keeps its actor while the settings stay the same, and its weights while they do.
type worker struct {
	settings, weights string
	network           *models.Network
	actor             neural.Actor
}

// NewHandler returns a handler of these jobs, for one goroutine.
func NewHandler() queue.Handler { return new(worker).play }

func (w *worker) play(_ context.Context, request []byte, fetch func(string) ([]byte, error)) ([]byte, error) {
	var j job
	if err := json.Unmarshal(request, &j); err != nil {
		return nil, err
	}
	if j.Games < 1 || j.Games > maxGamesPerJob {
		return nil, fmt.Errorf("a job has from 1 to %d games, not %d", maxGamesPerJob, j.Games)
	}
	if w.actor == nil || j.Settings != w.settings {
		if err := w.setUp(j.Settings); err != nil {
			return nil, err
		}
	}
	if j.Weights != w.weights {
		if err := w.load(j.Weights, fetch); err != nil {
			return nil, err
		}
	}
	episodes := make([]*neural.Episode, j.Games)
	if err := w.actor.Play(episodes, j.First, j.Handicap); err != nil {
		return nil, err
	}
	var result bytes.Buffer
	err := gob.NewEncoder(&result).Encode(episodes)
	return result.Bytes(), err
}

func (w *worker) setUp(settings string) error {
	config, err := configs.Parse([]byte(settings))
	if err == nil {
		err = CheckPortable(config)
	}
	if err != nil {
		return err
	}
	setup, err := learner.NewSetup(config)
	if err != nil {
		return err
	}
	method, err := neural.MethodOf(setup)
	if err != nil {
		return err
	}
	network, err := setup.NewNetwork(method.Head())
	if err != nil {
		return err
	}
	actor, err := method.NewActor(network)
	if err == nil {
		*w = worker{settings: settings, network: network, actor: actor}
	}
	return err
}

func (w *worker) load(name string, fetch func(string) ([]byte, error)) error {
	data, err := fetch(name)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	model, err := models.Decode(data)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	if model.Network == nil || len(model.Network.Parameters) != len(w.network.Parameters) {
		return errors.New("the weights do not fit this worker's game: run the same program everywhere")
	}
	copy(w.network.Parameters, model.Network.Parameters)
	w.weights = name
	return nil
}
