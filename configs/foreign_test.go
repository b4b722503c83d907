package configs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
)

func TestARunOfAnotherProgramsLearnerCanBeReadButNotTrained(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte("game: dots\nalgorithm: reinforce\nseed: 4\nreinforce:\n  rate: 0.1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if settings, err := configs.ReadSettings(path); err != nil || settings["seed"] != "4" {
		t.Errorf("read %v (%v)", settings, err)
	}
	if _, err := configs.Load(path); err == nil || !strings.Contains(err.Error(), `unknown algorithm "reinforce"`) {
		t.Errorf("the error is %v", err)
	}
}
