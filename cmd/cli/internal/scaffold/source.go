package scaffold

import (
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/pounce/pounce/env/spec"
)

const pouncePath = "github.com/pounce/pounce"

// Source is where a module gets Pounce: a published version, or else a checkout.
type Source struct {
	Version  string `json:"version,omitempty"`
	Checkout string `json:"checkout,omitempty"`
}

// FindSource takes the checkout that is given, or else the build's own version if that is
// published, or else the checkout that holds the working directory.
func FindSource(checkout string, build *debug.BuildInfo) (Source, error) {
	dir, err := filepath.Abs(checkout)
	switch version := published(build); {
	case err != nil:
		return Source{}, err
	case checkout == "" && version != "":
		return Source{Version: version}, nil
	}
	for ; ; dir = filepath.Dir(dir) {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // A folder with none is no checkout.
		switch {
		case modfile.ModulePath(text) == pouncePath:
			return Source{Checkout: dir}, nil
		case checkout != "":
			return Source{}, spec.Errorf("%s is not a checkout of Pounce: give --pounce the folder that has its go.mod", checkout)
		case dir == filepath.Dir(dir):
			return Source{}, spec.Errorf("this build of Pounce has no published version, so the module needs its source: clone %s, and run this there or give --pounce CHECKOUT", pouncePath)
		}
	}
}

// published is the version of Pounce in a build, if Go downloaded it or it is that of a clean tag.
func published(build *debug.BuildInfo) string {
	if build == nil {
		return ""
	}
	for _, m := range append([]*debug.Module{&build.Main}, build.Deps...) {
		tagged := semver.IsValid(m.Version) && !module.IsPseudoVersion(m.Version) && !strings.Contains(m.Version, "+")
		if m.Path == pouncePath && m.Replace == nil && (m.Sum != "" || tagged) {
			return m.Version
		}
	}
	return ""
}

// requirements returns a go.mod and a go.sum. With a checkout they are complete, since they take its own.
func (s Source) requirements(path string) (goMod, goSum []byte, err error) {
	if s.Checkout == "" {
		return []byte("module " + path + "\n\nrequire " + pouncePath + " " + s.Version + "\n"), []byte{}, nil
	}
	if goMod, err = os.ReadFile(filepath.Join(s.Checkout, "go.mod")); err != nil {
		return nil, nil, err
	}
	file, err := modfile.Parse(filepath.Join(s.Checkout, "go.mod"), goMod, nil)
	if err != nil {
		return nil, nil, err
	}
	required := []*modfile.Require{{Mod: module.Version{Path: pouncePath, Version: "v0.0.0"}}}
	for _, its := range file.Require {
		required = append(required, &modfile.Require{Mod: its.Mod, Indirect: true})
	}
	own := new(modfile.File)
	if err := errors.Join(own.AddModuleStmt(path), own.AddGoStmt(file.Go.Version), own.AddReplace(pouncePath, "", s.Checkout, "")); err != nil {
		return nil, nil, err
	}
	own.SetRequireSeparateIndirect(required)
	own.Cleanup()
	goSum, err = os.ReadFile(filepath.Join(s.Checkout, "go.sum"))
	return modfile.Format(own.Syntax), goSum, err
}
