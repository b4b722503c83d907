package prover

import "sync/atomic"

const busyBits = 12

// busyCounts counts the workers that are within each position, by its hash. A collision only
// changes the order of the moves.
type busyCounts [1 << busyBits]atomic.Int32

func (c *busyCounts) of(p Position) *atomic.Int32 {
	hash := p.Blocks.a*0x9e3779b97f4a7c15 + p.Blocks.b*0xbf58476d1ce4e5b9 + p.Blocks.c*0x94d049bb133111eb + uint64(p.Cat)
	return &c[(hash^hash>>32)*0xd6e8feb86659fd93>>(64-busyBits)]
}

func (c *busyCounts) taken(p Position) bool { return c.of(p).Load() > 0 }
