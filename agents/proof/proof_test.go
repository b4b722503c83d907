package proof_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/pounce/pounce/agents/proof"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// prove uses the general solver if general is set, as for a game with none of its own.
func prove(tb testing.TB, text string, general bool, position string, moves ...string) (string, env.Claim) {
	game := must(env.Make(text))
	if general {
		game.Exact = nil
	}
	turn := must(game.SetUp(1, position, moves...))
	prover := must(solver.NewProver(game, env.ProverSettings{Megabytes: 64, Proofs: true}))
	claim := must(prover.Solve(tb.Context(), turn.State, env.Question{})).Claim
	var file strings.Builder
	must(0, proof.Write(&file, proof.Statement{Game: game, Turn: turn, Claim: claim}, func(out io.Writer) error {
		return prover.Prove(tb.Context(), turn.State, claim, out)
	}))
	return file.String(), claim
}

// resealed gives an altered file a sound checksum, as a forger would.
func resealed(file string) string {
	body, _, _ := strings.Cut(file, "end sha256")
	return fmt.Sprintf("%send sha256 %x\n", body, sha256.Sum256([]byte(body)))
}

func wantRefusal(t *testing.T, file, want string) {
	t.Helper()
	if _, err := proof.Verify(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q, for\n%.300s", err, want, file)
	}
}

func TestEveryKindOfProofHoldsForItsOwnClaimAlone(t *testing.T) {
	for _, test := range []struct {
		game     string
		general  bool
		position string
		moves    []string
	}{
		{game: "circlecat:rows=7,cols=7,blocks=12"},
		{game: "circlecat:rows=7,cols=7,blocks=0", moves: []string{"a1"}},
		{game: "circlecat", position: "cat=b2 to_move=blocker blocked=b1+c1+a2+b3"},
		{game: "circlecat:rows=4,cols=5,blocks=9,eats=1"},
		{game: "catsmouse:size=4"},
		{game: "dots:rows=1,cols=2", general: true},
		{game: "dots:rows=1,cols=3", general: true, moves: []string{"a1-b1"}},
		{game: "dots:rows=2,cols=2"},
	} {
		file, claim := prove(t, test.game, test.general, test.position, test.moves...)
		verified, err := proof.Verify(strings.NewReader(file))
		if err != nil || verified.Claim != claim || verified.Lines == 0 {
			t.Fatalf("%s: got %+v and %v, want %+v", test.game, verified.Claim, err, claim)
		}
		winner := "winner: " + verified.Game.OutcomeName(claim.Outcome)
		for _, other := range []env.Outcome{env.Win(0), env.Win(1), env.Draw} {
			if other != claim.Outcome {
				wantRefusal(t, resealed(strings.Replace(file, winner, "winner: "+verified.Game.OutcomeName(other), 1)), "does not prove its claim")
			}
		}
		if margin := fmt.Sprint("margin: ", claim.Margin); claim.Margin != 0 {
			wantRefusal(t, resealed(strings.Replace(file, margin, fmt.Sprint("margin: ", 3*claim.Margin), 1)), "does not prove its claim")
		}
		lines := strings.SplitAfter(file, "\n")
		wantRefusal(t, resealed(strings.Join(lines[:len(lines)-3], "")+"end sha256"), "does not prove its claim")
	}
}

func TestDamageIsNamed(t *testing.T) {
	file, _ := prove(t, "circlecat:rows=5,cols=5,blocked=b2+d3+c4+c2+b4", false, "")
	for cut := 0; cut < len(file)-1; cut += 7 {
		wantRefusal(t, file[:cut], "")
	}
	wantRefusal(t, file[:len(file)-80], "cut short")
	wantRefusal(t, strings.Replace(file, "blocked=", "blocked=e5+", 1), "checksum")
	wantRefusal(t, resealed(strings.Replace(file, "b2+", "", 1)), "does not prove its claim")
	wantRefusal(t, strings.Replace(file, "proof 1", "proof 2", 1), "upgrade Pounce")
	wantRefusal(t, file+file, "text follows")
	wantRefusal(t, "game: dots\n", "not a proof")
	wantRefusal(t, "pounce proof 1\ngame: circlecat\nwinner: cat\nby: lemmas\n", "no fixed start")
}

func TestAProofSurvivesAnEditor(t *testing.T) {
	file, _ := prove(t, "catsmouse:size=4", false, "")
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(file)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	for _, saved := range []string{"\ufeff" + strings.ReplaceAll(file, "\n", " \r\n\r\n"), strings.ReplaceAll(strings.TrimSpace(file), "\n", "\r"), wide} {
		if _, err := proof.Verify(strings.NewReader(saved)); err != nil {
			t.Errorf("%.30q: %v", saved, err)
		}
	}
}

func TestTheFixtureOfFormat1Holds(t *testing.T) {
	for _, name := range []string{"circlecat", "catsmouse", "dots", "dots-strategy"} {
		if _, err := proof.Verify(bytes.NewReader(must(os.ReadFile("testdata/format1/" + name + ".proof")))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzProof(f *testing.F) {
	for _, text := range []string{"circlecat:rows=5,cols=5,blocks=9", "catsmouse:size=4", "dots:rows=1,cols=2"} {
		file, _ := prove(f, text, false, "")
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		verified, err := proof.Verify(strings.NewReader(resealed(file)))
		if err != nil || verified.Turn.State.Outcome() != env.Ongoing {
			return
		}
		prover := must(solver.NewProver(verified.Game, env.ProverSettings{Megabytes: 64}))
		if answer, err := prover.Solve(t.Context(), verified.Turn.State, env.Question{Positions: 100_000}); err == nil && answer.Claim != verified.Claim {
			t.Errorf("a proof of %+v passed, where the truth is %+v", verified.Claim, answer.Claim)
		}
	})
}
