package eval

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/store"
)

// column is a tensor whose first dimension is the row.
type column struct {
	Name string
	Type safetensors.DType
	// Shape is that of one row, and is empty for a number.
	Shape []int
}

func (c column) rowBytes() int64 {
	size := int64(c.Type.Size())
	for _, length := range c.Shape {
		size *= int64(length)
	}
	return size
}

type spool struct {
	column
	file *os.File
	out  *bufio.Writer
}

// rowFile writes a safetensors file a row at a time, in constant memory. The format begins with the size of
// every tensor and then holds each in one piece, which a writer of rows knows only at the end. So each
// tensor grows in a scratch file, and they are joined last.
type rowFile struct {
	path    string
	scratch *store.Claim
	spools  []spool
	rows    int
	buffer  []byte
}

// createRowFile begins a file, of which nothing is seen at path until commit. Call close in any case.
func createRowFile(path string, columns ...column) (*rowFile, error) {
	if err := store.CheckWritable(path); err != nil {
		return nil, err
	}
	scratch, err := store.NewScratch(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	f := &rowFile{path: path, scratch: scratch}
	for _, c := range columns {
		file, err := os.Create(scratch.Path(c.Name))
		if err != nil {
			f.close()
			return nil, err
		}
		f.spools = append(f.spools, spool{c, file, bufio.NewWriterSize(file, 1<<16)})
	}
	return f, nil
}

// append adds a row. It takes a value of each column's type and shape, as [binary.Append] does.
func (f *rowFile) append(values ...any) (err error) {
	for i, value := range values {
		f.buffer, err = binary.Append(f.buffer[:0], binary.LittleEndian, value)
		if err != nil {
			return err
		}
		if _, err := f.spools[i].out.Write(f.buffer); err != nil {
			return err
		}
	}
	f.rows++
	return nil
}

// size is the bytes of those rows.
func (f *rowFile) size() (size int64) {
	for _, s := range f.spools {
		size += int64(f.rows) * s.rowBytes()
	}
	return size
}

// commit writes the file, whole or not at all, and returns its size.
func (f *rowFile) commit(ctx context.Context, metadata map[string]string) (size int64, err error) {
	// With the widest types first, every tensor is aligned.
	spools := slices.SortedStableFunc(slices.Values(f.spools), func(a, b spool) int { return cmp.Compare(b.Type.Size(), a.Type.Size()) })
	header, err := f.header(spools, metadata)
	if err != nil {
		return 0, err
	}
	return int64(len(header)) + f.size(), store.WriteFile(f.path, func(out io.Writer) error {
		_, err := out.Write(header)
		for i := 0; i < len(spools) && err == nil; i++ {
			err = spools[i].copyTo(ctx, out, int64(f.rows)*spools[i].rowBytes())
		}
		return cmp.Or(err, ctx.Err())
	})
}

func (f *rowFile) header(spools []spool, metadata map[string]string) ([]byte, error) {
	var infos []safetensors.NamedTensorInfo
	for _, s := range spools {
		info := safetensors.TensorInfo{DType: s.Type, Shape: []uint64{uint64(f.rows)}}
		for _, length := range s.Shape {
			info.Shape = append(info.Shape, uint64(length))
		}
		infos = append(infos, safetensors.NamedTensorInfo{Name: s.Name, TensorInfo: info})
	}
	return inference.Header(metadata, infos)
}

// copyTo goes in pieces, so that it can be cancelled.
func (s spool) copyTo(ctx context.Context, out io.Writer, size int64) error {
	const piece = 16 << 20
	err := s.out.Flush()
	for at := int64(0); at < size && err == nil; at += piece {
		_, err = io.CopyN(out, io.NewSectionReader(s.file, at, piece), min(piece, size-at))
		err = cmp.Or(err, ctx.Err())
	}
	return err
}

// close removes the scratch files.
func (f *rowFile) close() {
	for _, s := range f.spools {
		_ = s.file.Close()
	}
	f.scratch.Discard()
}
