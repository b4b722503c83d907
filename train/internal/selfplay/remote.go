package selfplay

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/queue"
)

// Kind names these jobs on the queue.
const Kind = "selfplay"

// gamesPerJob is small, so that one generation spreads over many workers.
const gamesPerJob = 4

// job asks for some games. Its result is a gob of their episodes.
type job struct {
	// Settings is a config as YAML, and the others name checkpoints in the object store.
	Settings, Weights, Past string
	First, Games            int
	Handicap                float64
}

// Remote has a server's workers play a run's games.
type Remote struct {
	*queue.Run
	settings string
}

// NewRemote connects to the server. The run must be opened before it plays.
func NewRemote(config configs.Config, server queue.Server, notify func(string)) (*Remote, error) {
	// These are the learner's business, and may name its files.
	config.Evaluation.Against, config.StartFrom = nil, ""
	settings, err := config.YAML()
	if err := cmp.Or(err, CheckPortable(config)); err != nil {
		return nil, err
	}
	run, err := queue.Connect(server, notify)
	if err != nil {
		return nil, err
	}
	return &Remote{Run: run, settings: string(settings)}, nil
}

// play returns the games numbered from first on, in order, as the pool itself would play them.
func (r *Remote) play(ctx context.Context, pool *Pool, first, games int) ([]*Episode, error) {
	if games == 0 {
		return nil, nil
	}
	playing, err := r.send(ctx, fmt.Sprint("weights/", first), pool.Playing)
	if err != nil {
		return nil, err
	}
	defer r.Drop(ctx, playing)
	var past string
	if pool.Past != nil {
		past, err = r.send(ctx, fmt.Sprint("past/", first), pool.Past)
		if err != nil {
			return nil, err
		}
		defer r.Drop(ctx, past)
	}

	const jobsAtOnce = 1024
	perJob := max(gamesPerJob, pool.actors.GamesAtOnce)
	episodes := make([]*Episode, games)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobsAtOnce)
	for done := 0; done < games; done += perJob {
		batch := episodes[done:min(games, done+perJob)]
		group.Go(func() error {
			return r.fill(ctx, batch, job{Settings: r.settings, Weights: playing, Past: past, First: first + done, Games: len(batch), Handicap: pool.PlayingHandicap})
		})
	}
	return episodes, group.Wait()
}

// send stores a network under a name that no other weights have.
func (r *Remote) send(ctx context.Context, prefix string, network *models.Network) (name string, err error) {
	data, err := (&models.Checkpoint{Network: network}).Encode()
	if err != nil {
		return "", err
	}
	name = fmt.Sprintf("%s-%.8x", prefix, sha256.Sum256(data))
	if err := r.Store(ctx, name, data); err != nil {
		return "", fmt.Errorf("sending weights to NATS: %w (has the server lost its store, or been set up anew?)", err)
	}
	return name, nil
}

func (r *Remote) fill(ctx context.Context, batch []*Episode, j job) error {
	request, err := json.Marshal(j)
	if err != nil {
		return err
	}
	result, err := r.Do(ctx, Kind, request)
	if err != nil {
		return err
	}
	var played []*Episode
	if err := gob.NewDecoder(bytes.NewReader(result)).Decode(&played); err != nil || len(played) != len(batch) {
		return fmt.Errorf("a worker's result is not the %d games that it was asked for", len(batch))
	}
	copy(batch, played)
	return nil
}
