package spec

// Hint is a phrase of a message that points at what the caller gave, or could give. An error
// wraps it with %w, so [errors.Is] tells which remedy applies:
//
//	spec.Errorf("%s holds a study: %w", dir, spec.HintOtherDirectory)
//
// Its words suit any caller. The command line replaces them with words that name its flags.
type Hint string //nolint:errname // It is an error only so that %w can carry it.

func (h Hint) Error() string { return string(h) }

// The hints. Each is long enough that no other text holds it by chance.
//
//nolint:errname // They are phrases, and errors only so that %w can carry them.
const (
	HintOtherDirectory Hint = "choose another directory for it"
	// HintResume is followed by the directory.
	HintResume    Hint = "resume the run in"
	HintLowerRate Hint = "resume with a lower optimizer.learning_rate"
	// HintStartFrom is followed by "=" and a checkpoint.
	HintStartFrom  Hint = "with the config key start_from"
	HintMoreBudget Hint = "raise budget.games or budget.time"
	// HintOverride is followed by "key=value".
	HintOverride         Hint = "with the override"
	HintDropOverride     Hint = "leave out an override"
	HintNameGame         Hint = "name the game to play"
	HintMoveLimit        Hint = "raise the agent's move limit"
	HintTimeLimit        Hint = "solving with a limit of time"
	HintVary             Hint = "such as blocks from 0 to 20"
	HintFewerCheckpoints Hint = "enter fewer checkpoints of each run"
	HintAnchor           Hint = "the tournament's anchor"
	HintNATS             Hint = "the NATS address"
	HintTrainLocally     Hint = "train on this machine alone"
	HintStartWorker      Hint = "start one for that server"
)
