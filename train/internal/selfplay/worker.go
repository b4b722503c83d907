package selfplay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/queue"
	"github.com/pounce/pounce/train/learner"
)

const maxGamesPerJob = 1024

// worker keeps its pool while the settings stay the same, and its weights while they do.
type worker struct {
	settings string
	pool     *Pool
	// loaded names the objects that the weights came from.
	loaded [2]string
}

// NewHandler returns a handler of these jobs, for one goroutine.
func NewHandler() queue.Handler { return new(worker).play }

func (w *worker) play(ctx context.Context, request []byte, fetch func(string) ([]byte, error)) ([]byte, error) {
	var j job
	if err := json.Unmarshal(request, &j); err != nil {
		return nil, err
	}
	if j.Games < 1 || j.Games > maxGamesPerJob {
		return nil, fmt.Errorf("a job has from 1 to %d games, not %d", maxGamesPerJob, j.Games)
	}
	if w.pool == nil || j.Settings != w.settings {
		if err := w.setUp(j.Settings); err != nil {
			return nil, err
		}
	}
	if wanted := [2]string{j.Weights, j.Past}; wanted != w.loaded {
		w.loaded = [2]string{}
		if err := cmp.Or(load(w.pool.Playing, j.Weights, fetch), load(w.pool.Past, j.Past, fetch)); err != nil {
			return nil, err
		}
		w.loaded = wanted
	}
	w.pool.PlayingHandicap = j.Handicap
	episodes, err := w.pool.play(ctx, j.First, j.Games)
	if err != nil {
		return nil, err
	}
	var result bytes.Buffer
	err = gob.NewEncoder(&result).Encode(episodes)
	return result.Bytes(), err
}

// setUp makes the run's learner, for its pool alone.
func (w *worker) setUp(settings string) error {
	config, err := configs.Parse([]byte(settings), "workers=1")
	if err == nil {
		err = CheckPortable(config)
	}
	if err != nil {
		return err
	}
	setup, err := learner.NewSetup(config, "")
	if err != nil {
		return err
	}
	made, err := learner.New(setup)
	if err != nil {
		return err
	}
	pool, err := PoolOf(made, config.Algorithm)
	*w = worker{settings: settings, pool: pool}
	return err
}

// load fills a network, unless it is nil.
func load(network *models.Network, name string, fetch func(string) ([]byte, error)) error {
	if network == nil {
		return nil
	}
	data, err := fetch(name)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	model, err := models.Decode(data)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	if model.Network == nil || len(model.Network.Parameters) != len(network.Parameters) {
		return errors.New("the weights do not fit this worker's game: run the same program everywhere")
	}
	copy(network.Parameters, model.Network.Parameters)
	return nil
}
