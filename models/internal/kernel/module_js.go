package kernel

// Go's compiler emits no vector instructions for WebAssembly, and its assembler knows none. So this
// file assembles a second, tiny module that shares the program's memory. Its function tile
// is portableTile for two rows at a time: their 2×16 sums stay in eight vectors while the terms go by.
// Its function row is all of SumRows, 16 columns at a time.
// WebAssembly is a stack machine, so each instruction follows its operands.

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

type code []byte

// Instructions, as the WebAssembly 2.0 specification numbers them.
var (
	opLoop, opIf, opEnd, opRepeatIf = code{0x03, 0x40}, code{0x04, 0x40}, code{0x0b}, code{0x0d, 0}
	opSelect, opBelow               = code{0x1b}, code{0x49}
	opAdd, opShiftLeft              = code{0x6a}, code{0x74}
	opLoad                          = code{0x28}

	vectorLoad, vectorSplat, vectorStore = vectorOp(0), vectorOp(9), vectorOp(11)
	vectorZero                           = append(vectorOp(12), make(code, 16)...)
	vectorAbove, vectorAnd               = vectorOp(68), vectorOp(78)
	vectorAdd, vectorMultiply, vectorMax = vectorOp(228), vectorOp(230), vectorOp(235)
)

func number(value int) code    { return binary.AppendUvarint(nil, uint64(value)) }
func vectorOp(op int) code     { return append(code{0xfd}, number(op)...) }
func constant(small byte) code { return code{0x41, small} }
func get(local int) code       { return append(code{0x20}, number(local)...) }
func set(local int) code       { return append(code{0x21}, number(local)...) }
func sized(parts ...code) code {
	return append(number(len(slices.Concat(parts...))), slices.Concat(parts...)...)
}
func (op code) at(bytes int) code { return slices.Concat(op, code{2}, number(bytes)) }

const (
	tileRows, rowVectors = 2, Lanes / 4
	// pairBytes is the size of a Row, and of a Term.
	pairBytes = 8
)

// Each function's locals: its argument, then addresses, then vectors.
const (
	localCall = iota
	localB
	localRow
	localRowsEnd
	localTerm
	localTermsEnd
	localScratch
	localColumn
	localColumnsEnd
	localA
	localC      = localA + tileRows
	localSums   = localC + tileRows
	localInputs = localSums + tileRows*rowVectors
	localWeight = localInputs + tileRows
	locals      = localWeight + 1
)

type assembler struct{ body code }

func (a *assembler) emit(parts ...code) { a.body = append(a.body, slices.Concat(parts...)...) }

// argument reads a field of the tileCall. Go's pointers take 64 bits, of which the low 32 are the address.
func argument(offset uintptr) code { return append(get(localCall), opLoad.at(int(offset))...) }

// inBytes reads the first (0) or second (4) index of the Row or Term at an address.
func inBytes(local, field int) code {
	return slices.Concat(get(local), opLoad.at(field), constant(2), opShiftLeft)
}

func simdModule() []byte {
	const i32, v128 = 0x7f, 0x7b
	section := func(id byte, entries ...code) code {
		return append(code{id}, sized(number(len(entries)), slices.Concat(entries...))...)
	}
	function := func(body code) code { return sized(code{2, localSums - 1, i32, locals - localSums, v128}, body, opEnd) }
	var types, exports, functions []code
	for i, body := range []code{tileBody(), rowBody(), largestBody(), narrowBody(), int8TileBody()} {
		name := sized(code([]string{"tile", "row", "largest", "narrow", "int8Tile"}[i]))
		types, exports, functions = append(types, code{0}), append(exports, append(name, 0, byte(i))), append(functions, function(body))
	}
	return slices.Concat(
		code("\x00asm\x01\x00\x00\x00"),
		section(1, code{0x60, 1, i32, 0}), // The one type: an address in, nothing out.
		section(2, slices.Concat(sized(code("go")), sized(code("memory")), code{2, 0, 0})), // The imported memory.
		section(3, types...), section(7, exports...), section(10, functions...),
	)
}

func tileBody() code {
	var a assembler
	a.emit(argument(unsafe.Offsetof(simdCall.b)), set(localB), argument(unsafe.Offsetof(simdCall.rows)), set(localRow))
	a.emit(get(localRow), argument(unsafe.Offsetof(simdCall.height)), constant(3), opShiftLeft, opAdd, set(localRowsEnd))
	a.findTermsEnd()
	a.emit(opLoop)
	a.begin()
	a.accumulate(tileRows)
	a.finish()
	a.repeat(localRow, constant(tileRows*pairBytes), localRowsEnd)
	return a.body
}

