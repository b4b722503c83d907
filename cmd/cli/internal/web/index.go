package web

import (
	"slices"

	"github.com/pounce/pounce/env"
)

// The folder of a site that holds its policies, and the file there that holds their [Index].
const (
	PolicyFolder = "policies/"
	IndexFile    = PolicyFolder + "index.json"
)

// Index lists a site's policies by the name of their game.
type Index map[string][]indexed

type indexed struct {
	File string `json:"file"`
	// Only is the rows and columns of the one board that it plays, or zeros if it plays any.
	Only [2]int `json:"only,omitzero"`
}

// Needed names the files that may play a game's board. If there are none it names the rest, so that
// the player is told why they do not fit.
func (x Index) Needed(game *env.Game) (files []string) {
	all := x[game.Definition().Name]
	needed := slices.DeleteFunc(slices.Clone(all), func(p indexed) bool {
		return p.Only != [2]int{} && p.Only != [2]int{game.Rows, game.Cols}
	})
	if len(needed) == 0 {
		needed = all
	}
	for _, p := range needed {
		files = append(files, PolicyFolder+p.File)
	}
	return files
}
