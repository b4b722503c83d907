package kernel

import "golang.org/x/sys/cpu"

//go:generate go run ./generate

//go:noescape
func adamAVX2(weights, gradient, mean, variance *float32, count int, step *AdamStep)

//go:noescape
func differingAVX2(dst *int32, a, b *float32, wanted *uint16, length int) (count int)

func vectorInt8Sets() (sets []int8Set) {
	wide := cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW
	if wide && cpu.X86.HasAVX512VNNI {
		sets = append(sets, vnniInt8)
	}
	if wide {
		sets = append(sets, avx512Int8)
	}
	if cpu.X86.HasAVX2 {
		sets = append(sets, avx2Int8)
	}
	return sets
}

func vectorSets() []instructionSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := instructionSet{name: "avx2", tiles: avx2Tiles, adam: adamAVX2, differing: differingAVX2}
	if !cpu.X86.HasAVX512F {
		return []instructionSet{avx2}
	}
	return []instructionSet{{name: "avx512", tiles: avx512Tiles, square: avx512Square, adam: adamAVX2, differing: differingAVX2}, avx2}
}