// rowBody counts its columns in bytes, from the zero at which a local starts.
func rowBody() code {
	var a assembler
	bias := argument(unsafe.Offsetof(simdCall.bias))
	a.emit(argument(unsafe.Offsetof(simdCall.a)), set(localA), argument(unsafe.Offsetof(simdCall.cols)), constant(2), opShiftLeft, set(localColumnsEnd))
	a.findTermsEnd()
	a.emit(opLoop, argument(unsafe.Offsetof(simdCall.b)), get(localColumn), opAdd, set(localB))
	for vector := range rowVectors {
		a.emit(vectorZero, set(localSums+vector))
		a.emit(bias, opIf, bias, get(localColumn), opAdd, vectorLoad.at(16*vector), set(localSums+vector), opEnd)
	}
	a.accumulate(1)
	a.emit(get(localCall), vectorSplat.at(int(unsafe.Offsetof(simdCall.floor))), set(localWeight))
	for vector := range rowVectors {
		a.emit(argument(unsafe.Offsetof(simdCall.c)), get(localColumn), opAdd, get(localSums+vector), get(localWeight), vectorMax, vectorStore.at(16*vector))
	}
	// A constant of one byte ends at 63.
	a.repeat(localColumn, slices.Concat(constant(Lanes), constant(2), opShiftLeft), localColumnsEnd)
	return a.body
}

func (a *assembler) findTermsEnd() {
	a.emit(argument(unsafe.Offsetof(simdCall.terms)), argument(unsafe.Offsetof(simdCall.count)), constant(3), opShiftLeft, opAdd, set(localTermsEnd))
}

// repeat ends a loop that steps an address up to another.
func (a *assembler) repeat(local int, step code, end int) {
	a.emit(get(local), step, opAdd, set(local), get(local), get(end), opBelow, opRepeatIf, opEnd)
}

// eachSum emits something for each vector of sums, with its row and its bytes from the row's start.
func eachSum(emit func(sum, row, bytes int)) {
	for i := range tileRows * rowVectors {
		emit(localSums+i, i/rowVectors, 16*(i%rowVectors))
	}
}

// begin finds the rows, and starts their sums. An odd last row is computed twice.
func (a *assembler) begin() {
	for row := range tileRows {
		a.emit(get(localRow), constant(byte(row*pairBytes)), opAdd, set(localScratch))
		a.emit(get(localScratch), get(localRow), get(localScratch), get(localRowsEnd), opBelow, opSelect, set(localScratch))
		a.emit(argument(unsafe.Offsetof(simdCall.a)), inBytes(localScratch, 0), opAdd, set(localA+row))
		a.emit(inBytes(localScratch, 4), set(localC+row))
	}
	bias, add := argument(unsafe.Offsetof(simdCall.bias)), argument(unsafe.Offsetof(simdCall.add))
	eachSum(func(sum, _, _ int) { a.emit(vectorZero, set(sum)) })
	a.emit(bias, opIf)
	eachSum(func(sum, _, bytes int) { a.emit(bias, vectorLoad.at(bytes), set(sum)) })
	a.emit(opEnd, add, opIf)
	eachSum(func(sum, row, bytes int) {
		a.emit(get(sum), add, get(localC+row), opAdd, vectorLoad.at(bytes), vectorAdd, set(sum))
	})
	a.emit(opEnd)
}

func (a *assembler) accumulate(rows int) {
	a.emit(argument(unsafe.Offsetof(simdCall.terms)), set(localTerm), opLoop)
	a.emit(inBytes(localTerm, 0), set(localScratch))
	for row := range rows {
		a.emit(get(localA+row), get(localScratch), opAdd, vectorSplat.at(0), set(localInputs+row))
	}
	a.emit(get(localB), inBytes(localTerm, 4), opAdd, set(localScratch))
	for vector := range rowVectors {
		a.emit(get(localScratch), vectorLoad.at(16*vector), set(localWeight))
		for row := range rows {
			sum := localSums + row*rowVectors + vector
			a.emit(get(sum), get(localInputs+row), get(localWeight), vectorMultiply, vectorAdd, set(sum))
		}
	}
	a.repeat(localTerm, constant(pairBytes), localTermsEnd)
}

// finish applies the gate and the floor, and stores the sums.
func (a *assembler) finish() {
	gate := argument(unsafe.Offsetof(simdCall.gate))
	a.emit(gate, opIf)
	eachSum(func(sum, row, bytes int) {
		a.emit(gate, get(localC+row), opAdd, vectorLoad.at(bytes), vectorZero, vectorAbove, get(sum), vectorAnd, set(sum))
	})
	a.emit(opEnd, get(localCall), vectorSplat.at(int(unsafe.Offsetof(simdCall.floor))), set(localWeight))
	eachSum(func(sum, row, bytes int) {
		a.emit(argument(unsafe.Offsetof(simdCall.c)), get(localC+row), opAdd, get(sum), get(localWeight), vectorMax, vectorStore.at(bytes))
	})
}
