package solver

import (
	"context"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Reachable counts the positions that play can reach from start, with start and finished games,
// and with no symmetries folded. It returns 0 if there are more than two million, or more
// than fit in that many megabytes.
func Reachable(ctx context.Context, start env.Keyed, megabytes int) (int, error) {
	const mostCounted = 2_000_000
	key := start.Key(nil, 0)
	// An index takes up to 16 bytes beside a key, and its garbage about twice as much again.
	limit := min(mostCounted, int64(megabytes)<<20/int64(3*(8*len(key)+16)))
	seen := inference.NewIndex(len(key))
	seen.Add(key)
	parent, child := start.Clone().(env.Keyed), start.Clone().(env.Keyed)
	var legal []env.Action
	for next := 0; next < seen.Len(); next++ { //nolint:intrange // The index is the queue, and grows.
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		parent.SetKey(seen.Key(next))
		legal = parent.Legal(legal[:0])
		for _, action := range legal {
			child.CopyFrom(parent)
			child.Play(action)
			key = child.Key(key[:0], 0)
			if seen.Find(key) < 0 {
				seen.Add(key)
			}
		}
		if int64(seen.Len()) > limit {
			return 0, nil
		}
	}
	return seen.Len(), nil
}
