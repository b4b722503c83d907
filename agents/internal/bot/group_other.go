//go:build !unix

package bot

import "os/exec"

// killTogether has no process groups here, so the command's Cancel kills the program alone.
func killTogether(*exec.Cmd) {}

// watch does nothing here: if this process is killed, a program sees only the end of its input.
func watch(int) (forget func()) { return func() {} }
