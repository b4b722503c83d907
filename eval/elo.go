package eval

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/pounce/pounce/eval/internal/arena"
)

// eloPerLogit makes a lead of 400 points mean odds of ten to one.
const eloPerLogit = 400 / math.Ln10

// Estimate is a difference in Elo points. Low and High bound it at 95%. They come from the inverse Hessian
// of the fit, less the variance that draws remove, and treat matches as independent although they share starts.
type Estimate struct {
	Elo  float64 `json:"elo"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// meeting is what a match tells about two agents. The sample is that of the one in seat 0.
type meeting struct {
	agents [2]int
	arena.Sample
}

// eloModel is a Bradley-Terry model: the log-odds of seat 0's score are its agent's rating, less
// the other's, plus the seat's advantage. Agent 0 is rated 0, so agent i has parameter i-1.
type eloModel struct {
	agents int
	// hasAdvantage adds a last parameter. Unless some agent has played both seats, the games
	// cannot tell a strong seat from strong agents in it.
	hasAdvantage bool
	parameters   *mat.VecDense
	covariance   mat.Dense
}

var errNoFit = errors.New("the ratings do not settle on these results: play more games")

// fitElo maximises the likelihood under Jeffreys' prior (Firth's method), which keeps a clean
// sweep finite. The prior amounts to one drawn game for each parameter, shared among the
// meetings by their leverage. The meetings must link all the agents.
func fitElo(agents int, meetings []meeting) (*eloModel, error) {
	const mostSteps, longestStep, settled = 10_000, 1.0, 1e-7
	m := &eloModel{agents: agents, hasAdvantage: anyInBothSeats(meetings)}
	m.parameters = m.zero()
	rows := make([]*mat.VecDense, len(meetings))
	for i, meeting := range meetings {
		rows[i] = m.difference(meeting.agents[0], meeting.agents[1])
		if m.hasAdvantage {
			rows[i].AddVec(rows[i], m.advantage())
		}
	}
	expected, information := make([]float64, len(rows)), make([]float64, len(rows))
	for range mostSteps {
		for i, meeting := range meetings {
			expected[i] = 1 / (1 + math.Exp(-mat.Dot(rows[i], m.parameters)))
			information[i] = meeting.Size * expected[i] * (1 - expected[i])
		}
		withoutPrior, err := invert(outerSum(rows, information))
		if err != nil {
			return nil, err
		}
		gradient := m.zero()
		for i, meeting := range meetings {
			priorGames := information[i] * mat.Inner(rows[i], withoutPrior, rows[i])
			gradient.AddScaledVec(gradient, meeting.Size*(meeting.Score-expected[i])+priorGames*(0.5-expected[i]), rows[i])
			information[i] *= 1 + priorGames/meeting.Size
		}
		inverseHessian, err := invert(outerSum(rows, information))
		if err != nil {
			return nil, err
		}
		step := m.zero()
		step.MulVec(inverseHessian, gradient)
		length := step.Norm(math.Inf(1))
		if length < settled {
			for i, meeting := range meetings {
				information[i] *= meeting.varianceLeftByDraws()
			}
			m.covariance.Product(inverseHessian, outerSum(rows, information), inverseHessian)
			return m, nil
		}
		m.parameters.AddScaledVec(m.parameters, min(1, longestStep/length), step)
	}
	return nil, errNoFit
}

// varianceLeftByDraws compares the sample's variance with that of wins and losses alone. It is
// padded as in [arena.Sample.Interval], so that nothing but draws still leaves some.
func (s meeting) varianceLeftByDraws() float64 {
	const padding = arena.Z95 * arena.Z95 / 4
	return (s.Size*s.Variance() + padding) / (s.Size*s.Score*(1-s.Score) + padding)
}

func anyInBothSeats(meetings []meeting) bool {
	inFirstSeat := map[int]bool{}
	for _, meeting := range meetings {
		inFirstSeat[meeting.agents[0]] = true
	}
	for _, meeting := range meetings {
		if inFirstSeat[meeting.agents[1]] {
			return true
		}
	}
	return false
}

func outerSum(rows []*mat.VecDense, weights []float64) *mat.SymDense {
	sum := mat.NewSymDense(rows[0].Len(), nil)
	for i, row := range rows {
		sum.SymRankOne(sum, weights[i], row)
	}
	return sum
}

func invert(matrix *mat.SymDense) (*mat.SymDense, error) {
	var factors mat.Cholesky
	var inverse mat.SymDense
	if !factors.Factorize(matrix) || factors.InverseTo(&inverse) != nil {
		return nil, errNoFit
	}
	return &inverse, nil
}

func (m *eloModel) zero() *mat.VecDense {
	if m.hasAdvantage {
		return mat.NewVecDense(m.agents, nil)
	}
	return mat.NewVecDense(m.agents-1, nil)
}

// difference weighs the parameters to give agent a's rating less agent b's.
func (m *eloModel) difference(a, b int) *mat.VecDense {
	weights := m.zero()
	if a > 0 {
		weights.SetVec(a-1, 1)
	}
	if b > 0 {
		weights.SetVec(b-1, weights.AtVec(b-1)-1)
	}
	return weights
}

// advantage weighs the parameters to give seat 0's advantage.
func (m *eloModel) advantage() *mat.VecDense {
	weights := m.zero()
	weights.SetVec(m.agents-1, 1)
	return weights
}

func (m *eloModel) estimate(weights *mat.VecDense) Estimate {
	elo := eloPerLogit * mat.Dot(weights, m.parameters)
	radius := eloPerLogit * arena.Z95 * math.Sqrt(mat.Inner(weights, &m.covariance, weights))
	return Estimate{Elo: elo, Low: elo - radius, High: elo + radius}
}
