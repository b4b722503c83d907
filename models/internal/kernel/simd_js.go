package kernel

import (
	"syscall/js"
	"unsafe"
)

// tallestSIMD makes a call from Go, which goes through JavaScript, a small part of a tile's time.
const tallestSIMD = 256

// UseSIMD runs products in [simdModule], on memory that must be this program's own.
func UseSIMD(memory js.Value) {
	code, wasm := simdModule(), js.Global().Get("WebAssembly")
	bytes := js.Global().Get("Uint8Array").New(len(code))
	js.CopyBytesToJS(bytes, code)
	imports := map[string]any{"go": map[string]any{"memory": memory}}
	exports := wasm.Get("Instance").New(wasm.Get("Module").New(bytes), imports).Get("exports")
	bound := func(name string) js.Value {
		return exports.Get(name).Call("bind", nil, uintptr(unsafe.Pointer(&simdCall)))
	}
	tile, row := bound("tile"), bound("row")

	set := tileSet{cols: Lanes}
	for height := 1; height <= tallestSIMD; height++ {
		set.byHeight = append(set.byHeight, func(a, b, c, bias, add, gate *float32, rows *Row, terms *Term, count int, floor float32) {
			// WebAssembly has one thread, and nothing else runs before the call returns.
			simdCall = tileCall{a, b, c, bias, add, gate, rows, terms, int32(height), int32(count), Lanes, floor}
			tile.Invoke()
		})
	}
	active = instructionSet{name: "simd128", tiles: []tileSet{set}, adam: portableAdam, differing: portableDiffering}
	active.wholeRow = func(a, b, c, bias *float32, terms *Term, count, cols int, floor float32) {
		simdCall = tileCall{a: a, b: b, c: c, bias: bias, terms: terms, count: int32(count), cols: int32(cols), floor: floor}
		row.Invoke()
	}
	routine := func(name string) func(*int8Call) {
		function := exports.Get(name).Call("bind", nil, uintptr(unsafe.Pointer(&simdInt8)))
		return func(call *int8Call) {
			simdInt8 = *call
			function.Invoke()
			call.largest = simdInt8.largest
		}
	}
	activeInt8 = int8Set{"simd128", routine("largest"), routine("narrow"), []int8Tile{{Lanes, 1, routine("int8Tile")}}}
}

// tileCall is the arguments of a tile or a row, where the module reads them.
type tileCall struct {
	a, b, c, bias, add, gate *float32
	rows                     *Row
	terms                    *Term
	height, count, cols      int32
	floor                    float32
}

var simdCall tileCall
