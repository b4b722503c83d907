package selfplay

import (
	"slices"
	"time"

	"github.com/pounce/pounce/models"
)

// A game costs one learner fifty times what it costs another, and seconds do not repeat from run to
// run. So effort is counted as work: what was computed, priced in the seconds that it takes on one
// core at 2 GHz. The prices were fitted to runs of nine games, and leave out what a game's own
// rules, a solver and an opponent take beyond the usual.
const (
	perPosition = 200e-9
	// A position that comes with a policy also pays for its node in a search.
	perNode        = 6e-6
	perInput       = 1.5e-9
	perMultiplyAdd = 0.05e-9
	// int8Saving lies between those of AVX2 and VNNI.
	int8Saving = 0.03e-9
	// A pattern network pays for each row that it finds, and for each weight of it.
	perRow, perRowWeight = 6e-9, 0.15e-9
)

// PassWork is the work of evaluating one position. For a pattern network, that is one a move away from the last.
func PassWork(network *models.Network) float64 {
	_, inInt8 := network.Blueprint().MultiplyAdds()
	return floatWork(network) - int8Saving*float64(inInt8)
}

func floatWork(network *models.Network) float64 {
	b, a := network.Blueprint(), network.Architecture
	multiplyAdds, _ := b.MultiplyAdds()
	work := perPosition + perInput*float64(a.Rows*a.Cols*a.Planes) + perMultiplyAdd*float64(multiplyAdds)
	if b.Patterns == nil {
		return work + perNode
	}
	// A move changes a cell or two, and each of their windows gives up a row and takes one.
	const changed = 1.5
	places := len(slices.Concat(b.Patterns.Windows...))
	return work + changed*float64(2*places+b.Patterns.Inputs)/float64(a.Rows*a.Cols)*rowWork(network)
}

// SampleWork is the work of learning from one position: a pass forward, and two back.
func SampleWork(network *models.Network) float64 {
	work := 3 * floatWork(network)
	if p := network.Blueprint().Patterns; p != nil {
		work += 2 * float64(len(p.Windows)+p.Inputs/2) * rowWork(network)
	}
	return work
}

func rowWork(network *models.Network) float64 {
	return perRow + perRowWeight*float64(network.Architecture.Width)
}

// UsualWork is a budget of about two minutes on two cores.
const UsualWork = 4 * time.Minute
