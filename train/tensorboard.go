package train

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"math/bits"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/pounce/pounce/eval"
)

// A run's TensorBoard event file is a header and then an event for each line of metrics. It depends on those
// lines and the run's start alone, so it can be appended to or built again whole. A run that
// goes back to an earlier state appends a restart.

// Field numbers in TensorBoard's event.proto and summary.proto.
const (
	eventWallTime    = 1
	eventStep        = 2
	eventFileVersion = 3
	eventSummary     = 5
	eventSessionLog  = 7
	sessionStatus    = 1
	summaryValue     = 1
	valueTag         = 1
	valueSimple      = 2
)

// eventsHeader is the records with which the file begins. TensorBoard takes a run's first START for its true start, and drops nothing at it.
func eventsHeader(start time.Time) []byte {
	return append(tfRecord(appendField(newEvent(start, 0), eventFileVersion, []byte("brain.Event:2"))), startEvent(start, 0, 0)...)
}

// scalarsEvent is the record of a line's scalars. Its step is the number of games.
func scalarsEvent(start time.Time, line eval.Metrics) []byte {
	var summary []byte
	for _, s := range scalars(line) {
		value := protowire.AppendTag(appendField(nil, valueTag, []byte(s.tag)), valueSimple, protowire.Fixed32Type)
		summary = appendField(summary, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(s.value))))
	}
	event := protowire.AppendTag(newEvent(start, line.Seconds), eventStep, protowire.VarintType)
	return tfRecord(appendField(protowire.AppendVarint(event, uint64(line.Games)), eventSummary, summary))
}

// startEvent is a START record. At any but the first, TensorBoard drops the events from that step on.
func startEvent(start time.Time, seconds float64, step int) []byte {
	const started = 1
	event := protowire.AppendVarint(protowire.AppendTag(newEvent(start, seconds), eventStep, protowire.VarintType), uint64(step))
	return tfRecord(appendField(event, eventSessionLog, protowire.AppendVarint(protowire.AppendTag(nil, sessionStatus, protowire.VarintType), started)))
}

// isWholeEvents says whether a file holds sound records and nothing else.
func isWholeEvents(file []byte) bool {
	const before, after = 12, 4
	for len(file) >= before+after {
		length := binary.LittleEndian.Uint64(file)
		if length > uint64(len(file)-before-after) || !bytes.HasPrefix(file, tfRecord(file[before:][:length])) {
			return false
		}
		file = file[before+length+after:]
	}
	return len(file) == 0
}

type scalar struct {
	tag   string
	value float64
}

func scalars(line eval.Metrics) []scalar {
	// A loss is 0 if the learner has none of that kind, or has made no update yet.
	all := slices.DeleteFunc([]scalar{{"loss/policy", line.PolicyLoss}, {"loss/value", line.ValueLoss}},
		func(loss scalar) bool { return loss.value == 0 })
	all = append(all, scalar{"speed/games_per_second", line.GamesPerSecond}, scalar{"speed/positions_per_second", line.PositionsPerSecond})
	if line.KL != nil && line.ClipFraction != nil && line.Entropy != nil {
		all = append(all, scalar{"policy/approx_kl", *line.KL}, scalar{"policy/clip_fraction", *line.ClipFraction}, scalar{"policy/entropy", *line.Entropy})
	}
	for _, seat := range slices.Sorted(maps.Keys(line.Wins)) {
		all = append(all, scalar{"wins/" + seat, line.Wins[seat]})
	}
	for _, result := range line.Scores {
		all = append(all, scalar{"score/" + result.Seat + "_vs_" + result.Opponent, result.Score})
	}
	if len(line.Scores) > 0 {
		all = append(all, scalar{"score/mean", eval.MeanScore(line.Scores)})
	}
	return all
}

func newEvent(start time.Time, seconds float64) []byte {
	wallTime := float64(start.UnixMilli())/1000 + seconds
	return protowire.AppendFixed64(protowire.AppendTag(nil, eventWallTime, protowire.Fixed64Type), math.Float64bits(wallTime))
}

func appendField(message []byte, field protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, field, protowire.BytesType), content)
}

// tfRecord frames an event as a TFRecord: its length and then itself, each with a checksum.
func tfRecord(event []byte) []byte {
	length := binary.LittleEndian.AppendUint64(nil, uint64(len(event)))
	return slices.Concat(length, checksum(length), event, checksum(event))
}

// checksum is CRC-32C, rotated and offset as the format requires.
func checksum(data []byte) []byte {
	const offset = 0xa282ead8
	crc := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
	return binary.LittleEndian.AppendUint32(nil, bits.RotateLeft32(crc, -15)+offset)
}
