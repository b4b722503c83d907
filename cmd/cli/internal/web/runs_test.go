package web

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func (s site) wantInView(wants ...string) []runEntry {
	s.t.Helper()
	reply := ask[runsReply](s, "runs", "{}")
	for _, want := range wants {
		if !strings.Contains(reply.View, want) {
			s.t.Errorf("the view lacks %q:\n%.2000s", want, reply.View)
		}
	}
	return reply.Runs
}

func TestRunsAreFollowed(t *testing.T) {
	dir := newRun(t, "mine")
	s := serve(t, time.Minute, dir)
	const move = `{"game": "dots", "agent": {"name": "mine/best", "effort": 4}}`
	if run := s.wantInView("not scored yet")[0]; run.Name != "mine" || len(run.Checkpoints) != 0 {
		t.Errorf("a run that has only begun is %+v", run)
	}
	s.wantRefusal("move", move, http.StatusBadRequest, "not on offer")

	saveCheckpoint(t, dir, "dots")
	if run := s.wantInView("<dd>75.0%", "first against random")[0]; !slices.Equal(run.Checkpoints, []string{"mine/best", "mine/000001"}) {
		t.Errorf("after a checkpoint the run is %+v", run)
	}
	if start := ask[startReply](s, "start", `{"game": "dots"}`); start.Opponent.Name != "mine/best" || !find(start.Agents, "mine/000001").Network {
		t.Errorf("the start is %+v", start)
	}
	ask[moveReply](s, "move", move)

	saveCheckpoint(t, dir, "catsmouse")
	s.wantRefusal("move", move, http.StatusBadRequest, "cannot play dots")

	must(0, os.Remove(filepath.Join(dir, "config.yaml")))
	s.wantInView("There is no run in")
	write(t, filepath.Join(dir, "config.yaml"), "game: [")
	s.wantInView("cannot be read", "config.yaml")
}

func TestOnlyRunsOfOneGameAreCompared(t *testing.T) {
	dirs := []string{newRun(t, "one"), newRun(t, "two"), newRun(t, "large")}
	write(t, filepath.Join(dirs[2], "config.yaml"), "game: dots:rows=5,cols=5\n")
	for _, dir := range dirs {
		saveCheckpoint(t, dir, "dots")
	}
	sections := strings.Split(ask[runsReply](serve(t, time.Minute, dirs...), "runs", "{}").View, "<section")
	if len(sections) != 3 || !strings.Contains(sections[1], ">two</text>") || strings.Contains(sections[1], "large") {
		t.Errorf("got %q", sections)
	}
}

func TestARunKeepsItsScoreBesideAnother(t *testing.T) {
	one, two := newRun(t, "one"), newRun(t, "two")
	saveCheckpoint(t, two, "dots")
	write(t, filepath.Join(one, "metrics.jsonl"), `{"games": 9, "checkpoint": 7, "scores": [`+
		`{"opponent": "random", "seat": "first", "score": 0.9}, {"opponent": "perfect", "seat": "first", "score": 0.1}]}`+"\n")
	const own = "checkpoint 7</dt><dd>50.0%"
	serve(t, time.Minute, one).wantInView(own)
	serve(t, time.Minute, one, two).wantInView(own, "in common</dt><dd>90.0%")
}

func TestDirectoriesAndSeedsAppear(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "later")
	s := serve(t, time.Minute, dir)
	s.wantInView("not begun")
	for _, seed := range []string{"seed-1", "seed-2"} {
		write(t, filepath.Join(dir, seed, "config.yaml"), "game: dots\n")
		saveCheckpoint(t, filepath.Join(dir, seed), "dots")
		s.wantInView(`data-run="later/` + seed)
		ask[moveReply](s, "move", `{"game": "dots", "agent": {"name": "later/`+seed+`/best"}}`)
	}
	write(t, filepath.Join(dir, "seed-3", "config.yaml"), "game: dots\n")
	s.wantInView("mean of 2 of 3 seeds")
}

func TestOneDamagedCheckpointLeavesTheRest(t *testing.T) {
	for damaged, whole := range map[string]string{"best": "mine/000001", "checkpoints/000001": "mine/best"} {
		dir := newRun(t, "mine")
		saveCheckpoint(t, dir, "dots")
		write(t, filepath.Join(dir, damaged+".safetensors"), "cut short")
		s := serve(t, time.Minute, dir)
		start := ask[startReply](s, "start", `{"game": "dots"}`)
		if start.Opponent.Name != whole || find(start.Agents, "mine/best").Damaged != (damaged == "best") {
			t.Errorf("with %s damaged the start is %+v", damaged, start)
		}
		ask[moveReply](s, "move", `{"game": "dots", "agent": {"name": "`+whole+`"}}`)
	}
}
