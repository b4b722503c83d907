package kernel

// Every 64-bit Arm processor has NEON.
func vectorSets() []instructionSet {
	return []instructionSet{{name: "neon", tiles: neonTiles, adam: portableAdam, differing: portableDiffering}}
}
