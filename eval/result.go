package eval

import (
	"math"

	"github.com/pounce/pounce/eval/internal/arena"
)

// Result is how an agent fared against one opponent in one seat.
type Result struct {
	Opponent string `json:"opponent"`
	// Seat is the agent's.
	Seat   string `json:"seat"`
	Games  int    `json:"games"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
	// Score is the points a game, a draw being half a point. Low and High bound it at 95%.
	Score float64 `json:"score"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// DistinctGames is the interval's sample size, so that repeating a game does not narrow it.
	DistinctGames int `json:"distinct_games"`
	// MeanLength is the moves a game, openings included.
	MeanLength float64 `json:"mean_length"`
}

// Repetitive says that most games repeated an earlier one.
func (r Result) Repetitive() bool { return 2*r.DistinctGames < r.Games }

func (r Result) sample() arena.Sample {
	games := float64(r.Games)
	return arena.Sample{
		Size: float64(r.DistinctGames), Score: (float64(r.Wins) + float64(r.Draws)/2) / games, Drawn: float64(r.Draws) / games,
	}
}

// scored fills in what follows from the counts.
func (r Result) scored() Result {
	s := r.sample()
	r.Score = s.Score
	r.Low, r.High = s.Interval()
	return r
}

// BothSeats is the Seat of a result over pairs of games, in which the agent had each seat once.
const BothSeats = "both"

// Paired has a result for each opponent that was met in both seats. Whatever favours one seat, in
// the game or in an opening, cancels there.
func Paired(results []Result) []Result {
	paired := []Result{}
	for i, a := range results {
		for _, b := range results[i+1:] {
			if a.Opponent == b.Opponent && a.Seat != b.Seat {
				pair := a.plus(b)
				// The doubts of the two seats add as independent errors do (Zou and Donner, 2008).
				pair.Seat, pair.Low, pair.High = BothSeats, pair.Score-math.Hypot(a.Score-a.Low, b.Score-b.Low)/2, pair.Score+math.Hypot(a.High-a.Score, b.High-b.Score)/2
				paired = append(paired, pair)
			}
		}
	}
	return paired
}

// plus is the result of both matches as one.
func (r Result) plus(other Result) Result {
	other.MeanLength = (r.MeanLength*float64(r.Games) + other.MeanLength*float64(other.Games)) / float64(r.Games+other.Games)
	other.Games, other.DistinctGames = other.Games+r.Games, other.DistinctGames+r.DistinctGames
	other.Wins, other.Draws, other.Losses = other.Wins+r.Wins, other.Draws+r.Draws, other.Losses+r.Losses
	return other.scored()
}
