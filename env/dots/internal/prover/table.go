package prover

// The transposition table keeps the bounds that are known of each graph. All the workers share it
// with no lock. A key picks a bucket of four slots, which is one cache line, and a full bucket
// gives up the record that was cheapest to find.

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	bucketSize  = 4
	bucketBytes = 64
	// recordBits of a slot's data are its record, and the others are from the key's low word.
	recordBits = 24
	// growth is the ratio of one size of the table to the last.
	growth       = 4
	leastBuckets = 256
)

// record is what is known of a graph.
type record struct {
	// The mover gets at least sure of the boxes that are left, and the other seat at least denied.
	sure, denied uint8
	// work is the bit length of the number of positions that it took, and at least 1.
	work uint8
}

// bounds returns the least and the most that the mover's lead can be.
func (r record) bounds(left int) (low, high int) { return 2*int(r.sure) - left, left - 2*int(r.denied) }

// slot needs no lock. Its check is the key's high word xor the data, so that halves which come
// from two different writes match no key.
type slot struct{ check, data atomic.Uint64 }

// match returns the slot's data if it is for that key, or else 0.
func (s *slot) match(k key) uint64 {
	data := s.data.Load()
	if (s.check.Load()^data^k.high)|(data^k.low)>>recordBits != 0 {
		data = 0
	}
	return data
}

type bucket [bucketSize]slot

type buckets []bucket

func (b buckets) of(k key) *bucket {
	index, _ := bits.Mul64(k.high, uint64(len(b)))
	return &b[index]
}

func unpack(data uint64) record {
	return record{uint8(data), uint8(data >> 8), uint8(data >> 16)}
}

// find returns the zero record, which says nothing, for a key that it lacks.
func (b buckets) find(k key) record {
	slots := b.of(k)
	// No early return: a branch here cannot be predicted.
	found := slots[0].match(k) | slots[1].match(k) | slots[2].match(k) | slots[3].match(k)
	return unpack(found)
}

// store replaces the key's own record, or else the one that took least work.
func (b buckets) store(k key, r record) {
	slots := b.of(k)
	victim, least := 0, uint8(255)
	for i := range slots {
		data := slots[i].data.Load()
		if slots[i].check.Load()^data == k.high {
			victim = i
			break
		}
		if work := unpack(data).work; work < least {
			victim, least = i, work
		}
	}
	data := k.low>>recordBits<<recordBits | uint64(r.work)<<16 | uint64(r.denied)<<8 | uint64(r.sure)
	slots[victim].data.Store(data)
	slots[victim].check.Store(k.high ^ data)
}

// table starts small, since most questions are easy, and grows while workers use it.
type table struct {
	current atomic.Pointer[buckets]
	most    int
	stores  atomic.Int64
	growing sync.Mutex
}

func newTable(bytes int) *table {
	// The smaller sizes, which may not have been collected yet, add up to a third of the last.
	t := &table{most: max(leastBuckets, bytes/bucketBytes*(growth-1)/growth)}
	size := t.most
	for size/growth >= leastBuckets {
		size /= growth
	}
	first := make(buckets, size)
	t.current.Store(&first)
	return t
}

// note counts stores, and returns the buckets to use from now on. What other workers store
// during a move to larger ones may be lost, which only costs time.
func (t *table) note(stores int) buckets {
	total := t.stores.Add(int64(stores))
	if !t.growing.TryLock() {
		return *t.current.Load()
	}
	defer t.growing.Unlock()
	old := *t.current.Load()
	if total < int64(len(old))*bucketSize/2 || len(old)*growth > t.most {
		return old
	}
	larger := make(buckets, len(old)*growth)
	for i := range old {
		for j := range old[i] {
			if data := old[i][j].data.Load(); data != 0 {
				larger.store(key{old[i][j].check.Load() ^ data, data}, unpack(data))
			}
		}
	}
	t.current.Store(&larger)
	return larger
}
