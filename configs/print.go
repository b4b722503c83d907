package configs

import (
	"bytes"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pounce/pounce/env/spec"
)

// Commented returns a preset or a file as YAML, with the overrides written in and the comments
// kept. It may be a study. Variables are checked, but stay out of it.
func Commented(presetOrFile string, overrides ...string) ([]byte, error) {
	if _, err := Resolved(presetOrFile, overrides...); err != nil {
		return nil, err
	}
	original, isPreset := presetText(presetOrFile)
	if isPreset && len(overrides) == 0 {
		return original, nil
	}
	sources, err := readSources(presetOrFile, overrides)
	if err == nil && !isPreset && !isGame(presetOrFile) {
		original, err = readText(presetOrFile)
	}
	if err != nil {
		return nil, spec.Errorf("%w", err)
	}
	if sources.flags["budget.games"] != nil {
		delete(sources.file, "budget.work")
	}
	if sources.flags["budget.games"] != nil || sources.flags["budget.work"] != nil {
		delete(sources.file, "budget.time")
	}
	sources.file.cover(sources.flags)
	sources.file.dropMoot()
	return sources.file.inStyleOf(plainText(original))
}

// Resolved returns every setting of a run or a study as YAML, with the defaults and the variables written in.
func Resolved(presetOrFile string, overrides ...string) ([]byte, error) {
	sources, err := readSources(presetOrFile, overrides)
	if err != nil {
		return nil, spec.Errorf("%w", err)
	}
	if !sources.isStudy() {
		config, err := sources.config()
		if err != nil {
			return nil, err
		}
		return config.YAML()
	}
	study, err := LoadStudy(presetOrFile, overrides...)
	if err == nil {
		err = study.CheckEffect()
	}
	if err != nil {
		return nil, err
	}
	settings := layer{}
	for _, source := range sources.all() {
		settings.cover(source)
	}
	maps.DeleteFunc(settings, func(key string, _ any) bool { return !strings.HasPrefix(key, spaceKey) })
	for key, text := range study.Settings() {
		if strings.HasPrefix(key, spaceKey) {
			continue
		}
		if err := settings.add(key, text); err != nil {
			return nil, err
		}
	}
	settings.dropMoot()
	order, err := study.Base.YAML()
	if err != nil {
		return nil, err
	}
	return settings.inStyleOf(order)
}

// dropMoot takes out of a file the keys that gave way to an override, since in one source they would be refused.
func (l layer) dropMoot() {
	variants := []layer{nil}
	if space, err := spaceOf([]layer{l}); err == nil {
		variants, _ = Study{Space: space}.liveliest()
	}
	// A file that leaves its game to a variable stays whole.
	moot, _, _ := mootIn(l, false, []layer{l}, variants)
	for _, key := range moot {
		delete(l, key)
	}
}

// style is what a YAML file has beside its values: the order of its keys, and their comments.
type style struct {
	keys     []string
	comments map[string]yaml.Node
}

func (s *style) read(prefix string, section *yaml.Node) {
	if section.Kind != yaml.MappingNode {
		return
	}
	for pair := range slices.Chunk(section.Content, 2) {
		name, value := pair[0], pair[1]
		key := prefix + clean(name.Value)
		s.keys = append(s.keys, key)
		s.comments[key] = yaml.Node{HeadComment: name.HeadComment, LineComment: name.LineComment + value.LineComment, FootComment: name.FootComment}
		s.read(key+".", value)
	}
}

// place is where a key, or the dimension that it is a part of, stood. A new key comes last.
func (s *style) place(key string) int {
	dimension, _ := cutLast(key)
	at := slices.Index(s.keys, key)
	if at < 0 && strings.HasPrefix(key, spaceKey) {
		at = slices.Index(s.keys, dimension)
	}
	if at < 0 {
		return len(s.keys)
	}
	return at
}

// sectionStart matches a top-level key that follows a section, or that opens one, with its comments.
var sectionStart = regexp.MustCompile(`(?m)^(?:#.*\n)*\w+:( +#.*)?\n`)

// inStyleOf writes the settings with the order and the comments of a text. One that is not YAML has neither.
func (l layer) inStyleOf(original []byte) ([]byte, error) {
	var source yaml.Node
	s := style{comments: map[string]yaml.Node{}}
	if yaml.Unmarshal(original, &source) == nil && len(source.Content) > 0 {
		s.read("", source.Content[0])
	}
	keys := slices.Sorted(maps.Keys(l))
	slices.SortStableFunc(keys, func(a, b string) int { return s.place(a) - s.place(b) })
	root := &yaml.Node{Kind: yaml.MappingNode}
	for _, key := range keys {
		if err := s.put(root, "", pathOf(key), l[key]); err != nil {
			return nil, err
		}
	}
	text, err := encodeYAML(&yaml.Node{
		Kind: yaml.DocumentNode, Content: []*yaml.Node{root}, HeadComment: source.HeadComment, FootComment: source.FootComment,
	})
	text = sectionStart.ReplaceAll(text, []byte("\n$0"))
	return bytes.TrimLeft(bytes.ReplaceAll(text, []byte("\n\n\n"), []byte("\n\n")), "\n"), err
}

// pathOf splits a key into sections. The key of a dimension stays whole, and its choices follow it directly.
func pathOf(key string) []string {
	inSpace, found := strings.CutPrefix(key, spaceKey+".")
	if !found {
		return strings.Split(key, ".")
	}
	dimension, part := cutLast(inSpace)
	path := append(strings.Split(spaceKey, "."), dimension)
	if part == "choices" {
		return path
	}
	return append(path, part)
}

// put adds a value at a path below a section, making the sections between.
func (s *style) put(section *yaml.Node, prefix string, path []string, value any) error {
	key := prefix + path[0]
	var node *yaml.Node
	for pair := range slices.Chunk(section.Content, 2) {
		if pair[0].Value == path[0] {
			node = pair[1]
		}
	}
	if node == nil {
		name := s.comments[key]
		name.SetString(path[0])
		node = &yaml.Node{Kind: yaml.MappingNode}
		section.Content = append(section.Content, &name, node)
	}
	if len(path) > 1 {
		if prefix == spaceKey+"." {
			node.Style = yaml.FlowStyle
		}
		return s.put(node, key+".", path[1:], value)
	}
	err := node.Encode(value)
	if node.Kind == yaml.SequenceNode {
		node.Style = yaml.FlowStyle
	}
	// Choices are held as text, and need no quotes to be read back.
	for _, item := range node.Content {
		if _, err := strconv.ParseFloat(item.Value, 64); err == nil {
			item.Tag, item.Style = "", 0
		}
	}
	return err
}

func encodeYAML(root *yaml.Node) ([]byte, error) {
	quoteLookalikes(root)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(root), encoder.Close())
	return escapeLookalikes(text.Bytes()), err
}
