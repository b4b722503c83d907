package configs_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
)

func TestListsOfBoardsAndOpponentsAreReadAsPeopleWriteThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.yaml")
	file := "game: circlecat\nselfplay:\n  seat: ' Cat'\n  boards: [circlecat:rows=7,cols=7, CircleCat]\n  opponents: [Self * 3, past*0.5, circle, pretrained:sims=8,temperature=1*2]\n"
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	byFlags := []string{
		"selfplay.seat=cat", "selfplay.boards=circlecat:cols=7,rows=7,circlecat", "selfplay.opponents=self*3,past*.5,circle,pretrained:sims=8,temperature=1*2",
	}
	want := []configs.Opponent{{Name: "self", Weight: 3}, {Name: "past", Weight: 0.5}, {Name: "circle", Weight: 1}, {Name: "pretrained:sims=8,temperature=1", Weight: 2}}
	for source, overrides := range map[string][]string{path: nil, "quickstart": byFlags} {
		config, err := configs.Load(source, overrides...)
		if err != nil {
			t.Fatal(err)
		}
		s := config.SelfPlay
		if s.Seat != "cat" || !slices.Equal(s.Boards, []string{"circlecat:rows=7,cols=7", "circlecat"}) || !reflect.DeepEqual(s.Lineup(), want) {
			t.Errorf("%s gave %+v and %v", source, s, s.Lineup())
		}
		text, _ := config.YAML()
		if again, err := configs.Parse(text); err != nil || !reflect.DeepEqual(again.SelfPlay, s) {
			t.Errorf("read back, it is %+v (%v)", again.SelfPlay, err)
		}
	}
}

func TestBadBoardsSeatsAndOpponentsAreNamed(t *testing.T) {
	for overrides, want := range map[string]string{
		"selfplay.seat=mouse":                           `selfplay.seat: unknown seat "mouse"`,
		"selfplay.seat=both":                            "leave it empty to train both",
		"selfplay.boards=7x7":                           "each entry is a whole spec",
		"selfplay.opponents=self*0":                     "the weight of self must be a number above 0",
		"selfplay.boards=dots":                          "dots is another game than circlecat",
		"algorithm=qlearning selfplay.boards=circlecat": "selfplay.boards has no effect on qlearning",
	} {
		if _, err := configs.Load("quickstart", strings.Fields(overrides)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", overrides, err, want)
		}
	}
}
