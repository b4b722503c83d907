package configs

import (
	"strings"
	"testing"
)

// Whatever is accepted is written as a config.yaml that gives the same run.
func FuzzConfigText(f *testing.F) {
	for _, text := range []string{
		"game: dots:rows=2\nalgorithm: DQN\nbudget: {games: 10,000, time: 5 min}\r\nseed: 1e3",
		"game: “dara”\ntune:\n  space:\n    network.width: {min: 8, max: 64, log: yes, steps: 3}\n    algorithm: [dqn]",
		"search: &a {lambda: .5}\ntable: {<<: *a}\n? [x]\n: ~\n---\n",
		`{"game": "catsmouse", "selfplay": {"epsilon": 1e-2}, "evaluation": {"against": ["random"]}}`,
		"game = 'circlecat'\n[optimizer]\nlearning_rate = 1.000\n[tune.space]\n'dqn.steps' = [1, 2]\n",
		"game = \n", "",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, extension := range []string{".yaml", ".json", ".toml"} {
			settings, err := textLayer(plainText(text), decoders[extension])
			if err != nil {
				continue
			}
			space, _ := spaceOf([]layer{settings})
			for _, d := range space {
				if _, err := checked(d.Key, d.At(0.5)); err != nil {
					t.Errorf("%s: the middle of %s is refused: %v", extension, d, err)
				}
			}
			config, err := resolve(settings)
			if err != nil {
				if strings.Contains(err.Error(), "\n") {
					t.Errorf("%s: an error of several lines: %q", extension, err)
				}
				continue
			}
			written, err := config.YAML()
			if again, parseErr := Parse(written); err != nil || parseErr != nil || !same(again, config) {
				t.Errorf("%s: %+v came back as %+v (%v, %v)", extension, config, again, err, parseErr)
			}
		}
	})
}
