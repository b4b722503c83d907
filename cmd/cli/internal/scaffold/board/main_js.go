package main

import "github.com/pounce/pounce/cmd/cli/browser"

func main() { browser.Main() }
