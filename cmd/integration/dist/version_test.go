package dist

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheVersionFollowsGit(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "source")
	must(0, os.MkdirAll(filepath.Join(dir, ".ci"), 0o755))
	must(0, os.WriteFile(filepath.Join(dir, ".ci/version"), must(os.ReadFile(root+"/.ci/version")), 0o644))
	environment := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + outer}
	const commit = "git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m step"
	for _, step := range []struct{ do, want string }{
		{"true", "0.0.0+unknown"},
		{"cd ..; git init -q; " + commit, "0.0.0+unknown"},
		{"git init -q; git add .; " + commit, "0.0.1-dev.1+gHEAD"},
		{"git tag v1.9.0", "1.9.0"},
		{commit + "; git tag v1.10.9; git tag v2-sketch", "1.10.9"},
		{"touch new.go", "1.10.10-dev.0+gHEAD.dirty"},
		{"git add .; " + commit, "1.10.10-dev.1+gHEAD"},
	} {
		run(t, dir, environment, "sh", "-ec", step.do)
		head := run(t, dir, environment, "sh", "-c", "git rev-parse --short=7 HEAD || true")
		if got, want := run(t, dir, environment, "sh", ".ci/version"), strings.Replace(step.want, "HEAD", head, 1); got != want {
			t.Errorf("after %s the version is %s, want %s", step.do, got, want)
		}
	}
}
