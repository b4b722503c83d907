package kernel

import "syscall/js"

func init() {
	// testdata/node.cjs has put it there.
	UseSIMD(js.Global().Get("memory"))
	available, availableInt8 = append([]instructionSet{active}, available...), append([]int8Set{activeInt8}, availableInt8...)
}
