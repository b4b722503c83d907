// Package catsmouse gives [policy.Pretrained] the built-in policy of Cats and Mouse, when it is imported.
package catsmouse

import (
	_ "embed" // For the directive below.

	"github.com/pounce/pounce/agents/policy"
)

//go:embed catsmouse.safetensors
var checkpoint []byte

func init() {
	policy.Register(checkpoint)
}
