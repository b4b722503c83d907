package main

import "fmt"

// x86Int8 writes the int8 routines. DX holds the call. Floats that are not negative are in the order
// of their bits, and those that are have the sign bit set, so a maximum of integers serves for both.
type x86Int8 struct {
	x86
	// vnni has one instruction for what otherwise takes three.
	vnni bool
}

func (x x86Int8) overInputs(out *listing, body func()) {
	out.op("MOVQ int8Call_in(DX), SI")
	out.op("MOVQ int8Call_length(DX), CX")
	out.op("XORL AX, AX")
	out.label("next")
	body()
	out.op("ADDQ $16, AX")
	out.op("CMPQ AX, CX")
	out.op("JLT next")
}

func (x x86Int8) findLargest(out *listing) {
	out.op("MOVQ call+0(FP), DX")
	x.zero(out, x.register(0))
	x.zero(out, x.register(1))
	x.overInputs(out, func() {
		if x.wide() {
			// From both ends at once, so that neither maximum waits for the other.
			out.op("SUBQ $16, CX")
			out.op("VPMAXSD (SI)(CX*4), Z1, Z1")
		} else {
			out.op("VPMAXSD 32(SI)(AX*4), Y1, Y1")
		}
		out.op("VPMAXSD (SI)(AX*4), %s, %[1]s", x.register(0))
	})
	out.op("VPMAXSD %s, %s, %[2]s", x.register(1), x.register(0))
	if x.wide() {
		out.op("VEXTRACTI64X4 $1, Z0, Y1")
		out.op("VPMAXSD Y1, Y0, Y0")
	}
	for _, halve := range []string{"VEXTRACTI128 $1, Y0, X1", "VPSHUFD $0x4e, X0, X1", "VPSHUFD $0xb1, X0, X1"} {
		out.op("%s", halve)
		out.op("VPMAXSD X1, X0, X0")
	}
	out.op("VMOVSS X0, int8Call_largest(DX)")
	out.op("VZEROUPPER")
	out.op("RET")
}

func (x x86Int8) narrow(out *listing) {
	out.op("MOVQ call+0(FP), DX")
	out.op("MOVQ int8Call_a(DX), DI")
	out.op("VBROADCASTSS int8Call_factor(DX), %s", x.register(2))
	x.overInputs(out, func() {
		for i := range 16 / x.lanes {
			out.op("VMULPS %d(SI)(AX*4), %s, %s", 32*i, x.register(2), x.register(i))
			out.op("VCVTPS2DQ %s, %[1]s", x.register(i))
		}
		if x.wide() {
			out.op("VPMOVDB Z0, X0")
		} else {
			out.op("VPACKSSDW Y1, Y0, Y0")
			out.op("VEXTRACTI128 $1, Y0, X1")
			out.op("VPACKUSWB X1, X0, X0")
			out.op("VPSHUFD $0xd8, X0, X0")
		}
		out.op("VMOVDQU X0, (DI)(AX*1)")
	})
	out.op("VZEROUPPER")
	out.op("RET")
}

// tile has BX at its rows, SI at a term, and DI at that term's weights.
func (x x86Int8) tile(out *listing, height, cols int) {
	vectors := cols / x.lanes
	sum := func(row, vector int) string { return x.register(row*vectors + vector) }
	input, scratch, ones := x.spare(2), x.spare(3), x.spare(-1)
	out.op("MOVQ call+0(FP), DX")
	out.op("MOVQ int8Call_rows(DX), BX")
	out.op("MOVQ int8Call_stride(DX), CX")
	if !x.vnni {
		out.op("MOVL $0x10001, AX")
		out.op("VMOVD AX, X0")
		out.op("VPBROADCASTD X0, %s", ones)
	}
	out.label("rows")
	for row := range height {
		out.op("MOVL %d(BX), R%d", 8*row, 8+row)
		out.op("ADDQ int8Call_a(DX), R%d", 8+row)
	}
	for i := range height * vectors {
		x.zero(out, x.register(i))
	}
	out.op("MOVQ int8Call_b(DX), DI")
	out.op("MOVQ int8Call_terms(DX), SI")
	out.label("term")
	out.op("MOVL (SI), AX")
	for quad := range quads {
		weights := make([]string, vectors)
		for vector := range weights {
			if weights[vector] = fmt.Sprintf("%d(DI)", 4*x.lanes*vector); height > 1 {
				out.op("VMOVUPS %s, %s", weights[vector], x.spare(vector))
				weights[vector] = x.spare(vector)
			}
		}
		for row := range height {
			out.op("VPBROADCASTD %d(R%d)(AX*1), %s", 4*quad, 8+row, input)
			for vector := range vectors {
				if x.vnni {
					out.op("VPDPBUSD %s, %s, %s", weights[vector], input, sum(row, vector))
					continue
				}
				out.op("VPMADDUBSW %s, %s, %s", weights[vector], input, scratch)
				out.op("VPMADDWD %s, %s, %[2]s", ones, scratch)
				out.op("VPADDD %s, %s, %[2]s", scratch, sum(row, vector))
			}
		}
		out.op("ADDQ CX, DI")
	}
	out.op("ADDQ $4, SI")
	out.op("CMPQ SI, int8Call_lastTerm(DX)")
	out.op("JLS term")
	x.finish(out, height, vectors, sum)
	out.op("ADDQ $%d, BX", 8*height)
	out.op("CMPQ BX, int8Call_lastRow(DX)")
	out.op("JLS rows")
	out.op("VZEROUPPER")
	out.op("RET")
}

// finish scales the sums, adds the bias and the shortcut, and stores what the ReLU leaves.
func (x x86Int8) finish(out *listing, height, vectors int, sum func(row, vector int) string) {
	out.op("MOVQ int8Call_scales(DX), SI")
	out.op("MOVQ int8Call_bias(DX), DI")
	out.op("VBROADCASTSS int8Call_scale(DX), %s", x.spare(0))
	for vector := range vectors {
		out.op("VMULPS %d(SI), %s, %s", 4*x.lanes*vector, x.spare(0), x.spare(1))
		out.op("VMOVUPS %d(DI), %s", 4*x.lanes*vector, x.spare(2))
		for row := range height {
			out.op("VCVTDQ2PS %s, %[1]s", sum(row, vector))
			out.op("VMULPS %s, %s, %[2]s", x.spare(1), sum(row, vector))
			out.op("VADDPS %s, %s, %[2]s", x.spare(2), sum(row, vector))
		}
	}
	for row := range height {
		out.op("MOVL %d(BX), R%d", 8*row+4, 8+row)
	}
	eachOutput := func(visit func(sum, place string)) {
		for i := range height * vectors {
			visit(x.register(i), fmt.Sprintf("%d(DI)(R%d*4)", 4*x.lanes*(i%vectors), 8+i/vectors))
		}
	}
	out.op("MOVQ int8Call_add(DX), DI")
	out.op("TESTQ DI, DI")
	out.op("JZ added")
	eachOutput(func(sum, place string) { out.op("VADDPS %s, %s, %[2]s", place, sum) })
	out.label("added")
	out.op("MOVQ int8Call_c(DX), DI")
	x.zero(out, x.spare(0))
	eachOutput(func(sum, place string) {
		out.op("VPMAXSD %s, %s, %[2]s", x.spare(0), sum)
		out.op("VMOVUPS %s, %s", sum, place)
	})
}
