package configs

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

const maxFileSize = 1 << 20

// fileLayer reads a preset, or else a game's spec or a file.
func fileLayer(presetOrFile string) (layer, error) {
	decode := decodeYAML
	text, isPreset := presetText(presetOrFile)
	if !isPreset && isGame(presetOrFile) {
		return layer{"game": presetOrFile}, nil
	}
	if !isPreset {
		if err := checkFile(presetOrFile); err != nil {
			return nil, err
		}
		decode = decoders[clean(filepath.Ext(presetOrFile))]
		saved, err := readText(presetOrFile)
		if err != nil {
			return nil, err
		}
		text = plainText(saved)
	}
	settings, err := textLayer(text, decode)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", presetOrFile, err)
	}
	return settings, nil
}

func textLayer(text []byte, decode func([]byte) (map[string]any, error)) (layer, error) {
	document, err := decode(text)
	if err != nil {
		return nil, err
	}
	// The keys of a learner that this program lacks cannot be checked, and its name is the better error.
	if algorithm, ok := document["algorithm"].(string); ok && Learners()[Algorithm(clean(algorithm))] == nil {
		delete(document, algorithm)
	}
	settings := layer{}
	if err := settings.addSection("", migrateOurs(document)); err != nil {
		return nil, err
	}
	if isOurs(flatten("", document)) {
		settings.dropMoot()
	}
	return settings, nil
}

func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil && !strings.ContainsAny(path, `/\.`):
		return unknownPreset(path)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist: give a config file, or a preset that pounce games lists", path)
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a directory: give a config file%s", path, suchAs(store.Dir(path)))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a pipe or a device: give a config file", path)
	case decoders[clean(filepath.Ext(path))] == nil:
		return fmt.Errorf("%s is no preset, and a config file's name must end in .yaml, .yml, .json or .toml", path)
	case info.Size() > maxFileSize:
		return fmt.Errorf("%s is %d bytes long; the limit for a config file is %d", path, info.Size(), maxFileSize)
	}
	return nil
}

// suchAs points to the config that a run or a study has left in its directory, if there is one.
func suchAs(dir store.Dir) string {
	for _, name := range []string{store.ConfigFile, store.BestConfigFile} {
		if dir.Holds(name) {
			return ", such as " + dir.Path(name)
		}
	}
	return ""
}

func isGame(text string) bool {
	name, _ := spec.Split(text)
	return slices.ContainsFunc(env.Definitions(), func(game *env.Definition) bool { return game.Name == name })
}

func unknownPreset(text string) error {
	var names []string
	for _, preset := range Presets() {
		names = append(names, preset.Name)
	}
	for _, game := range env.Definitions() {
		if !slices.Contains(names, game.Name) {
			names = append(names, game.Name)
		}
	}
	name, _ := spec.Split(text)
	return spec.Unknown("preset or game", name, names)
}

func readText(path string) ([]byte, error) {
	text, err := spec.ReadText(path)
	if bytes.ContainsRune(text, 0) {
		return nil, fmt.Errorf("%s is not text in UTF-8, or in UTF-16 with a byte order mark: save it as UTF-8", path)
	}
	return text, err
}
