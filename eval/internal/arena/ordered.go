package arena

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"
)

// InOrder runs tasks 0 to count-1 on that many workers, or on one for each core, and yields their
// results in order. So what a caller makes of them does not depend on the number of workers. A
// task is told which worker has it. The caller must stop at the first error.
func InOrder[T any](ctx context.Context, count, workers int, task func(ctx context.Context, worker, index int) (T, error)) iter.Seq2[T, error] {
	type result struct {
		value T
		err   error
	}
	workers = cmp.Or(workers, runtime.GOMAXPROCS(0))
	return func(yield func(T, error) bool) {
		// Quick tasks may run this far ahead of a slow one.
		window := min(count, 64*workers)
		queue, results := make(chan int, window), make([]chan result, window)
		for index := range results {
			results[index] = make(chan result, 1)
			queue <- index
		}
		var running sync.WaitGroup
		defer running.Wait()
		defer close(queue)
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		for worker := range workers {
			running.Go(func() {
				for index := range queue {
					done := result{err: ctx.Err()}
					if done.err == nil {
						done.value, done.err = task(ctx, worker, index)
					}
					results[index%window] <- done
					if done.err != nil {
						return
					}
				}
			})
		}
		for index := range count {
			done := <-results[index%window]
			if !yield(done.value, cmp.Or(done.err, ctx.Err())) {
				return
			}
			if index+window < count {
				queue <- index + window
			}
		}
	}
}
