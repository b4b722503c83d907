// Package dara gives [policy.Pretrained] the built-in policy of Dara, when it is imported.
package dara

import (
	_ "embed" // For the directive below.

	"github.com/pounce/pounce/agents/policy"
)

//go:embed dara.safetensors
var checkpoint []byte

func init() {
	policy.Register(checkpoint)
}
