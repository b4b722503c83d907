package spec

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text reads what a person's editor or program wrote as UTF-8: it heeds a byte order mark, and drops it.
func Text(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}

// TextOf is [Text] for bytes at hand. It also replaces any that are not UTF-8.
func TextOf(raw []byte) []byte {
	// Neither decoder refuses any input.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	return text
}

// ReadText is [os.ReadFile] through [TextOf].
func ReadText(path string) ([]byte, error) {
	raw, err := os.ReadFile(path)
	return TextOf(raw), err
}
