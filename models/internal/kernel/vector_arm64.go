package kernel

import "golang.org/x/sys/cpu"

// Every 64-bit Arm processor has NEON.
func vectorSets() []instructionSet {
	return []instructionSet{{name: "neon", tiles: neonTiles, adam: portableAdam, differing: portableDiffering}}
}

func vectorInt8Sets() []int8Set {
	if cpu.ARM64.HasASIMDDP {
		return []int8Set{dotprodInt8, neonInt8}
	}
	return []int8Set{neonInt8}
}
