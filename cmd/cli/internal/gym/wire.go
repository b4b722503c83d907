package gym

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"unsafe"
)

// version is the newest wire format. The older ones must keep working.
const version = 2

const (
	headerSize = 5
	maxRequest = 1 << 20
	maxReply   = 512 << 20
)

// kind is the first byte of a message. docs/python.md gives the layout of each.
type kind byte

const (
	openRequest     kind = 'O'
	resetRequest    kind = 'R'
	stepRequest     kind = 'S'
	textRequest     kind = 'T'
	pixelsRequest   kind = 'P'
	evaluateRequest kind = 'V'
	historyRequest  kind = 'H'
	stateRequest    kind = 'N'
	moveRequest     kind = 'M'

	jsonReply    kind = 'J'
	arraysReply  kind = 'A'
	policyReply  kind = 'Q'
	specReply    kind = 'U'
	illegalReply kind = 'I'
	failureReply kind = 'F'
)

type message struct {
	kind kind
	body []byte
	// kept says that the body stays as it is until the next request.
	kept bool
}

func jsonMessage(value any) (message, error) {
	text, err := json.Marshal(value)
	return message{kind: jsonReply, body: text}, err
}

func (m message) writeTo(out io.Writer) error {
	if _, err := out.Write(binary.NativeEndian.AppendUint32([]byte{byte(m.kind)}, uint32(len(m.body)))); err != nil {
		return err
	}
	if m.kept {
		m.body = lend(out, m.body)
	}
	if len(m.body) == 0 {
		return nil
	}
	_, err := out.Write(m.body)
	return err
}

func readRequest(in *bufio.Reader) (message, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return message{}, err
	}
	size := binary.NativeEndian.Uint32(header[1:])
	if size > maxRequest {
		return message{}, fmt.Errorf("a request of %d bytes is over the limit of %d; this command is for the pounce_gym package to run", size, maxRequest)
	}
	body := make([]byte, size)
	_, err := io.ReadFull(in, body)
	return message{kind: kind(header[0]), body: body}, err
}

// decode fills the arrays, which must take up the whole request.
func (m message) decode(arrays ...[]byte) error {
	size := 0
	for _, array := range arrays {
		size += len(array)
	}
	if size != len(m.body) {
		return fmt.Errorf("request %c has %d bytes, and should have %d", m.kind, len(m.body), size)
	}
	rest := m.body
	for _, array := range arrays {
		rest = rest[copy(array, rest):]
	}
	return nil
}

// bytesOf shares the memory of an array. Both ends run on one machine, so they agree on its layout.
func bytesOf[T float32 | int32 | uint64 | bool](array []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(array))), len(array)*int(unsafe.Sizeof(array[0])))
}

// carve takes an array from the front of the bytes, which must be aligned for it.
func carve[T float32 | int32 | bool](rest *[]byte, count int) []T {
	array := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(*rest))), count)
	*rest = (*rest)[len(bytesOf(array)):]
	return array
}
