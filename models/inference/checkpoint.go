package inference

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
)

const (
	// A checkpoint has the lowest version that holds it. The second adds [Grid.Pooling] and [Grid.Parity],
	// which a program that reads only the first would pass over. The third adds the [Pattern] network.
	firstFormat, secondFormat, thirdFormat = "1", "2", "3"
	maxFileBytes                           = 3 << 30
)

// Checkpoint is a network or a table, with all that is needed to play it.
type Checkpoint struct {
	// Game is the spec that it was trained on.
	Game string
	// Encoder names what its network sees, and is empty for the game's standard encoder.
	// ObservationVersion is that encoder's version.
	Encoder            string
	ObservationVersion int
	Algorithm          string
	// Games is how many games it has learned from.
	Games int
	// Discount is the factor by which its values shrink for each move that a result lies ahead.
	Discount float64
	// Search is how it searched in training. It is zero if the file does not say.
	Search Search
	// One of Network and Table is set.
	Network *Network
	Table   *Table
}

// Search holds the settings of a search that do not depend on its size.
type Search struct {
	RootMoves  int     `json:"root_moves"`
	ValueRange float64 `json:"value_range"`
	Sensible   bool    `json:"sensible,omitempty"`
	Reduced    bool    `json:"reduced,omitempty"`
}

// Encode returns the checkpoint as a safetensors file. Equal checkpoints give equal bytes.
func (c *Checkpoint) Encode() ([]byte, error) {
	var data bytes.Buffer
	err := c.Write(&data)
	return data.Bytes(), err
}

// Write streams what Encode returns.
func (c *Checkpoint) Write(out io.Writer) error {
	a := &archive{tensors: map[string]tensor{}, metadata: map[string]string{
		"format_version":      firstFormat,
		"game":                c.Game,
		"observation_version": strconv.Itoa(c.ObservationVersion),
		"algorithm":           c.Algorithm,
		"games":               strconv.Itoa(c.Games),
		"discount":            strconv.FormatFloat(c.Discount, 'g', -1, 64),
	}}
	if c.Encoder != "" {
		a.metadata["encoder"] = c.Encoder
	}
	if c.Search != (Search{}) {
		putJSON(a, "search", c.Search)
	}
	if c.Table != nil {
		putTable(a, c.Table)
		if c.Table.Unfolded {
			// An earlier release would fold its keys, and so play it wrongly.
			a.metadata["format_version"], a.metadata["unfolded"] = thirdFormat, "true"
		}
	} else {
		putNetwork(a, c.Network)
	}
	return a.write(out)
}

// Load reads a checkpoint file, and refuses one that is cut short or altered.
func Load(path string) (*Checkpoint, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s is not a checkpoint: that is a file of at most %d GB", path, maxFileBytes>>30)
	}
	checkpoint, err := readFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot use checkpoint %s: %w", path, err)
	}
	return checkpoint, nil
}

// readFile takes the size from the file that it has opened, since a run may have replaced the one at the path.
func readFile(path string) (*Checkpoint, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return readWhole(bufio.NewReader(file), uint64(info.Size()))
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Checkpoint, error) {
	return readWhole(bytes.NewReader(data), uint64(len(data)))
}

// Read reads what Write wrote, and nothing that follows it.
func Read(in io.Reader) (*Checkpoint, error) { return read(in, maxFileBytes) }

func readWhole(in io.Reader, size uint64) (*Checkpoint, error) {
	checkpoint, err := read(in, size)
	if more, _ := in.Read(make([]byte, 1)); err == nil && more > 0 {
		return nil, errNotSafetensors
	}
	return checkpoint, err
}

