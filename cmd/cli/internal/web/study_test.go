package web

import (
	"path/filepath"
	"testing"
	"time"
)

func TestAStudyOffersItsBest(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "study")
	write(t, filepath.Join(dir, "study.json"), `{"format_version": 1, "settings": {"game": "dots"}, "leaders": 1, "repeats": 1}`)
	saveCheckpoint(t, dir, "dots")
	s := serve(t, time.Minute, dir)
	if opponent := ask[startReply](s, "start", `{"game": "dots"}`).Opponent; opponent.Name != "study/best" {
		t.Errorf("the opponent is %s", opponent.Name)
	}
	if runs := ask[curvesReply](s, "runs", `{}`).Runs; runs[0].Game != "dots" || runs[0].Problem != "" {
		t.Errorf("got %+v", runs)
	}
}
