package inference

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/nlpodyssey/safetensors"
)

// archive is the content of a safetensors file that carries a checksum of itself. A table may
// fill much of the memory, so tensors are streamed from and to the slices that hold them.
type archive struct {
	metadata map[string]string
	tensors  map[string]tensor
	// err is the first failure of put or get.
	err error
}

type tensor struct {
	safetensors.TensorInfo
	values interface{ write(out io.Writer) error }
}

type element interface {
	float32 | uint16 | uint32 | uint64
}

func dataType[T element]() safetensors.DType {
	switch any(T(0)).(type) {
	case float32:
		return safetensors.F32
	case uint16:
		return safetensors.U16
	case uint32:
		return safetensors.U32
	default:
		return safetensors.U64
	}
}

// parts are a tensor's values, in one slice or several.
type parts[T element] [][]T

// chunkLength is how many values are turned into bytes, or back, at once.
const chunkLength = 1 << 13

func (p parts[T]) write(out io.Writer) error {
	var buffer []byte
	for _, part := range p {
		for chunk := range slices.Chunk(part, chunkLength) {
			// Every element has a fixed size, so this cannot fail.
			buffer, _ = binary.Append(buffer[:0], binary.LittleEndian, chunk)
			if _, err := out.Write(buffer); err != nil {
				return err
			}
		}
	}
	return nil
}

func readValues[T element](in io.Reader, bytes uint64) (parts[T], error) {
	size := int(dataType[T]().Size())
	values := make([]T, bytes/uint64(size))
	buffer := make([]byte, size*min(len(values), chunkLength))
	for chunk := range slices.Chunk(values, chunkLength) {
		if _, err := io.ReadFull(in, buffer[:size*len(chunk)]); err != nil {
			return nil, errNotSafetensors
		}
		_, _ = binary.Decode(buffer, binary.LittleEndian, chunk)
	}
	return parts[T]{values}, nil
}

// put stores values as a tensor of that shape.
func put[T element](a *archive, name string, values parts[T], shape ...int) {
	info := safetensors.TensorInfo{DType: dataType[T](), Shape: make([]uint64, len(shape))}
	for i, size := range shape {
		info.Shape[i] = uint64(size)
	}
	a.tensors[name] = tensor{info, values}
}

// get returns the values of a tensor that was read. A count that is not negative is the number it must have.
func get[T element](a *archive, name string, count int) []T {
	values, found := a.tensors[name].values.(parts[T])
	if !found || count >= 0 && len(values[0]) != count {
		a.fail(fmt.Errorf("tensor %s is missing or has the wrong shape", name))
		return nil
	}
	return values[0]
}

func (a *archive) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

const checksumKey = "sha256"

// checksum covers the other metadata and every tensor, each in order of name.
func (a *archive) checksum() string {
	hash := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(a.metadata)) {
		if key != checksumKey {
			hash.Write(fmt.Appendf(nil, "%s=%s\n", key, a.metadata[key]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.tensors)) {
		tensor := a.tensors[name]
		hash.Write(fmt.Appendf(nil, "%s %s %d\n", name, tensor.DType, tensor.Shape))
		// A hash takes every write.
		_ = tensor.values.write(hash)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// write puts the widest types first, as the format does to keep each tensor aligned.
func (a *archive) write(out io.Writer) error {
	a.metadata[checksumKey] = a.checksum()
	names := slices.SortedFunc(maps.Keys(a.tensors), func(x, y string) int {
		return cmp.Or(cmp.Compare(a.tensors[y].DType, a.tensors[x].DType), cmp.Compare(x, y))
	})
	infos := make([]safetensors.NamedTensorInfo, len(names))
	for i, name := range names {
		infos[i] = safetensors.NamedTensorInfo{Name: name, TensorInfo: a.tensors[name].TensorInfo}
	}
	header, err := Header(a.metadata, infos)
	if err := cmp.Or(a.err, err); err != nil {
		return err
	}
	_, err = out.Write(header)
	for i := 0; i < len(names) && err == nil; i++ {
		err = a.tensors[names[i]].values.write(out)
	}
	return err
}

// readArchive reads no further than the archive's end, and refuses tensors of more than so many bytes in all.
func readArchive(in io.Reader, most uint64) (*archive, error) {
	header, _, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	if header.Metadata()[checksumKey] == "" {
		return nil, errNotOurs
	}
	a, infos := &archive{metadata: header.Metadata(), tensors: map[string]tensor{}}, header.Tensors()
	offset := uint64(0)
	for _, name := range slices.SortedFunc(maps.Keys(infos), func(x, y string) int {
		return slices.Compare(infos[x].DataOffsets[:], infos[y].DataOffsets[:])
	}) {
		start, end := infos[name].DataOffsets[0], infos[name].DataOffsets[1]
		if start != offset || end < start || end > most {
			return nil, errNotSafetensors
		}
		a.tensors[name], err = readTensor(in, *infos[name], end-start)
		if err != nil {
			return nil, err
		}
		offset = end
	}
	if a.metadata[checksumKey] != a.checksum() {
		return nil, errors.New("its checksum does not match, so it was damaged or altered")
	}
	return a, nil
}

func readTensor(in io.Reader, info safetensors.TensorInfo, bytes uint64) (t tensor, err error) {
	t.TensorInfo = info
	shaped := float64(info.DType.Size())
	for _, size := range info.Shape {
		shaped *= float64(size)
	}
	switch {
	case shaped != float64(bytes):
		err = errNotSafetensors
	case info.DType == safetensors.F32:
		t.values, err = readValues[float32](in, bytes)
	case info.DType == safetensors.U16:
		t.values, err = readValues[uint16](in, bytes)
	case info.DType == safetensors.U32:
		t.values, err = readValues[uint32](in, bytes)
	case info.DType == safetensors.U64:
		t.values, err = readValues[uint64](in, bytes)
	default:
		err = errNotOurs
	}
	return t, err
}
