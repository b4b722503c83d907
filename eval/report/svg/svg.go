// Package svg draws charts and boards. A drawing can stand in a page or in a file of its own:
// it has no style sheet, script or id, and its colours suit both light and dark pages. They are
// set as attributes, so a page's CSS overrides them with the property "color" alone.
package svg

import (
	"encoding/xml"
	"fmt"
	"math"
	"strings"
)

const (
	grey = "#737e8b"
	font = `font-family="system-ui, -apple-system, Segoe UI, Roboto, Helvetica, Arial, sans-serif"`
)

// canvas collects markup.
type canvas struct{ strings.Builder }

// add formats like fmt.Printf, but escapes every string and rounds every float64.
func (c *canvas) add(format string, args ...any) {
	for i, arg := range args {
		switch value := arg.(type) {
		case string:
			var escaped strings.Builder
			_ = xml.EscapeText(&escaped, []byte(value)) // A Builder never fails.
			args[i] = escaped.String()
		case float64:
			args[i] = math.Round(value*100) / 100
		}
	}
	fmt.Fprintf(c, format, args...)
}

// document wraps the markup in an svg element that shows the given box.
func (c *canvas) document(class, title string, x, y, width, height float64) string {
	var whole canvas
	whole.add(`<svg xmlns="http://www.w3.org/2000/svg" class="%s" role="img" aria-label="%s" viewBox="%g %g %g %g" width="%g" height="%g" `+
		`color="%s" fill="currentColor" stroke-linecap="round" stroke-linejoin="round" `+font+`>`,
		class, title, x, y, width, height, width, height, grey)
	return whole.String() + c.String() + "</svg>\n"
}
