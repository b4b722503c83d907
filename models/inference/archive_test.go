package inference

import (
	"bytes"
	"encoding/binary"
)

// Reseal alters a copy of a file and gives it a sound checksum, for FuzzCheckpoint.
func Reseal(file []byte, key, value string, tensors []byte) ([]byte, error) {
	file = bytes.Clone(file)
	a, err := decodeArchive(file)
	if err != nil {
		return nil, err
	}
	// The archive's tensors are views of the file.
	copy(file[8+binary.LittleEndian.Uint64(file):], tensors)
	a.metadata[key] = value
	return a.encode()
}
