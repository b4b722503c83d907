package scaffold

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPounceComesFromAVersionOrACheckout(t *testing.T) {
	root := must(filepath.Abs("../../../.."))
	const pseudo = "v0.0.0-20260101000000-abcdefabcdef"
	built := func(version, sum string) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Path: pouncePath, Version: version, Sum: sum}}
	}
	for _, c := range []struct {
		checkout string
		build    *debug.BuildInfo
		want     Source
	}{
		{"", built("v1.2.0", ""), Source{Version: "v1.2.0"}},
		{"", built(pseudo, "h1:x"), Source{Version: pseudo}},
		{"", built(pseudo, ""), Source{Checkout: root}},
		{"", built("v1.2.0+dirty", ""), Source{Checkout: root}},
		{"../../../..", built("v1.2.0", "h1:x"), Source{Checkout: root}},
	} {
		if got, err := FindSource(c.checkout, c.build); got != c.want {
			t.Errorf("%+v: got %+v, %v", c.build.Main, got, err)
		}
	}
	t.Chdir(t.TempDir())
	for _, checkout := range []string{"", "."} {
		if _, err := FindSource(checkout, built("(devel)", "")); err == nil || !strings.Contains(err.Error(), "--pounce") {
			t.Errorf("%q: got %v", checkout, err)
		}
	}
}

func TestARefusalLeavesAllAsItWas(t *testing.T) {
	checkout := must(FindSource("", nil))
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	must(0, os.WriteFile(".gitignore", []byte("mine"), 0o600))
	for want, m := range map[string]Module{
		"cannot name":   {Name: "../My Game", Dir: "a", Pounce: checkout},
		"a device":      {Name: "con", Dir: "a", Pounce: checkout},
		"already holds": {Name: "go", Dir: ".", Pounce: checkout},
		"cannot hold":   {Name: "go", Dir: ".gitignore", Pounce: checkout},
		"install Go":    {Name: "go", Dir: "a/b", Pounce: Source{Version: "v1.0.0"}},
	} {
		if _, err := m.Write(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left := must(os.ReadDir(".")); len(left) != 1 || string(must(os.ReadFile(".gitignore"))) != "mine" {
			t.Errorf("%s: left %v", want, left)
		}
	}
}
