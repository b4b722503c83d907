// Package circlecat gives [policy.Pretrained] the built-in policy of Circle the Cat, when it is imported.
package circlecat

import (
	_ "embed" // For the directive below.

	"github.com/pounce/pounce/agents/policy"
)

//go:embed circlecat.safetensors
var checkpoint []byte

func init() {
	policy.Register(checkpoint)
}
