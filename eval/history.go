package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/pounce/pounce/env/spec"
)

const maxMetricsSize = 256 << 20

// Metrics is one line of a run's metrics.jsonl. Losses, speeds and shares are means since the line before.
type Metrics struct {
	Games     int     `json:"games"`
	Positions int     `json:"positions"`
	Seconds   float64 `json:"seconds"`
	// ProcessorSeconds is summed over the cores of the machine that trains. Older runs lack it.
	ProcessorSeconds float64 `json:"cpu_seconds,omitempty"`
	// Work is in the seconds of budget.work, for a learner that counts it.
	Work float64 `json:"work,omitempty"`

	// Steps is the number of updates that the losses are the means of. With none they are null in JSON.
	Steps              int     `json:"steps"`
	PolicyLoss         float64 `json:"policy_loss"`
	ValueLoss          float64 `json:"value_loss"`
	GamesPerSecond     float64 `json:"games_per_second"`
	PositionsPerSecond float64 `json:"positions_per_second"`
	// These are means over the same updates, from a learner that reports them, as PPO does.
	KL           *float64 `json:"approx_kl,omitempty"`
	ClipFraction *float64 `json:"clip_fraction,omitempty"`
	Entropy      *float64 `json:"entropy,omitempty"`
	// Wins is each seat's share of the training games.
	Wins map[string]float64 `json:"wins"`
	// CutOff is the share that reached selfplay.max_moves.
	CutOff float64 `json:"cut_off,omitempty"`

	// Checkpoint and Scores are on the lines at which a checkpoint was saved.
	Checkpoint int      `json:"checkpoint,omitempty"`
	Scores     []Result `json:"scores,omitempty"`
	// Rating is from a few games, with no search. A study's trials have none.
	Rating *Placing `json:"rating,omitempty"`
	// Duel is how the checkpoint did against the best before it, if the two played.
	Duel []Result `json:"duel,omitempty"`
	// Stale counts the checkpoints since the best, in a run with evaluation.patience.
	Stale int `json:"stale,omitempty"`
}

// HasLoss says whether anything was learned since the line before. Older files do not count Steps.
func (m Metrics) HasLoss() bool { return m.Steps > 0 || m.PolicyLoss != 0 || m.ValueLoss != 0 }

// MarshalJSON implements [json.Marshaler].
func (m Metrics) MarshalJSON() ([]byte, error) {
	type plain Metrics
	if m.HasLoss() {
		return json.Marshal(plain(m))
	}
	return json.Marshal(struct {
		plain
		PolicyLoss *float64 `json:"policy_loss"`
		ValueLoss  *float64 `json:"value_loss"`
	}{plain: plain(m)})
}

// ReadMetrics reads a run's metrics.jsonl, also while the run goes on or after it was killed:
// a file that does not exist has no lines, and a half-written last line is left out.
func ReadMetrics(path string) ([]Metrics, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && info.Size() > maxMetricsSize:
		return nil, fmt.Errorf("%s is %d bytes long; the limit for metrics is %d", path, info.Size(), maxMetricsSize)
	}
	text, err := spec.ReadText(path)
	if err != nil {
		return nil, err
	}
	var history []Metrics
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var metrics Metrics
		switch err := json.Unmarshal(line, &metrics); {
		case err == nil:
			history = append(history, metrics)
		case bytes.HasSuffix(line, []byte("\n")):
			return nil, fmt.Errorf("%s, line %d: %w: mend or delete that line", path, number, err)
		}
	}
	return history, nil
}

// Outranks says whether the line's checkpoint replaces an earlier one with those scores, or with
// none, as a run's best. The later of two equals does, unless the run has found it stale.
func (m Metrics) Outranks(earlier []Result) bool {
	if len(m.Scores) == 0 || len(earlier) == 0 {
		return len(m.Scores) > 0
	}
	gain := m.Gain(earlier)
	if len(m.Duel) > 0 {
		// A gap this small is luck, and the later checkpoint has had more training.
		const benefitOfDoubt = 0.005
		gain += benefitOfDoubt
	}
	return gain >= 0 && m.Stale == 0
}

// Gain is how much the line's checkpoint improves on an earlier one with those scores. What it gained on the
// opponents and what it gained in their duel count alike, so the duel decides once the opponents are outgrown.
func (m Metrics) Gain(earlier []Result) (gain float64) {
	if shared := Shared(m.Scores, earlier); len(shared) > 0 {
		gain = MeanScore(shared) - MeanScore(Shared(earlier, shared))
	}
	if len(m.Duel) > 0 {
		gain += MeanScore(m.Duel) - 0.5
	}
	return gain
}

// Shared returns the results whose seat and opponent the others have too.
func Shared(results, others []Result) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(result Result) bool {
		return !slices.ContainsFunc(others, func(other Result) bool { return other.Seat == result.Seat && other.Opponent == result.Opponent })
	})
}

// MeanScore is the mean of the results' scores.
func MeanScore(results []Result) float64 {
	var sum float64
	for _, result := range results {
		sum += result.Score
	}
	return sum / float64(len(results))
}
