package eval

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// A tournament's directory holds its settings, and a line for each game that has ended. A line has
// a digest of each of its players as they then were, and counts only while both are entered and
// unchanged. So nothing is ever rewritten: a late entrant has no lines, and a changed one none that count.

// The files of a tournament's directory. The last two are made from the first two.
const (
	SettingsFile  = "tournament.json"
	GamesFile     = "games.jsonl"
	PageFile      = "index.html"
	StandingsFile = "standings.csv"
)

// TournamentFiles lists them all.
var TournamentFiles = []string{SettingsFile, GamesFile, PageFile, StandingsFile}

const journalFormat = 1

// Journal is the directory of a tournament. Release it when the tournament is over.
type Journal struct {
	*store.Claim
	note func(string)
	// digests are by entrant.
	digests []string
	// code has the programs and scripts of the entrants, as they were found.
	code []codeFile
}

type codeFile struct {
	agent, path string
	found       fs.FileInfo
}

// journalHeader is the content of SettingsFile.
type journalHeader struct {
	Format   int               `json:"format"`
	Settings map[string]string `json:"settings"`
	// Inputs has, for each program's command, the words that named files when it first entered. A
	// file that appears later is one that the program writes, and is no part of it.
	Inputs map[string][]int `json:"inputs"`
}

type journalLine struct {
	Game
	Digests [2]string `json:"digests"`
}

// OpenJournal claims a directory for a tournament, new or going on. Note is told what is found there.
func OpenJournal(dir store.Dir, note func(string)) (*Journal, error) {
	if !dir.Holds(SettingsFile) && (dir.IsRun() || dir.IsStudy() || dir.IsExperiment() || slices.ContainsFunc(TournamentFiles, dir.Holds)) {
		return nil, spec.Errorf("%s holds other work, and no tournament: %w", dir, store.ErrOccupied)
	}
	claim, err := dir.Lock()
	if err != nil {
		return nil, err
	}
	// A kill may have left a draft, whose name ends in ten digits.
	for _, name := range TournamentFiles {
		drafts, _ := fs.Glob(os.DirFS(string(dir)), name+strings.Repeat("[0-9]", 10))
		_ = claim.Remove(drafts...)
	}
	return &Journal{Claim: claim, note: note}, nil
}

// checkUnchanged refuses a table in which a program may have played as two versions of itself.
func (j *Journal) checkUnchanged() error {
	for _, file := range j.code {
		if now, err := os.Stat(file.path); err == nil && (now.Size() != file.found.Size() || !now.ModTime().Equal(file.found.ModTime())) {
			return fmt.Errorf("%s changed during play, in %s: give the same command to play its games again", file.agent, policy.Printable(file.path))
		}
	}
	return nil
}

// resume holds the tournament to the settings that it began with, and enters the games that still count.
func (j *Journal) resume(ctx context.Context, entrants []*policy.Agent, fixtures []*fixture, options Options, enter func(*fixture, int, *episode)) error {
	header, err := j.header(settingsOf(entrants, options))
	if err != nil {
		return err
	}
	j.digests = make([]string, len(entrants))
	for i, agent := range entrants {
		if j.digests[i], err = j.digest(header, agent); err != nil {
			return err
		}
	}
	text, _ := json.MarshalIndent(header, "", "  ") // Strings and numbers always encode.
	if err := j.Write(SettingsFile, bytes.NewReader(append(text, '\n'))); err != nil {
		return err
	}
	byDigests := map[[2]string]*fixture{}
	for _, f := range fixtures {
		byDigests[j.digestsOf(f)] = f
	}
	kept, latest := 0, map[string]string{}
	err = j.read(func(line journalLine) error {
		latest[line.Agents[line.Seat]], latest[line.Opponent()] = line.Digests[0], line.Digests[1]
		f, index := byDigests[line.Digests], line.Number-1
		if f == nil || index >= 0 && index < f.settled || f.ended[index] != nil {
			return ctx.Err()
		}
		game, err := f.restore(line.Game)
		if err == nil {
			kept++
			enter(f, index, game)
		}
		return cmp.Or(ctx.Err(), err)
	})
	if err != nil || len(latest) == 0 {
		return err
	}
	for i, agent := range entrants {
		if was, met := latest[agent.Name]; met && was != j.digests[i] {
			j.note(agent.Name + " has changed, so its games are played again")
		}
	}
	j.note(fmt.Sprintf("%s already has %d of the %d games", j.Dir, kept, len(fixtures)*options.Games))
	return nil
}

func settingsOf(entrants []*policy.Agent, options Options) map[string]string {
	settings := map[string]string{
		"game": entrants[0].Game.Spec(), "games": strconv.Itoa(options.Games), "seed": strconv.FormatUint(options.Seed, 10),
		"openings": strconv.Itoa(options.Openings),
	}
	if options.Fair {
		settings["openings"] = "fair"
	}
	if at := slices.IndexFunc(entrants, func(agent *policy.Agent) bool { return agent.Command != nil }); at >= 0 {
		settings["move-limit"], settings["start-limit"] = entrants[at].MoveLimit.String(), entrants[at].StartLimit.String()
	}
	return settings
}

