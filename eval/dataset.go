package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

const (
	datasetVersion  = "1"
	maxDatasetBytes = 8 << 30
	// sampleGames is how many games are enough to foresee a dataset far over the limit.
	sampleGames = 20
)

// Dataset is the games of a match as tensors, with a row for each move that an agent chose.
type Dataset struct {
	// Match gives the games. Its Record and Batch are not called.
	Match Match
	// Encoder names what the observations show. If empty it is that of the match's Agent.
	Encoder string
	// Progress, if set, is called after each game.
	Progress func(played, total int)
}

// DatasetSummary describes a dataset that has been written.
type DatasetSummary struct {
	Games     int    `json:"games"`
	Positions int    `json:"positions"`
	Bytes     int64  `json:"bytes"`
	Encoder   string `json:"encoder"`
	// Agents names the player of each seat.
	Agents   map[string]string `json:"agents"`
	Seed     uint64            `json:"seed"`
	Openings int               `json:"openings"`
}

// Write plays the games and writes them as a safetensors file of at most 8 GiB, whole or not at all.
// Its memory does not grow with the games, and its bytes do not depend on the number of workers.
func (d Dataset) Write(ctx context.Context, path string) (DatasetSummary, error) {
	return d.write(ctx, path, maxDatasetBytes)
}

func (d Dataset) write(ctx context.Context, path string, limit int64) (DatasetSummary, error) {
	d.Match.Batch = nil
	m, err := d.Match.prepared(ctx)
	if err != nil {
		return DatasetSummary{}, err
	}
	game, err := m.Agent.Game.WithEncoder(cmp.Or(d.Encoder, m.Agent.Shown().Encoder()))
	if err != nil {
		return DatasetSummary{}, err
	}
	file, err := createRowFile(path, datasetColumns(game)...)
	if err != nil {
		return DatasetSummary{}, err
	}
	defer file.close()

	summary := DatasetSummary{
		Encoder: game.Encoder(), Seed: m.Seed, Openings: m.Openings,
		Agents: map[string]string{game.Seats[m.Seat]: m.Agent.Name, game.Seats[m.Seat.Other()]: m.Opponent.Name},
	}
	for played, err := range m.games(ctx, true) {
		if err != nil {
			return DatasetSummary{}, err
		}
		if err := appendGame(file, game, summary.Games, played); err != nil {
			return DatasetSummary{}, fmt.Errorf("writing %s: %w", path, err)
		}
		summary.Games++
		if d.Progress != nil {
			d.Progress(summary.Games, m.Games)
		}
		if err := checkDatasetSize(file.size(), limit, summary.Games, m.Games); err != nil {
			return DatasetSummary{}, err
		}
	}
	metadata, err := summary.metadata(game)
	if err != nil {
		return DatasetSummary{}, err
	}
	summary.Positions = file.rows
	summary.Bytes, err = file.commit(ctx, metadata)
	return summary, err
}

// checkDatasetSize refuses early what is sure not to fit, and at the limit what only might have.
func checkDatasetSize(size, limit int64, played, games int) error {
	perGame := float64(size) / float64(played)
	if size <= limit && (played < sampleGames || perGame*float64(games) < 1.5*float64(limit)) {
		return nil
	}
	return spec.Errorf("%d games would take about %.1f GiB, and the limit of a dataset is %.3g GiB: write at most about %d to a file, each with its own seed",
		games, perGame*float64(games)/(1<<30), float64(limit)/(1<<30), int(0.9*float64(limit)/perGame))
}

func datasetColumns(game *env.Game) []column {
	return []column{
		{Name: "observation", Type: safetensors.F32, Shape: []int{game.Rows, game.Cols, len(game.Planes)}},
		{Name: "mask", Type: safetensors.BOOL, Shape: []int{len(game.Moves)}},
		{Name: "policy", Type: safetensors.F32, Shape: []int{len(game.Moves)}},
		{Name: "source", Type: safetensors.U8},
		{Name: "action", Type: safetensors.I64},
		{Name: "result", Type: safetensors.F32},
		{Name: "seat", Type: safetensors.I64},
		{Name: "game", Type: safetensors.I64},
		{Name: "ply", Type: safetensors.I64},
	}
}

// appendGame makes the observations only now, since games that wait their turn would fill the memory with them.
func appendGame(file *rowFile, game *env.Game, index int, played *episode) error {
	observation, mask, policy := make([]float32, game.ObservationSize()), make([]bool, len(game.Moves)), make([]float32, len(game.Moves))
	state, ply := played.start.Clone(), 0
	for _, chosen := range played.policies {
		for ; ply < played.opening || played.moves[ply].IsRoll(); ply++ {
			env.Apply(state, played.moves[ply])
		}
		game.Observe(state, observation)
		clear(mask)
		for _, action := range state.Legal(nil) {
			mask[action] = true
		}
		clear(policy)
		for j, action := range chosen.actions {
			policy[action] = chosen.chances[j]
		}
		seat, action := state.ToMove(), played.moves[ply]
		err := file.append(observation, mask, policy, uint8(chosen.source), int64(action), played.state.Outcome().Reward(seat), int64(seat), int64(index), int64(ply))
		if err != nil {
			return err
		}
		state.Play(action)
		ply++
	}
	return nil
}

// metadata uses the names of an ONNX export's, where it has the same facts.
func (s DatasetSummary) metadata(game *env.Game) (map[string]string, error) {
	metadata := map[string]string{
		"kind": store.DatasetKind, "dataset_version": datasetVersion,
		"game": game.Spec(), "encoder": s.Encoder, "observation_version": strconv.Itoa(game.ObservationVersion),
		"games": strconv.Itoa(s.Games), "seed": strconv.FormatUint(s.Seed, 10), "openings": strconv.Itoa(s.Openings),
	}
	for key, names := range map[string][]string{
		"seats": game.Seats[:], "agents": {s.Agents[game.Seats[0]], s.Agents[game.Seats[1]]},
		"planes": game.Planes, "moves": game.Moves, "sources": sourceNames,
	} {
		list, err := json.Marshal(names)
		if err != nil {
			return nil, err
		}
		metadata[key] = string(list)
	}
	return metadata, nil
}
