package kernel

// These are the int8 routines of [simdModule], whose argument is the address of an int8Call.
// WebAssembly multiplies 16-bit integers, and adds them only in pairs. So each column has two
// sums while the terms go by, and one row of 16 columns fills the eight vectors.

import (
	"slices"
	"unsafe"
)

var (
	vectorWidenLoad, vectorStoreLane = vectorOp(1), vectorOp(90)
	vectorWiden, vectorDot           = vectorOp(137), vectorOp(186)
	integerAdd, integerMax           = vectorOp(174), vectorOp(184)
	vectorNearest, vectorToFloat     = vectorOp(106), vectorOp(250)
	vectorToInteger                  = vectorOp(248)
)

var simdInt8 int8Call

// shuffle picks lanes of 32 bits from two vectors, whose lanes are numbered on from each other.
func shuffle(lanes ...byte) code {
	op := vectorOp(13)
	for _, lane := range lanes {
		op = append(op, 4*lane, 4*lane+1, 4*lane+2, 4*lane+3)
	}
	return op
}

// overInputs runs a body with localA at each vector of the inputs.
func (a *assembler) overInputs(body ...code) {
	a.emit(argument(unsafe.Offsetof(simdInt8.in)), set(localA))
	a.emit(get(localA), argument(unsafe.Offsetof(simdInt8.length)), constant(2), opShiftLeft, opAdd, set(localRowsEnd), opLoop)
	a.emit(body...)
	a.repeat(localA, constant(16), localRowsEnd)
}

func largestBody() code {
	var a assembler
	a.overInputs(get(localSums), get(localA), vectorLoad.at(0), integerMax, set(localSums))
	for _, halve := range []code{shuffle(2, 3, 0, 1), shuffle(1, 0, 3, 2)} {
		a.emit(get(localSums), get(localSums), get(localSums), halve, integerMax, set(localSums))
	}
	a.emit(get(localCall), get(localSums), vectorStoreLane.at(int(unsafe.Offsetof(simdInt8.largest))), code{0})
	return a.body
}

func narrowBody() code {
	var a assembler
	lowBytes := slices.Concat(vectorZero, vectorOp(13), slices.Repeat(code{0, 4, 8, 12}, 4))
	a.emit(argument(unsafe.Offsetof(simdInt8.a)), set(localC), get(localCall), vectorSplat.at(int(unsafe.Offsetof(simdInt8.factor))), set(localWeight))
	a.overInputs(
		get(localC), get(localA), vectorLoad.at(0), get(localWeight), vectorMultiply, vectorNearest, vectorToInteger, lowBytes, vectorStoreLane.at(0), code{0},
		get(localC), constant(4), opAdd, set(localC))
	return a.body
}

func int8TileBody() code {
	const halves = 2 * rowVectors
	var a assembler
	a.emit(argument(unsafe.Offsetof(simdInt8.rows)), set(localRow), argument(unsafe.Offsetof(simdInt8.lastRow)), constant(1), opAdd, set(localRowsEnd))
	a.emit(argument(unsafe.Offsetof(simdInt8.lastTerm)), constant(1), opAdd, set(localTermsEnd), argument(unsafe.Offsetof(simdInt8.stride)), set(localColumn), opLoop)
	a.emit(argument(unsafe.Offsetof(simdInt8.a)), get(localRow), opLoad.at(0), opAdd, set(localA), inBytes(localRow, 4), set(localC))
	for half := range halves {
		a.emit(vectorZero, set(localSums+half))
	}
	a.emit(argument(unsafe.Offsetof(simdInt8.b)), set(localB), argument(unsafe.Offsetof(simdInt8.terms)), set(localTerm), opLoop)
	a.emit(get(localA), get(localTerm), opLoad.at(0), opAdd, set(localScratch))
	for q := range Lanes / quad {
		a.emit(get(localScratch), vectorSplat.at(quad*q), vectorWiden, set(localInputs))
		for half := range halves {
			a.emit(get(localSums+half), get(localB), vectorWidenLoad.at(8*half), get(localInputs), vectorDot, integerAdd, set(localSums+half))
		}
		a.emit(get(localB), get(localColumn), opAdd, set(localB))
	}
	a.repeat(localTerm, constant(4), localTermsEnd)

	add := argument(unsafe.Offsetof(simdInt8.add))
	for vector := range rowVectors {
		pair := slices.Concat(get(localSums+2*vector), get(localSums+2*vector+1))
		a.emit(pair, shuffle(0, 2, 4, 6), pair, shuffle(1, 3, 5, 7), integerAdd, vectorToFloat)
		a.emit(argument(unsafe.Offsetof(simdInt8.scales)), vectorLoad.at(16*vector), get(localCall), vectorSplat.at(int(unsafe.Offsetof(simdInt8.scale))), vectorMultiply, vectorMultiply)
		a.emit(argument(unsafe.Offsetof(simdInt8.bias)), vectorLoad.at(16*vector), vectorAdd, set(localWeight))
		a.emit(add, opIf, get(localWeight), add, get(localC), opAdd, vectorLoad.at(16*vector), vectorAdd, set(localWeight), opEnd)
		a.emit(argument(unsafe.Offsetof(simdInt8.c)), get(localC), opAdd, get(localWeight), vectorZero, integerMax, vectorStore.at(16*vector))
	}
	a.repeat(localRow, constant(pairBytes), localRowsEnd)
	return a.body
}
