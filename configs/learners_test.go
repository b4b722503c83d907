package configs_test

import _ "github.com/pounce/pounce/train"

// The tests of this package load the built-in learners' keys.
