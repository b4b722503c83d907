//go:build !js

// Pig is the pounce command for a game with dice. See docs/dice.md.
package main

import (
	"github.com/pounce/pounce/cmd/cli"
	_ "github.com/pounce/pounce/docs/pig/rules"
)

func main() { cli.Main() }
