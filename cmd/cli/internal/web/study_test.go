package web

import (
	"path/filepath"
	"strings"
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
	if got := ask[runsReply](s, "runs", `{}`); got.Runs[0].Game != "dots" || !strings.Contains(got.View, "Study study") {
		t.Errorf("got %+v", got)
	}
}
