//go:build !amd64 && !arm64

package kernel

func vectorSets() []instructionSet { return nil }
func vectorInt8Sets() []int8Set    { return nil }
