//go:build !js

package main

import "github.com/pounce/pounce/cmd/cli"

func main() { cli.Main() }
