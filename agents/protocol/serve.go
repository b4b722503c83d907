package protocol

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/pounce/pounce/env/spec"
)

// maxLine is the longest request in bytes, without its line end.
const maxLine = 1 << 20

// Serve answers requests until they or ctx end.
// A bad request, or a line of more than 1 MiB, gets an error as its reply; a blank line gets none.
func (e *Engine) Serve(ctx context.Context, requests io.Reader, replies io.Writer) error {
	// A read of the requests cannot be cancelled, but one of this pipe can.
	piped, pipe := io.Pipe()
	defer pipe.CloseWithError(context.Canceled)
	defer context.AfterFunc(ctx, func() { pipe.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(pipe, requests)
		pipe.CloseWithError(err)
	}()
	lines := bufio.NewReaderSize(spec.Text(piped), maxLine+1)
	encoder := json.NewEncoder(replies)
	encoder.SetEscapeHTML(false)
	for {
		line, err := readLine(lines)
		var answer Reply
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongLine):
			answer.Error = err.Error()
		case err != nil:
			return err
		case len(bytes.TrimSpace(line)) == 0:
			continue
		default:
			answer = e.AskJSON(ctx, line)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := encoder.Encode(answer); err != nil {
			return err
		}
	}
}

var errLongLine = fmt.Errorf("the request is longer than the limit of %d bytes", maxLine)

// readLine skips a line that does not fit the reader's buffer, where bufio.Scanner would stop.
func readLine(lines *bufio.Reader) ([]byte, error) {
	line, err := lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		return nil, errLongLine
	}
	if len(line) > 0 {
		return line, nil
	}
	return nil, err
}
