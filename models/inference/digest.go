package inference

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Digest tells one policy from another. It is of the numbers alone, so that it outlives a change to the file's format.
func (c *Checkpoint) Digest() string {
	sum := sha256.New()
	add := func(numbers any) { _ = binary.Write(sum, binary.LittleEndian, numbers) }
	if c.Network != nil {
		add(c.Network.Parameters)
	}
	for row := 0; c.Table != nil && row < c.Table.Len(); row++ {
		_, values := c.Table.Row(row)
		add(c.Table.Key(row))
		add(values)
	}
	return hex.EncodeToString(sum.Sum(nil))
}
