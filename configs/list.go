package configs

import (
	"reflect"
	"strings"
)

// List is a list of names. Unlike a slice it can be compared with ==, and so can a struct that holds one.
type List string

// ListOf returns a list of names, none of which may hold a line break.
func ListOf(names ...string) List { return List(strings.Join(names, "\n")) }

// Items returns the names.
func (l List) Items() []string {
	return strings.FieldsFunc(string(l), func(letter rune) bool { return letter == '\n' })
}

// String joins the names as an override would give them.
func (l List) String() string { return strings.Join(l.Items(), ", ") }

// MarshalYAML writes the list as a sequence.
func (l List) MarshalYAML() (any, error) { return l.Items(), nil }

func isList(field reflect.StructField) bool {
	return field.Type.Kind() == reflect.Slice || field.Type == reflect.TypeFor[List]()
}