// header reads the stored one. Its settings may change only until a game has been kept.
func (j *Journal) header(settings map[string]string) (journalHeader, error) {
	header := journalHeader{Format: journalFormat, Settings: map[string]string{}, Inputs: map[string][]int{}}
	if j.Holds(GamesFile) {
		text, err := spec.ReadText(j.Path(SettingsFile))
		if err == nil {
			err = json.Unmarshal(text, &header)
		}
		switch {
		case header.Format > journalFormat:
			return header, spec.Errorf("%s has format %d, and this pounce reads up to %d: upgrade it", j.Dir, header.Format, journalFormat)
		case err != nil || header.Settings["game"] == "" || header.Inputs == nil:
			return header, spec.Errorf("%s is damaged: put it back, or %w", j.Path(SettingsFile), store.ErrOccupied)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if was, ok := header.Settings[key]; ok && was != settings[key] {
			return header, spec.Errorf("%s was played with %s %s, not %s: keep to that, or %w", j.Dir, key, policy.Printable(was), settings[key], store.ErrOccupied)
		}
		header.Settings[key] = settings[key]
	}
	return header, nil
}

// digest covers an agent's name, and its weights and options, or its spec and the files that its command names.
func (j *Journal) digest(h journalHeader, agent *policy.Agent) (string, error) {
	sum, source := sha256.New(), agent.Source
	if agent.Checkpoint != nil {
		source = agent.Checkpoint.Digest() + agent.Options.String()
	}
	fmt.Fprintf(sum, "%q %q", agent.Name, source)
	inputs, known := h.Inputs[source]
	// A script that was missing may yet be handed in, so it always counts.
	script := slices.IndexFunc(agent.Command[min(1, len(agent.Command)):], func(word string) bool { return !strings.HasPrefix(word, "-") }) + 1
	for i, path := range agent.Command {
		if !filepath.IsAbs(path) {
			path = filepath.Join(agent.Folder, path)
		}
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || known && i != script && !slices.Contains(inputs, i) {
			continue
		}
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrPermission) {
			continue // The program cannot read it either, and will say so.
		} else if err != nil {
			return "", err
		}
		_, err = io.Copy(sum, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", err
		}
		if !known {
			inputs = append(inputs, i)
		}
		if i <= script && slices.Contains(inputs, i) {
			j.code = append(j.code, codeFile{agent.Name, path, info})
		}
	}
	if agent.Command != nil {
		h.Inputs[source] = append([]int{}, inputs...)
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil)), nil
}

func (j *Journal) digestsOf(f *fixture) [2]string {
	return [2]string{j.digests[f.entrants[0]], j.digests[f.entrants[1]]}
}

// read visits each line, and cuts off a last one that a kill left unfinished.
func (j *Journal) read(visit func(journalLine) error) error {
	path := j.Path(GamesFile)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	lines, whole := bufio.NewReader(file), int64(0)
	for number := 1; ; number++ {
		text, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return os.Truncate(path, whole)
		} else if err != nil {
			return err
		}
		whole += int64(len(text))
		if text = bytes.TrimSpace(spec.TextOf(text)); len(text) == 0 {
			continue
		}
		var line journalLine
		if err = json.Unmarshal(text, &line); err == nil {
			err = visit(line)
		}
		if err != nil {
			return fmt.Errorf("%s, line %d: %w: delete that line to play its game again", path, number, err)
		}
	}
}

func (j *Journal) keep(f *fixture, index int, game *episode) error {
	line, _ := json.Marshal(journalLine{f.describe(index+1, game), j.digestsOf(f)}) // Strings and numbers always encode.
	return j.Append(GamesFile, append(line, '\n'))
}

// restore undoes describe.
func (m Match) restore(kept Game) (*episode, error) {
	if kept.Number < 1 || kept.Number > m.Games {
		return nil, fmt.Errorf("a match has no game %d", kept.Number)
	}
	game := m.begin(kept.Number - 1)
	turn, err := m.Agent.Game.Replay(game.start, kept.Moves...)
	if err != nil {
		return nil, err
	}
	game.state, game.moves, game.opening, game.forfeit = turn.State, turn.Moves, kept.Opening, policy.Printable(kept.Forfeit)
	game.takeFingerprint()
	game.winner = env.Seat(max(0, slices.Index(m.Agent.Game.Seats[:], kept.Winner)))
	if game.forfeit == "" && !game.over() || m.Agent.Game.OutcomeName(game.outcome()) != kept.Winner {
		return nil, errors.New("its moves do not lead to its winner")
	}
	return game, nil
}
