package main

import (
	"github.com/pounce/pounce/cmd/cli/browser"
	_ "github.com/pounce/pounce/docs/pig/rules"
)

func main() { browser.Main() }
