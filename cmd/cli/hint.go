package cli

import (
	"strings"

	"github.com/pounce/pounce/env/spec"
)

// flagHints words each of the library's hints for someone who types flags.
var flagHints = map[spec.Hint]string{
	spec.HintOtherDirectory:   "choose another directory with --out",
	spec.HintResume:           "go on with --resume",
	spec.HintLowerRate:        "go on with --resume and a lower optimizer.learning_rate",
	spec.HintStartFrom:        "with --set start_from",
	spec.HintMoreBudget:       "add --set budget.games=N or --time 5m",
	spec.HintOverride:         "--set",
	spec.HintDropOverride:     "leave out a --set",
	spec.HintNameGame:         "name one with --game",
	spec.HintMoveLimit:        "raise --move-limit",
	spec.HintTimeLimit:        "with --time 1m",
	spec.HintVary:             "such as --vary blocks=0-20",
	spec.HintFewerCheckpoints: "lower --checkpoints",
	spec.HintAnchor:           "--anchor",
	spec.HintNATS:             "--nats",
	spec.HintTrainLocally:     "leave the flag out",
	spec.HintStartWorker:      "start one with pounce worker --nats URL",
}

// withFlags rewords the hints in a message. It takes text and not an error, because notices, a
// worker's failures and a trial's record carry hints too.
func withFlags(message string) string {
	for hint, words := range flagHints {
		message = strings.ReplaceAll(message, string(hint), words)
	}
	return message
}
