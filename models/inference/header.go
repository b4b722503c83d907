package inference

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"

	"github.com/nlpodyssey/safetensors"
)

// A safetensors file is the length of its header, the header as a JSON object, and then the values of
// each tensor. The library reads and writes only whole files in memory, and a table or a dataset may be
// gigabytes. So the library gives the header's entries, this file frames them, and callers stream the values.

// maxHeaderBytes is several times the header of a network with the most actions.
const maxHeaderBytes = 4 << 20

var (
	errNotSafetensors = errors.New("it is cut short, or is not a safetensors file")
	errNotOurs        = errors.New("it was not written by Pounce, or its header was altered")
)

// Header returns the start of a safetensors file whose tensors follow in that order. It works out their offsets.
func Header(metadata map[string]string, tensors []safetensors.NamedTensorInfo) ([]byte, error) {
	entries, offset := map[string]any{"__metadata__": metadata}, uint64(0)
	for _, named := range tensors {
		info := named.TensorInfo
		size := info.DType.Size()
		for _, length := range info.Shape {
			size *= length
		}
		info.DataOffsets = [2]uint64{offset, offset + size}
		entries[named.Name], offset = info, offset+size
	}
	text, err := json.Marshal(entries)
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&7)...)
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text...), err
}

// Metadata says whether a file begins as safetensors files do, and returns its metadata unless the header is damaged.
func Metadata(in io.Reader) (metadata map[string]string, isSafetensors bool) {
	header, isSafetensors, _ := readHeader(in)
	return header.Metadata(), isSafetensors
}

// readHeader refuses the wrong file from its first bytes, since the rest may be gigabytes.
func readHeader(in io.Reader) (header safetensors.Metadata, begun bool, err error) {
	var length uint64
	if err := binary.Read(in, binary.LittleEndian, &length); err != nil || length >= 1<<32 {
		return header, false, errNotSafetensors
	}
	// One byte is read in any case, to know a file whose length was wiped.
	text, err := io.ReadAll(io.LimitReader(in, int64(min(max(length, 1), maxHeaderBytes))))
	switch {
	case err != nil:
	case length > maxHeaderBytes || !json.Valid(text):
		err = errNotSafetensors
	case json.Unmarshal(text, &header) != nil:
		err = errNotOurs
	}
	return header, bytes.HasPrefix(text, []byte("{")), err
}
