package web

import (
	"fmt"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/pounce/pounce/env"
)

func find(offers []offer, name string) offer {
	return offers[slices.IndexFunc(offers, func(o offer) bool { return o.Name == name })]
}

func TestStartSaysWhoCanPlay(t *testing.T) {
	s := serve(t, time.Minute)
	usual := ask[startReply](s, "start", `{"game": " CircleCat ", "seed": 7}`)
	game := must(env.Make("circlecat"))
	if usual.Game != "circlecat" || !usual.Random || usual.Fixed != game.SpecOf(game.Start(env.Rand(7))) {
		t.Errorf("the start is %+v", usual)
	}
	if usual.Opponent.Name != "pretrained" || *usual.Opponent.Effort == 0 || !find(usual.Agents, "pretrained").Network {
		t.Errorf("the opponent is %+v, want the pretrained network with search", usual.Opponent)
	}
	if greedy := find(usual.Agents, "greedy"); !slices.Equal(greedy.Seats, []env.Seat{1}) {
		t.Errorf("greedy plays the seats %v", greedy.Seats)
	}
	small := ask[startReply](s, "start", `{"game": "circlecat:rows=5,cols=5"}`)
	if small.Opponent.Name == "pretrained" || find(small.Agents, "pretrained").Unfit != "" {
		t.Errorf("on another size pretrained should be offered, but not be the opponent: %+v", small)
	}
	large := ask[startReply](s, "start", `{"game": "dara"}`)
	if find(usual.Agents, "perfect").Unfit != "" || find(large.Agents, "perfect").Unfit == "" || find(large.Agents, "expert").Unfit != "" {
		t.Error("perfect should play only the boards that can be solved, and expert any")
	}
}

func TestPositionGoesBackAndForth(t *testing.T) {
	s := serve(t, time.Minute)
	const game = `{"game": "dots:rows=1,cols=1", "moves": ["B1 - a1", "a2-b2", "a1-a2", "b1-b2"], "back": %d}`
	end := ask[positionReply](s, "position", fmt.Sprintf(game, 0))
	if end.Winner != "second" || len(end.Legal) != 0 || end.History[0] != (playedMove{Move: "a1-b1"}) || end.History[3].Seat != 1 {
		t.Errorf("the end is %+v", end)
	}
	before := ask[positionReply](s, "position", fmt.Sprintf(game, 1))
	if before.Winner != "" || before.ToMove != 1 || !reflect.DeepEqual(before.Legal, []legalMove{{Move: "b1-b2", Spots: []string{"b1-b2"}}}) {
		t.Errorf("a move earlier is %+v", before)
	}
	s.wantRefusal("position", fmt.Sprintf(game, 5), http.StatusBadRequest, "from 0 to 4")
}

func TestAdviceIsTheNetworksOwn(t *testing.T) {
	s := serve(t, time.Minute)
	reply := ask[positionReply](s, "position", `{"game": "dots", "moves": ["a1-b1"], "advisor": "pretrained"}`)
	var sum float64
	top := reply.Legal[0]
	for _, legal := range reply.Legal {
		if sum += float64(legal.Probability); legal.Probability > top.Probability {
			top = legal
		}
	}
	if math.Abs(sum-1) > 1e-4 || *reply.Chance < 0 || *reply.Chance > 1 {
		t.Errorf("the probabilities sum to %g and the chance is %g", sum, *reply.Chance)
	}
	if got := ask[moveReply](s, "move", `{"game": "dots", "moves": ["a1-b1"], "agent": {"name": "pretrained"}}`); got.Move != top.Move {
		t.Errorf("it plays %s but rates %s highest", got.Move, top.Move)
	}
	s.wantRefusal("position", `{"game": "dots", "advisor": "random"}`, http.StatusBadRequest, "no move probabilities")
}

func TestAgentMoves(t *testing.T) {
	s := serve(t, time.Minute)
	const oneWayOut = `{"game": "circlecat:rows=3,cols=3,blocked=b1+c1+a2+c2+b3", "agent": %s}`
	for _, agent := range []string{`{"name": "guard"}`, `{"name": "expert"}`, `{"name": "perfect", "effort": 1}`, `{"name": "alphabeta", "effort": 2}`} {
		if got := ask[moveReply](s, "move", fmt.Sprintf(oneWayOut, agent)); got.Move != "c3" {
			t.Errorf("%s blocks %s, want c3", agent, got.Move)
		}
	}
	s.wantRefusal("move", fmt.Sprintf(oneWayOut, `{"name": "greedy"}`), http.StatusBadRequest, "plays only cat")
	s.wantRefusal("move", `{"game": "call", "moves": ["snap"], "agent": {"name": "random"}}`, http.StatusBadRequest, "the game is over")

	inRound := func(round int) moveReply {
		return ask[moveReply](s, "move", fmt.Sprintf(`{"game": "circlecat", "round": %d, "agent": {"name": "random"}}`, round))
	}
	if first, other, again := inRound(0), inRound(1), inRound(0); first != again || first == other {
		t.Errorf("rounds 0, 1 and 0 give %v, %v and %v", first, other, again)
	}
}

const (
	jsonRecord = `{"number":1,"start":"dots:rows=1,cols=1","agents":{"first":"<i>mine</i>","second":"random"},"seat":"first",` +
		`"moves":["a1-b1","a2-b2","a1-a2","b1-b2"],"opening":1,"winner":"second"}` + "\n"
	csvRecord = "number,start,agent,seat,opponent,winner,opening,moves\n" +
		`1,"dots:rows=1,cols=1",<i>mine</i>,first,random,second,1,a1-b1 a2-b2 a1-a2 b1-b2` + "\n"
)

func TestRecordsAsPeopleSaveThem(t *testing.T) {
	s := serve(t, time.Minute)
	want := []recordedGame{{"dots:rows=1,cols=1", "<i>mine</i>", "first", "random", "second", 1, []string{"a1-b1", "a2-b2", "a1-a2", "b1-b2"}}}
	texts := []string{"Moves;Start;Agent;Seat;Opponent;Winner;Opening\na1-b1 a2-b2 a1-a2 b1-b2;dots:rows=1,cols=1;<i>mine</i>;first;random;second;1\n;;;;;;"}
	for _, clean := range []string{jsonRecord, csvRecord} {
		texts = append(texts, clean, "\ufeff"+strings.ReplaceAll(clean+"\n", "\n", "\r\n"),
			must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)))
	}
	for _, text := range texts {
		if got := ask[[]recordedGame](s, "record", text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
	for text, want := range map[string]string{
		"":                          "no columns named start and moves",
		"start,moves\n":             "it has no games",
		jsonRecord + `{"start": "d`: "line 2",
		`{"games": 500}`:            "line 1 has no start",
		csvRecord + "2,dots":        "line 3",
		"start,moves\n" + strings.Repeat("dots,\n", maxRecordGames+1): "limit of 50000 games",
	} {
		s.wantRefusal("record", text, http.StatusBadRequest, want)
	}
	s.wantRefusal("record", strings.Repeat(" ", maxRecordSize+1), http.StatusRequestEntityTooLarge, "limit")
}
