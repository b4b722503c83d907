package eval

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env/spec"
)

// MaxEntrants is the size of the largest tournament.
const MaxEntrants = 64

// Standings are the result of a tournament.
type Standings struct {
	// Anchor names the agent that is rated 0.
	Anchor string `json:"anchor"`
	// Ratings are in order of strength, the best first.
	Ratings []Rating `json:"ratings"`
	// SeatAdvantage is nil if no agent played both seats. The ratings then include it.
	SeatAdvantage *SeatAdvantage `json:"seat_advantage"`
	Matches       []Pairing      `json:"matches"`
	// Forfeits has an entry for each agent that forfeited a game, in the order of Ratings.
	Forfeits []Forfeit `json:"forfeits"`
}

// Forfeit counts the games that a program lost by failing. Reason is that of the first.
type Forfeit struct {
	Agent  string `json:"agent"`
	Games  int    `json:"games"`
	Reason string `json:"reason"`
}

// Rating is an agent's lead over the anchor, and its totals.
type Rating struct {
	Agent string `json:"agent"`
	Estimate
	// OverNext is its lead over the agent ranked below it, or nil for the last. Unlike the
	// rating's interval, this one is free of the doubt about the anchor.
	OverNext *Estimate `json:"over_next"`
	Games    int       `json:"games"`
	Wins     int       `json:"wins"`
	Draws    int       `json:"draws"`
	Losses   int       `json:"losses"`
	Score    float64   `json:"score"`
	// Forfeits are among the Losses.
	Forfeits int `json:"forfeits"`
}

// SeatAdvantage is what playing Seat is worth between equal agents. It may be negative.
type SeatAdvantage struct {
	Seat string `json:"seat"`
	Estimate
}

// Pairing is one match of a tournament, as the Agent in the first seat saw it.
type Pairing struct {
	Agent string `json:"agent"`
	Result
	// Samples are its first few games, and the first that each seat forfeited.
	Samples []Game `json:"-"`
}

// Tournament plays every two entrants against each other, in each seating that they can fill,
// and rates them against entrants[anchor]. A program that fails forfeits that game. It ignores
// options.Seats and options.Batch.
func Tournament(ctx context.Context, entrants []*policy.Agent, anchor int, options Options) (Standings, error) {
	if err := checkEntrants(entrants, anchor); err != nil {
		return Standings{}, err
	}
	options.Batch = nil
	var fixtures []*fixture
	for i, agent := range entrants {
		for j, opponent := range entrants {
			if i != j && slices.Contains(agent.Seats(), 0) && slices.Contains(opponent.Seats(), 1) {
				fixtures = append(fixtures, &fixture{Match: options.match(agent, opponent, 0), entrants: [2]int{i, j}, ended: map[int]*episode{}})
			}
		}
	}
	seats := entrants[0].Game.Seats
	if len(fixtures) == 0 {
		taken := entrants[0].Seats()[0]
		return Standings{}, spec.Errorf("every agent plays only %s: add one that plays %s", seats[taken], seats[taken.Other()])
	}
	if err := playRoundRobin(ctx, entrants, fixtures, options); err != nil {
		return Standings{}, err
	}
	standings := Standings{Anchor: entrants[anchor].Name, Forfeits: []Forfeit{}}
	var meetings []meeting
	for _, f := range fixtures {
		result := f.sum.result(f.Match)
		meetings = append(meetings, meeting{f.entrants, result.sample()})
		standings.Matches = append(standings.Matches, Pairing{Agent: f.Agent.Name, Result: result, Samples: f.samples})
	}
	model, err := fitElo(len(entrants), meetings)
	if err != nil {
		return Standings{}, err
	}
	if model.hasAdvantage {
		standings.SeatAdvantage = &SeatAdvantage{Seat: seats[0], Estimate: model.estimate(model.advantage())}
	}
	standings.Ratings = rank(entrants, anchor, model, standings.Matches)
	for i, rating := range standings.Ratings {
		if forfeit := forfeitsOf(rating.Agent, fixtures); forfeit.Games > 0 {
			standings.Forfeits, standings.Ratings[i].Forfeits = append(standings.Forfeits, forfeit), forfeit.Games
		}
	}
	return standings, nil
}

// quotedRequest is the part of a program's failure that a summary can do without.
var quotedRequest = regexp.MustCompile(`; the request was \{.*?\]\}`)

func forfeitsOf(agent string, fixtures []*fixture) Forfeit {
	forfeit := Forfeit{Agent: agent}
	for _, f := range fixtures {
		for seat, seated := range f.seated() {
			if seated.Name != agent {
				continue
			}
			forfeit.Games += f.forfeits[seat]
			if forfeit.Reason == "" || strings.HasPrefix(forfeit.Reason, notPlayed) {
				forfeit.Reason = cmp.Or(quotedRequest.ReplaceAllString(f.reasons[seat], ""), forfeit.Reason)
			}
		}
	}
	return forfeit
}

func checkEntrants(entrants []*policy.Agent, anchor int) error {
	switch {
	case len(entrants) < 2 || len(entrants) > MaxEntrants:
		return spec.Errorf("a tournament takes from 2 to %d agents, not %d", MaxEntrants, len(entrants))
	case anchor < 0 || anchor >= len(entrants):
		return spec.Errorf("the anchor is %d: must be from 0 to %d", anchor, len(entrants)-1)
	}
	entered := map[string]bool{}
	for _, agent := range entrants {
		if entered[agent.Name] {
			return spec.Errorf("%s is entered twice: enter it once, or give each a name of its own, as in NAME=AGENT", agent.Name)
		}
		entered[agent.Name] = true
	}
	return nil
}

func rank(entrants []*policy.Agent, anchor int, model *eloModel, matches []Pairing) []Rating {
	lead := func(a, b int) Estimate { return model.estimate(model.difference(a, b)) }
	order := make([]int, len(entrants))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lead(b, anchor).Elo, lead(a, anchor).Elo) })
	ratings := make([]Rating, len(order))
	for place, i := range order {
		ratings[place] = totals(entrants[i].Name, matches)
		ratings[place].Estimate = lead(i, anchor)
		if place+1 < len(order) {
			ratings[place].OverNext = new(lead(i, order[place+1]))
		}
	}
	return ratings
}

func totals(agent string, matches []Pairing) Rating {
	r := Rating{Agent: agent}
	for _, match := range matches {
		switch agent {
		case match.Agent:
			r.Wins, r.Draws, r.Losses = r.Wins+match.Wins, r.Draws+match.Draws, r.Losses+match.Losses
		case match.Opponent:
			r.Wins, r.Draws, r.Losses = r.Wins+match.Losses, r.Draws+match.Draws, r.Losses+match.Wins
		}
	}
	r.Games = r.Wins + r.Draws + r.Losses
	r.Score = (float64(r.Wins) + float64(r.Draws)/2) / float64(r.Games)
	return r
}
