// Package proof writes and checks files that prove the result of a position.
//
// Checking needs only the rules of the game: no network, no search, and nothing of the solver
// that found the proof. A file is text, with a head that states the claim, the lines of the proof,
// and a checksum. docs/proofs.md describes it.
package proof

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const (
	signature, version = "pounce proof", "1"
	// These name the two kinds of proof: the game's own, and the general one.
	byLemmas, byStrategy = "lemmas", "strategy"
	endPrefix            = "end sha256 "
	maxLine              = 1 << 20
)

// Statement is what a proof claims: the result of the position that Turn reaches.
type Statement struct {
	Game *env.Game
	Turn env.Turn
	env.Claim
}

func (s Statement) isScored() bool {
	_, scored := s.Turn.State.(env.Scored)
	return scored
}

// IsAbout says whether the statement is of the position that a turn reaches, under the same rules.
func (s Statement) IsAbout(game *env.Game, turn env.Turn) bool {
	ours, keyed := s.Turn.State.(env.Keyed)
	theirs, _ := turn.State.(env.Keyed)
	if !keyed || game.Definition() != s.Game.Definition() || ours.Position() != theirs.Position() {
		return false
	}
	// Two specs may differ in their starts, or spell out a default, and still give the same rules.
	return slices.Equal(optionsAt(s.Game, ours), optionsAt(game, theirs))
}

// optionsAt lists the value of each option, with those of the start pinned to a position.
func optionsAt(game *env.Game, state env.State) (values []string) {
	_, text := spec.Split(game.SpecOf(state))
	// A game's own spec always parses.
	options, _ := spec.Parse(text, game.Definition().Options)
	for _, option := range game.Definition().Options {
		values = append(values, options.Text(option.Name))
	}
	return values
}

// Write writes a statement and its proof, whose lines body writes as [env.Prover.Prove] does.
func Write(out io.Writer, s Statement, body func(io.Writer) error) error {
	head := []string{signature + " " + version, "game: " + s.Game.SpecOf(s.Turn.Start)}
	if s.Turn.Position != "" {
		head[1] = "game: " + s.Game.Spec()
		head = append(head, "position: "+s.Turn.Position)
	}
	if len(s.Turn.Moves) > 0 {
		head = append(head, "moves: "+strings.Join(s.Game.MoveNames(s.Turn.Moves), " "))
	}
	head = append(head, "winner: "+s.Game.OutcomeName(s.Outcome))
	if s.isScored() {
		head = append(head, "margin: "+strconv.Itoa(s.Margin))
	}
	method := byStrategy
	if s.Game.Exact != nil {
		method = byLemmas
	}
	sum := sha256.New()
	summed := io.MultiWriter(out, sum)
	if _, err := fmt.Fprintf(summed, "%s\nby: %s\n", strings.Join(head, "\n"), method); err != nil {
		return err
	}
	if s.Turn.State.Outcome() == env.Ongoing {
		if err := body(summed); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "%s%x\n", endPrefix, sum.Sum(nil))
	return err
}

// Verified is a statement that has been checked, and the number of lines in its proof.
type Verified struct {
	Statement
	Lines int
}

// Verify reads a proof, and returns its statement if it holds.
func Verify(in io.Reader) (Verified, error) {
	r := newReader(in)
	statement, method, err := r.head()
	if err != nil {
		return Verified{}, cmp.Or(r.lines.Err(), err)
	}
	r.count = 0
	err = check(statement, method, r)
	// A cut or damaged file fails somewhere in its middle too, but this is the better account.
	if damage := r.finish(); damage != nil {
		return Verified{}, damage
	}
	if err != nil {
		return Verified{}, fmt.Errorf("it does not prove its claim: %w", err)
	}
	return Verified{statement, r.count}, nil
}

func check(s Statement, method string, r *reader) error {
	state := s.Turn.State
	if s.isScored() && s.Outcome != env.OutcomeOfLead(s.Margin) {
		return errors.New("its winner and its margin disagree")
	}
	switch {
	case state.Outcome() != env.Ongoing:
		if scored, ok := state.(env.Scored); state.Outcome() != s.Outcome || ok && scored.Lead() != s.Margin {
			return errors.New("the game is over, with another result")
		}
		return nil
	case method == byStrategy:
		return checkStrategy(s, r.body)
	case method == byLemmas && s.Game.Exact != nil:
		return s.Game.Exact.Check(state, s.Claim, r.body)
	default:
		return fmt.Errorf("%s has no proofs by %.20q", s.Game.Spec(), method)
	}
}
