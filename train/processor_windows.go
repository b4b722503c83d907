package train

import (
	"time"

	"golang.org/x/sys/windows"
)

// processorTime is what the process has spent, in its own code and in the kernel.
func processorTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	// It fails only for a wrong argument.
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	const tick = 100 * time.Nanosecond
	return time.Duration(int64(kernel.HighDateTime+user.HighDateTime)<<32+int64(kernel.LowDateTime)+int64(user.LowDateTime)) * tick
}
