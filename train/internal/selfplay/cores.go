package selfplay

import (
	"cmp"
	"context"
	"runtime/trace"
	"sync"
	"sync/atomic"
)

// Cores shares a number of cores between playing and learning. Whichever ends first lends
// its cores to the other.
type Cores chan struct{}

// These regions of an execution trace show which parts of a run could use more cores.
const (
	// ForkRegion holds tasks that may run at once.
	ForkRegion = "fork"
	TaskRegion = "task"
	// LearningRegion may run beside the fork that plays the next generation.
	LearningRegion = "learning"
)

func region(name string) *trace.Region { return trace.StartRegion(context.Background(), name) }

func (c Cores) take() { c <- struct{}{} }
func (c Cores) give() { <-c }

// Each runs tasks 0 to n-1 on the caller's core and on any that come free.
// It returns the error of the lowest task that failed.
func (c Cores) Each(n int, task func(i int) error) error {
	defer region(ForkRegion).End()
	var next atomic.Int64
	errs := make([]error, n)
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			running := region(TaskRegion)
			errs[i] = task(i)
			running.End()
		}
	}
	var helpers sync.WaitGroup
	allBegun := make(chan struct{})
	for range min(n, cap(c)) - 1 {
		helpers.Go(func() {
			select {
			case c <- struct{}{}:
				work()
				c.give()
			case <-allBegun:
			}
		})
	}
	work()
	close(allBegun)
	helpers.Wait()
	return cmp.Or(errs...)
}
