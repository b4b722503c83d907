package configs

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed *.yaml
var builtInPresets embed.FS

// presets holds the text of each, by name.
var presets sync.Map

func init() { AddPresets(builtInPresets) }

// AddPresets makes a preset of each .yaml file at the top of a folder, in place of any of the same name.
// Its first line is a comment that sums it up. It is safe for concurrent use.
func AddPresets(folder fs.FS) {
	files, _ := fs.Glob(folder, "*.yaml")
	for _, file := range files {
		if text, err := fs.ReadFile(folder, file); err == nil {
			presets.Store(clean(strings.TrimSuffix(file, ".yaml")), text)
		}
	}
}

func presetText(name string) (text []byte, found bool) {
	stored, _ := presets.Load(clean(name))
	text, found = stored.([]byte)
	return text, found
}

// Preset is a config file built into the program.
type Preset struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Presets lists the presets of the games that are registered, in order of name.
func Presets() []Preset {
	usable, _ := sortPresets()
	return usable
}

// Lacking names the presets whose games are not registered, and those games.
func Lacking() []string {
	_, names := sortPresets()
	return names
}

var gameLine = regexp.MustCompile(`(?m)^game:\s*["']?([^\s:"']*)`)

func sortPresets() (usable []Preset, lacking []string) {
	usable = []Preset{}
	for key, value := range presets.Range {
		name, text := key.(string), string(value.([]byte))
		game := gameLine.FindStringSubmatch(text)
		if game != nil && !isGame(game[1]) {
			lacking = append(lacking, name, game[1])
			continue
		}
		firstLine, _, _ := strings.Cut(text, "\n")
		usable = append(usable, Preset{Name: name, Summary: strings.TrimSpace(strings.TrimPrefix(firstLine, "#"))})
	}
	slices.SortFunc(usable, func(a, b Preset) int { return strings.Compare(a.Name, b.Name) })
	return usable, lacking
}
