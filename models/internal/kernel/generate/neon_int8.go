package main

// neonInt8 writes the int8 routines for 64-bit Arm, as [x86Int8] does. R0 holds the call.
type neonInt8 struct {
	// dotProduct has one instruction for what otherwise takes four.
	dotProduct bool
}

const (
	sdotByElement = 0x4F80E000
	smullLow      = 0x0E20C000
	smullHigh     = 0x4E20C000
	addPairs      = 0x4E60BC00
	sadalp        = 0x4E606800
	scvtf         = 0x4E21D800
	fcvtns        = 0x4E21A800
	fmul          = 0x6E20DC00
	smax          = 0x4EA06400
	smaxAcross    = 0x4EB0A800
)

// overInputs has the next 16 inputs in V0 to V3.
func (neonInt8) overInputs(out *listing, body func(vector int), then ...string) {
	out.op("MOVD int8Call_in(R0), R1")
	out.op("MOVD int8Call_length(R0), R2")
	out.label("next")
	out.op("VLD1.P 64(R1), %s", fourVectors(0))
	for vector := range 4 {
		body(vector)
	}
	for _, op := range then {
		out.op("%s", op)
	}
	out.op("SUBS $16, R2")
	out.op("BNE next")
}

func neonZero(out *listing, first, count int) {
	for i := range count {
		out.op("VEOR V%[1]d.B16, V%[1]d.B16, V%[1]d.B16", first+i)
	}
}

func (n neonInt8) findLargest(out *listing) {
	out.op("MOVD call+0(FP), R0")
	neonZero(out, 4, 2)
	n.overInputs(out, func(vector int) { out.word("SMAX", smax, 4+vector%2, 4+vector%2, vector) })
	out.word("SMAX", smax, 4, 4, 5)
	out.word("SMAXV", smaxAcross, 4, 4, 0)
	out.op("FMOVS F4, int8Call_largest(R0)")
	out.op("RET")
}

func (n neonInt8) narrow(out *listing) {
	out.op("MOVD call+0(FP), R0")
	out.op("MOVD int8Call_a(R0), R3")
	out.op("FMOVS int8Call_factor(R0), F4")
	out.op("VDUP V4.S[0], V4.S4")
	n.overInputs(out, func(vector int) {
		out.word("FMUL", fmul, vector, vector, 4)
		out.word("FCVTNS", fcvtns, vector, vector, 0)
	}, "VUZP1 V1.H8, V0.H8, V0.H8", "VUZP1 V3.H8, V2.H8, V2.H8", "VUZP1 V2.B16, V0.B16, V0.B16", "VST1.P [V0.B16], 16(R3)")
	out.op("RET")
}

// tile has R2 at its rows, R3 at a term, and R4 at that term's weights.
func (n neonInt8) tile(out *listing, height, cols int) {
	const inputs = 16
	vectors := cols / neonLanes
	out.op("MOVD call+0(FP), R0")
	out.op("MOVD int8Call_rows(R0), R2")
	out.op("MOVD int8Call_stride(R0), R6")
	out.op("MOVD int8Call_lastTerm(R0), R7")
	out.label("rows")
	out.op("MOVD int8Call_a(R0), R1")
	for row := range height {
		out.op("MOVWU %d(R2), R%d", 8*row, 8+row)
		out.op("ADD R1, R%d", 8+row)
	}
	neonZero(out, 0, height*vectors)
	out.op("MOVD int8Call_terms(R0), R3")
	out.op("MOVD int8Call_b(R0), R4")
	out.label("term")
	out.op("MOVWU.P 4(R3), R5")
	for row := range height {
		out.op("ADD R5, R%d, R1", 8+row)
		out.op("VLD1 (R1), [V%d.B16]", inputs+row)
	}
	for quad := range quads {
		out.op("MOVD R4, R1")
		for vector := 0; vector < vectors; vector += 4 {
			out.op("VLD1.P 64(R1), %s", fourVectors(neonB))
			for row := range height {
				n.multiply(out, row*vectors+vector, inputs+row, quad)
			}
		}
		out.op("ADD R6, R4")
	}
	out.op("CMP R7, R3")
	out.op("BLS term")
	n.finish(out, height, vectors)
	out.op("ADD $%d, R2", 8*height)
	out.op("MOVD int8Call_lastRow(R0), R1")
	out.op("CMP R1, R2")
	out.op("BLS rows")
	out.op("RET")
}

// multiply adds to four vectors of sums the products of the weights with one quad of the inputs.
func (n neonInt8) multiply(out *listing, sums, inputs, quad int) {
	if !n.dotProduct {
		out.op("VDUP V%d.S[%d], V%d.S4", inputs, quad, neonSpare)
	}
	for i := range 4 {
		if n.dotProduct {
			out.word("SDOT", sdotByElement|uint32(quad%2<<21|quad/2<<11), sums+i, neonB+i, inputs)
			continue
		}
		out.word("SMULL", smullLow, neonSpare+1, neonB+i, neonSpare)
		out.word("SMULL2", smullHigh, neonSpare+2, neonB+i, neonSpare)
		out.word("ADDP", addPairs, neonSpare+1, neonSpare+1, neonSpare+2)
		out.word("SADALP", sadalp, sums+i, neonSpare+1, 0)
	}
}

func (neonInt8) finish(out *listing, height, vectors int) {
	const biases = 20
	out.op("MOVD int8Call_scales(R0), R3")
	out.op("MOVD int8Call_bias(R0), R4")
	out.op("FMOVS int8Call_scale(R0), F%d", neonSpare)
	out.op("VDUP V%[1]d.S[0], V%[1]d.S4", neonSpare)
	for vector := range vectors {
		if vector%4 == 0 {
			out.op("VLD1.P 64(R3), %s", fourVectors(neonB))
			out.op("VLD1.P 64(R4), %s", fourVectors(biases))
		}
		scale := neonB + vector%4
		out.word("FMUL", fmul, scale, scale, neonSpare)
		for sum := vector; sum < height*vectors; sum += vectors {
			out.word("SCVTF", scvtf, sum, sum, 0)
			out.word("FMUL", fmul, sum, sum, scale)
			out.word("FADD", fadd, sum, sum, biases+vector%4)
		}
	}
	// eachRun visits the sums four at a time, with R1 at their places in the operand at R3.
	eachRun := func(visit func(first int)) {
		for first := 0; first < height*vectors; first += 4 {
			if first%vectors == 0 {
				out.op("MOVWU %d(R2), R1", 8*(first/vectors)+4)
				out.op("ADD R1<<2, R3, R1")
			}
			visit(first)
		}
	}
	out.op("MOVD int8Call_add(R0), R3")
	out.op("CBZ R3, added")
	eachRun(func(first int) {
		out.op("VLD1.P 64(R1), %s", fourVectors(neonB))
		for i := range 4 {
			out.word("FADD", fadd, first+i, first+i, neonB+i)
		}
	})
	out.label("added")
	out.op("MOVD int8Call_c(R0), R3")
	neonZero(out, neonSpare, 1)
	eachRun(func(first int) {
		for i := range 4 {
			out.word("SMAX", smax, first+i, first+i, neonSpare)
		}
		out.op("VST1.P %s, 64(R1)", fourVectors(first))
	})
}
