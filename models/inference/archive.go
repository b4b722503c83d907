package inference

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/nlpodyssey/safetensors"
)

// archive is the content of a safetensors file that carries a checksum of itself.
type archive struct {
	metadata map[string]string
	tensors  map[string]safetensors.TensorView
	// err is the first failure of put or get.
	err error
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

// put stores values as a tensor of that shape.
func put[T element](a *archive, name string, values []T, shape ...int) {
	sizes := make([]uint64, len(shape))
	for i, size := range shape {
		sizes[i] = uint64(size)
	}
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err == nil {
		a.tensors[name], err = safetensors.NewTensorView(dataType[T](), sizes, data)
	}
	a.fail(err)
}

// get returns a tensor's values. A count that is not negative is the number it must have.
func get[T element](a *archive, name string, count int) []T {
	tensor, found := a.tensors[name]
	size := int(tensor.DataLen() / dataType[T]().Size())
	if !found || tensor.DType() != dataType[T]() || count >= 0 && size != count {
		a.fail(fmt.Errorf("tensor %s is missing or has the wrong shape", name))
		return nil
	}
	values := make([]T, size)
	_, err := binary.Decode(tensor.Data(), binary.LittleEndian, values)
	a.fail(err)
	return values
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
		hash.Write(fmt.Appendf(nil, "%s %s %d\n", name, tensor.DType(), tensor.Shape()))
		hash.Write(tensor.Data())
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func (a *archive) encode() ([]byte, error) {
	if a.err != nil {
		return nil, a.err
	}
	a.metadata[checksumKey] = a.checksum()
	return safetensors.Serialize(a.tensors, a.metadata)
}

var (
	errNotSafetensors = errors.New("it is cut short, or is not a safetensors file")
	errNotOurs        = errors.New("it was not written by Pounce, or its header was altered")
)

// maxHeaderBytes is several times the header of a network with the most actions.
const maxHeaderBytes = 4 << 20

// checkHeader refuses the wrong file from its first bytes, since the rest may be gigabytes.
func checkHeader(file io.Reader) error {
	var length uint64
	if err := binary.Read(file, binary.LittleEndian, &length); err != nil || length > maxHeaderBytes {
		return errNotSafetensors
	}
	header, err := io.ReadAll(io.LimitReader(file, int64(length)))
	switch {
	case err != nil:
		return err
	case !json.Valid(header):
		return errNotSafetensors
	case !bytes.Contains(header, []byte(checksumKey)):
		return errNotOurs
	}
	return nil
}

func decodeArchive(data []byte) (*archive, error) {
	if err := checkHeader(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	_, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, errNotSafetensors
	}
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, err
	}
	a := &archive{metadata: header.Metadata(), tensors: map[string]safetensors.TensorView{}}
	for _, tensor := range file.Tensors() {
		a.tensors[tensor.Name] = tensor.TensorView
	}
	switch a.metadata[checksumKey] {
	case "":
		return nil, errNotOurs
	case a.checksum():
		return a, nil
	default:
		return nil, errors.New("its checksum does not match, so it was damaged or altered")
	}
}