func read(in io.Reader, most uint64) (*Checkpoint, error) {
	a, err := readArchive(in, most)
	if err != nil {
		return nil, err
	}
	if version := a.metadata["format_version"]; !slices.Contains([]string{firstFormat, secondFormat, thirdFormat}, version) {
		return nil, fmt.Errorf("its format is version %.20q and this program reads up to version %s: upgrade Pounce", version, thirdFormat)
	}
	c := &Checkpoint{
		Game: a.metadata["game"], Encoder: a.metadata["encoder"], Algorithm: a.metadata["algorithm"], Search: getSearch(a),
		ObservationVersion: getCount(a, "observation_version"), Games: getCount(a, "games"),
	}
	c.Discount, err = strconv.ParseFloat(a.metadata["discount"], 64)
	if sound := err == nil && c.Discount >= 0 && c.Discount <= 1; !sound {
		a.fail(fmt.Errorf("its discount is %.20q: must be a number from 0 to 1", a.metadata["discount"]))
	}
	var architecture Architecture
	if err := json.Unmarshal([]byte(a.metadata["architecture"]), &architecture); err != nil {
		a.fail(fmt.Errorf("its architecture cannot be read: %.200s", err.Error()))
	}
	if architecture.Kind == tableKind {
		c.Table = getTable(a)
	} else {
		c.Network = getNetwork(a, architecture)
	}
	if a.err != nil {
		return nil, a.err
	}
	if c.Table != nil {
		c.Table.Unfolded = a.metadata["unfolded"] == "true"
	}
	return c, nil
}

func getCount(a *archive, key string) int {
	count, err := strconv.Atoi(a.metadata[key])
	if err != nil || count < 0 {
		a.fail(fmt.Errorf("its %s is %.20q: must be a whole number", key, a.metadata[key]))
	}
	return count
}

func getSearch(a *archive) (search Search) {
	text, given := a.metadata["search"]
	if !given {
		return search
	}
	if err := json.Unmarshal([]byte(text), &search); err != nil || search.RootMoves < 1 || search.ValueRange <= 0 {
		a.fail(fmt.Errorf("its search is %.60q: must give a positive root_moves and value_range", text))
	}
	return search
}

func putJSON[T Architecture | Search](a *archive, key string, value T) {
	text, err := json.Marshal(value)
	a.fail(err)
	a.metadata[key] = string(text)
}

func putNetwork(a *archive, network *Network) {
	putJSON(a, "architecture", network.Architecture)
	if network.Architecture.Pooling() || network.Architecture.Parity() {
		a.metadata["format_version"] = secondFormat
	}
	if network.Architecture.Kind == Pattern {
		a.metadata["format_version"] = thirdFormat
	}
	for _, stage := range network.blueprint.Stages {
		if layer := stage.Layer; layer != nil {
			weights, bias := stage.Unpadded(network.Parameters)
			put(a, layer.Name+".weight", parts[float32]{weights}, len(layer.Grid.Taps), layer.In, layer.Out)
			put(a, layer.Name+".bias", parts[float32]{bias}, layer.Out)
		}
	}
}

func getNetwork(a *archive, architecture Architecture) *Network {
	blueprint, err := newBlueprint(architecture)
	if err != nil {
		a.fail(err)
		return nil
	}
	// The tensors are read first, so that memory goes only to weights that the file holds.
	stored := make([][]float32, len(blueprint.Stages))
	for i, stage := range blueprint.Stages {
		if layer := stage.Layer; layer != nil {
			stored[i] = append(get[float32](a, layer.Name+".weight", layer.FanIn()*layer.Out), get[float32](a, layer.Name+".bias", layer.Out)...)
		}
	}
	if a.err != nil {
		return nil
	}
	network := &Network{Architecture: architecture, Parameters: make([]float32, blueprint.Parameters), blueprint: blueprint}
	for i, stage := range blueprint.Stages {
		for row := 0; len(stored[i]) > 0; row++ {
			copy(stage.Parameters(network.Parameters)[row*stage.Layer.Stride():], stored[i][:stage.Layer.Out])
			stored[i] = stored[i][stage.Layer.Out:]
		}
	}
	if !network.Finite() {
		a.fail(errors.New("its weights are not all finite"))
	}
	return network
}

// AnySize says whether it can play on another size of board than its own, as only a ResNet can.
func (c *Checkpoint) AnySize() bool { return c.Network != nil && c.Network.Architecture.Kind == ResNet }
