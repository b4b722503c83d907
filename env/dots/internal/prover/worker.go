package prover

import (
	"context"
	"sync/atomic"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

const (
	// batch is how many positions a worker searches between looks at its limits.
	batch = 512
	// reportEvery is how many positions the first worker searches between reports of progress.
	reportEvery = 32 * batch
	// workerBytes is more than a worker takes.
	workerBytes = 400 << 10
)

// job is what the workers on one question share.
type job struct {
	ctx      context.Context
	question env.Question
	table    *table
	// positions counts those that were searched, and those that workers have set aside to search.
	positions atomic.Int64
	finished  atomic.Bool
}

// worker is the state of one goroutine's search.
type worker struct {
	*job
	// buckets is the table as of the last batch.
	buckets buckets
	// busy is nil if there is no other worker.
	busy    *busySet
	reports bool
	// searched counts its positions in this job, and allowed is what remains of its batch.
	searched, allowed int
	// err says why it has stopped.
	err     error
	history [2]history
	frames  [maxChains + 1]frame
}

func (w *worker) begin(j *job, reports bool) {
	w.job, w.reports, w.buckets = j, reports, j.table.note(0)
	w.searched, w.allowed, w.err = 0, 0, j.ctx.Err()
}

func (w *worker) end() error {
	w.positions.Add(int64(-w.allowed))
	w.table.note(w.searched % batch)
	w.buckets = nil
	if w.err == nil {
		w.finished.Store(true)
	}
	return w.err
}

// count returns false if the worker must stop instead of searching another position.
func (w *worker) count() bool {
	if w.allowed == 0 && w.err == nil {
		w.err = w.nextBatch()
	}
	if w.err != nil {
		return false
	}
	w.allowed--
	w.searched++
	return true
}

func (w *worker) nextBatch() error {
	if w.finished.Load() {
		return gamekit.ErrOvertaken
	}
	if w.ctx.Err() != nil {
		return w.ctx.Err()
	}
	if w.searched > 0 {
		w.buckets = w.table.note(batch)
		if w.reports && w.searched%reportEvery == 0 && w.question.Progress != nil {
			w.question.Progress(int(w.positions.Load()))
		}
	}
	for {
		used, size := w.positions.Load(), int64(batch)
		if w.question.Positions > 0 {
			size = min(size, int64(w.question.Positions)-used)
		}
		if size <= 0 {
			return env.ErrOutOfPositions
		}
		if w.positions.CompareAndSwap(used, used+size) {
			w.allowed = int(size)
			return nil
		}
	}
}

// busySet holds the graphs that workers are searching. It may be wrong, which only costs time.
type busySet [1 << 10]atomic.Uint64

func (b *busySet) slot(k key) *atomic.Uint64 { return &b[k.high%uint64(len(b))] }
func (b *busySet) has(k key) bool            { return b.slot(k).Load() == k.high }
func (b *busySet) enter(k key)               { b.slot(k).Store(k.high) }
func (b *busySet) leave(k key)               { b.slot(k).CompareAndSwap(k.high, 0) }
