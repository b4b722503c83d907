package models

import "github.com/pounce/pounce/models/inference"

// Checkpoint is a network or a table, with all that is needed to play it. Its fields are those
// of [inference.Checkpoint].
type Checkpoint struct {
	Game               string
	ObservationVersion int
	Algorithm          string
	Games              int
	Discount           float64
	// One of Network and Table is set.
	Network *Network
	Table   *Table

	Encoder string
	Search  inference.Search
}

// CheckpointOf converts a checkpoint of package inference. The two share their weights.
func CheckpointOf(c *inference.Checkpoint) *Checkpoint {
	if c == nil {
		return nil
	}
	return &Checkpoint{c.Game, c.ObservationVersion, c.Algorithm, c.Games, c.Discount, networkOf(c.Network), (*Table)(c.Table), c.Encoder, c.Search}
}

// Inference is the inverse of [CheckpointOf].
func (c *Checkpoint) Inference() *inference.Checkpoint {
	return &inference.Checkpoint{
		Game: c.Game, Encoder: c.Encoder, ObservationVersion: c.ObservationVersion, Algorithm: c.Algorithm, Games: c.Games,
		Discount: c.Discount, Search: c.Search, Network: c.Network.Inference(), Table: c.Table.core(),
	}
}

// Encode returns the checkpoint as a safetensors file. Equal checkpoints give equal bytes.
func (c *Checkpoint) Encode() ([]byte, error) { return c.Inference().Encode() }

// Load reads a checkpoint file, and refuses one that is cut short or altered.
func Load(path string) (*Checkpoint, error) {
	checkpoint, err := inference.Load(path)
	return CheckpointOf(checkpoint), err
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Checkpoint, error) {
	checkpoint, err := inference.Decode(data)
	return CheckpointOf(checkpoint), err
}
