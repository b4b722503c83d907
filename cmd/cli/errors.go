package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/analysis"
	"github.com/pounce/pounce/models/store"
)

// remedies gives the flag that mends each of some errors of the libraries, which know no flags.
var remedies = []struct {
	cause error
	flag  string
}{
	{store.ErrOccupied, "--out"},
	{policy.ErrNoGame, "--game"},
	{agents.ErrNoReply, "--move-limit"},
	{errTooMany, "--checkpoints"},
	{eval.ErrNothingVaries, "--vary"},
	{errAnchor, "--anchor"},
	{analysis.ErrNoTimeLimit, "--time"},
}

// withFlags words an error for someone who types commands.
func withFlags(err error) string {
	message := plainly(err)
	for _, remedy := range remedies {
		if errors.Is(err, remedy.cause) {
			message += " (see " + remedy.flag + ")"
		}
	}
	if stopped, ok := errors.AsType[store.ResumableError](err); ok {
		message += "\n" + toGoOn(string(stopped.Dir))
	}
	return message
}

// plainly puts a user's words in place of those of the file system and the JSON reader, wherever they were met.
func plainly(err error) string {
	message := err.Error()
	reword := func(cause error, format string, args ...any) {
		message = strings.Replace(message, cause.Error(), fmt.Sprintf(format, args...), 1)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		verb := cmp.Or(map[string]string{"mkdir": "make the directory", "read": "read", "write": "write", "remove": "remove"}[failed.Op], "open")
		cause := failed.Err.Error()
		if errors.Is(failed, syscall.ENOTDIR) {
			cause = "a file stands where a directory is needed"
		}
		reword(failed, "cannot %s %s (%s)", verb, failed.Path, cause)
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		reword(broken, "it is not JSON, from byte %d on", broken.Offset)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		reword(mistyped, "%s cannot be a JSON %s", cmp.Or(mistyped.Field, "it"), mistyped.Value)
	}
	return message
}
