package eval

import "github.com/pounce/pounce/eval/internal/arena"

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
