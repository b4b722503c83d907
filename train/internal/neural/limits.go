package neural

import (
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

const (
	maxBatchBytes      = 2 << 30
	maxGenerationBytes = 2 << 30
	maxReplayBytes     = 3 << 30
)

// checkBatch counts the activations of a batch, and the gradient that each shard holds, for each board.
func checkBatch(optimizer configs.Optimizer, network *models.Network, boards int) error {
	shards := min(optimizer.BatchSize, optimizer.Shards)
	if bytes := boards * (optimizer.BatchSize*2*4*network.Blueprint().SampleFloats() + shards*4*(len(network.Parameters)-network.Blueprint().Sparse())); bytes > maxBatchBytes {
		return spec.Errorf("a batch would need %d MB and the limit is %d: lower optimizer.batch_size, optimizer.shards, network.width or network.depth",
			bytes>>20, maxBatchBytes>>20)
	}
	return nil
}

// checkEpisodes estimates the memory of a full replay and of a generation.
func checkEpisodes(config configs.Config, game *env.Game, head inference.Head) error {
	const targetBytes, shareBytes = 48, 4
	length, choices := game.Gauge(config.SelfPlay.MaxMoves)
	positionBytes := targetBytes
	if head == models.PolicyHead {
		positionBytes += shareBytes * choices
	}
	if bytes := config.Replay.Positions * positionBytes; bytes > maxReplayBytes && config.Reads("replay") {
		return spec.Errorf("the replay would need about %d MB and the limit is %d: lower replay.positions to %d or less",
			bytes>>20, maxReplayBytes>>20, maxReplayBytes/positionBytes)
	}
	if bytes := config.SelfPlay.Generation * length * positionBytes; bytes > maxGenerationBytes {
		return spec.Errorf("a generation would need about %d MB and the limit is %d: lower selfplay.generation to %d or less",
			bytes>>20, maxGenerationBytes>>20, maxGenerationBytes/(length*positionBytes))
	}
	return nil
}
