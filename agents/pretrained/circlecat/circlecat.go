// Package circlecat gives [policy.Pretrained] the built-in policy of Circle the Cat, when it is imported.
package circlecat

import (
	_ "embed" // For the directive below.

	"github.com/pounce/pounce/agents/policy"
)

//go:embed circlecat-long.safetensors
var player []byte

//go:embed quickstart.safetensors
var guide []byte

func init() {
	policy.Register(player)
	policy.Register(guide)
}
