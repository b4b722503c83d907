package prover

import (
	"math/rand/v2"
	"testing"
)

// squareBoard returns a board of that many boxes each way, and all its lines.
func squareBoard(size int) (board *Board, all Lines) {
	ends := make([][2]uint8, 2*size*(size+1))
	for line := range ends {
		ends[line] = [2]uint8{outside, outside}
		all[line>>6] |= 1 << (line & 63)
	}
	for box := range size * size {
		left := size*(size+1) + box + box/size
		for _, line := range []int{box, box + size, left, left + 1} {
			ends[line] = [2]uint8{uint8(box), ends[line][0]}
		}
	}
	return NewBoard(ends), all
}

// A graph comes about in three ways: from the board, by a move, and as a preview of that move.
func TestGraphsAgreeHoweverTheyAreReached(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 120 {
		board, all := squareBoard(3 + trial%3)
		p := board.position(all)
		var f frame
		f.read(&p)
		for f.live != 0 {
			reachable := graphsAfterEachLine(&p)
			chains, _ := f.preview(-maxBoxes)
			var played []reached
			var nexts []graph
			for ; chains != 0; chains &= chains - 1 {
				next, m := f.graph, f.moves[lowest(chains)]
				o := next.open(lowest(chains))
				if m.key != next.key || m.left != next.left || m.offer != o {
					t.Fatalf("%x: the preview is %+v, but the move leaves %v and %d, with %v", p.open, m, next.key, next.left, o)
				}
				result := reached{next.key, next.left, o}
				if reachable[result].Board == nil {
					t.Fatalf("%x: no line does what chain %v does", p.open, f.chains[lowest(chains)])
				}
				played, nexts = append(played, result), append(nexts, next)
			}
			pick := rng.IntN(len(nexts))
			f.graph, p = nexts[pick], reachable[played[pick]]
		}
	}
}

type reached struct {
	key  key
	left int
	offer
}

func graphsAfterEachLine(p *position) map[reached]position {
	results := map[reached]position{}
	for line := range p.open.each() {
		after := *p
		after.draw(line)
		o := after.settle()
		var g graph
		g.read(&after)
		results[reached{g.key, g.left, o}] = after
	}
	return results
}
