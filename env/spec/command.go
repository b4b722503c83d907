package spec

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"
)

// Quote writes arguments so that a shell reads them back as they are.
func Quote(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = shellquote.Join(arg)
		// What cannot be shown cannot be pasted, so it is given by its bytes.
		if strings.ContainsFunc(arg, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }) {
			var text strings.Builder
			for _, b := range []byte(arg) {
				if b < ' ' || b > '~' || b == '\'' || b == '\\' {
					fmt.Fprintf(&text, `\%03o`, b)
				} else {
					text.WriteByte(b)
				}
			}
			words[i] = "$'" + text.String() + "'"
		}
	}
	return strings.Join(words, " ")
}

// AsPath writes a path so that a command cannot take it for a built-in name or a flag, nor a shell for a comment.
func AsPath(path string) string {
	if filepath.Base(path) == path || strings.IndexAny(path, "-#") == 0 {
		return "./" + path
	}
	return path
}
