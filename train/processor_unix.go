//go:build unix

package train

import (
	"syscall"
	"time"
)

// processorTime is what the process has spent, in its own code and in the kernel.
func processorTime() time.Duration {
	var usage syscall.Rusage
	// It fails only for a wrong argument.
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
