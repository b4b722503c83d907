package policy

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// An agent's name is a word and its options, as in "mcts:sims=200", or else a path. Every name is
// read here, by one table with a row for each kind of agent. As with the formats of package image,
// a row is filled by the package that can make such agents, so a program knows the kinds that it
// imports: this package fills BuiltIn, agents/baselines fills Baseline, and agents the other two.
// A label may come first, as in "ada=mcts:sims=200", and is then what the agent is called.

// Kind is what an agent's name stands for.
type Kind int

// The kinds. A Path reads files and an Exec runs a command, so a server should take only the
// other two from its clients.
const (
	Baseline Kind = iota
	BuiltIn
	Exec
	Path
)

// Maker fits one named agent to a game. A nil game means a checkpoint's own.
type Maker func(*env.Game) (*Agent, error)

// Reader is a row of the table of names.
type Reader struct {
	// Words lists the words that begin such names in a game, or in any game if that is nil. Path
	// has none, and takes the names that are left.
	Words func(*env.Game) []string
	// Open reads a name that was given in a folder, where "" is the current one. The game may be nil.
	Open func(folder, name string, game *env.Game) (Maker, error)
}

// readers is the table, by kind.
var readers [Path + 1]Reader

// RegisterKind fills a row of the table of names. Call it before any name is read.
func RegisterKind(kind Kind, reader Reader) { readers[kind] = reader }

// Words lists the words that begin the names of some kinds in a game, or in any game if that is nil.
func Words(game *env.Game, kinds ...Kind) (words []string) {
	for _, kind := range kinds {
		if list := readers[kind].Words; list != nil {
			words = append(words, list(game)...)
		}
	}
	return words
}

// KindOf says how a name would be read, without touching any file. A nil game means any game.
func KindOf(name string, game *env.Game) Kind {
	_, name = cutLabel(name)
	word, _ := spec.Split(name)
	for _, kind := range []Kind{Baseline, BuiltIn, Exec} {
		if slices.Contains(Words(game, kind), word) && (kind != Exec || strings.Contains(name, ":")) {
			return kind
		}
	}
	return Path
}

// ErrNoGame is wrapped by the refusal to make an agent that has no game of its own.
var ErrNoGame = errors.New("name the game to play")

// ErrNoReply is wrapped by the error of a program that passes its limit.
var ErrNoReply = errors.New("gave no reply")

// Open reads a name for games that are not known yet. A checkpoint is read only here.
func Open(name string) (Maker, error) { return open("", name, nil) }

// Named returns the agent that a name stands for. The name was given in a folder, where "" is the
// current one: a program runs there, and a path is looked for there first.
func Named(folder, name string, game *env.Game) (*Agent, error) {
	maker, err := open(folder, name, game)
	if err != nil {
		return nil, err
	}
	return maker(game)
}

func open(folder, text string, game *env.Game) (Maker, error) {
	label, name := SplitLabel(folder, text)
	reader := readers[KindOf(name, game)]
	if reader.Open == nil {
		word, _ := spec.Split(name)
		return nil, spec.Unknown("agent", word, Words(game, Baseline, BuiltIn))
	}
	maker, err := reader.Open(folder, name, game)
	if err != nil {
		return nil, err
	}
	return func(game *env.Game) (*Agent, error) {
		agent, err := maker(game)
		if err != nil {
			return nil, err
		}
		agent.Source, agent.Name = agent.Name, Printable(agent.Name)
		return agent, agent.Label(label)
	}, nil
}

// SplitLabel separates "ada=mcts" into its label and its name. The label is empty if there is none,
// as when the text begins with a file or folder that exists, such as "lr=0.1/seed-1".
func SplitLabel(folder, text string) (label, name string) {
	label, name = cutLabel(text)
	if label == "" || KindOf(text, nil) != Path {
		return label, name
	}
	// The path may begin at the start, or after any =.
	head := text[:strings.IndexAny(text+"/", `:/\`)]
	for at := range len(head) {
		if at > 0 && head[at-1] != '=' {
			continue
		}
		for _, path := range []string{head[at:], filepath.Join(folder, head[at:])} {
			if _, err := os.Stat(path); err == nil {
				return strings.TrimSpace(text[:max(0, at-1)]), text[at:]
			}
		}
	}
	return label, name
}

// cutLabel cuts at the last = that comes before any options or folder.
func cutLabel(text string) (label, name string) {
	head := text[:strings.IndexAny(text+"/", `:/\`)]
	at := strings.LastIndex(head, "=")
	if label = strings.TrimSpace(text[:max(0, at)]); label == "" {
		return "", text
	}
	return label, strings.TrimSpace(text[at+1:])
}

const maxLabel = 100

// Label gives the agent the name that tables and records show. An empty label changes nothing.
func (a *Agent) Label(label string) error {
	if utf8.RuneCountInString(label) > maxLabel {
		return spec.Errorf("the name that begins %.20q is too long: the limit is %d characters", label, maxLabel)
	}
	a.Name = cmp.Or(Printable(label), a.Name)
	return nil
}

// Printable spells out, as in \x1b, each character that a terminal would obey, or that would reorder a line.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
