// Package dara gives [policy.Pretrained] the built-in policies of Dara, when it is imported.
package dara

import (
	_ "embed" // For the directives below.

	"github.com/pounce/pounce/agents/policy"
)

//go:embed dara.safetensors
var usualBoard []byte

//go:embed dara-alphazero.safetensors
var anyBoard []byte

func init() {
	policy.Register(usualBoard)
	policy.Register(anyBoard)
}
