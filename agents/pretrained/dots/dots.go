// Package dots gives [policy.Pretrained] the built-in policies of Dots and Boxes, when it is imported.
package dots

import (
	_ "embed" // For the directive below.

	"github.com/pounce/pounce/agents/policy"
)

//go:embed dots.safetensors
var small []byte

//go:embed dots-5x5-long.safetensors
var large []byte

func init() {
	policy.Register(small)
	policy.Register(large)
}
