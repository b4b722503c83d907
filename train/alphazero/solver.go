package alphazero

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/selfplay"
)

// A labeller gives training games their true results. Before each move the solver tries the
// position, guided by the network, until it succeeds. A proof tries the network's own choice for
// the winner against every reply, as an audit does, so it passes through many positions that the
// network gets wrong and that no game would reach. When the game is over, those become targets,
// with their proved values and moves. A solver that takes no guide passes through none, so probes,
// quick lines of play from the solved position, find them instead; with no probes, the rest of the game does.

const (
	proverMegabytes = 64
	// attempts is how many positions of a game the solver may fail on.
	attempts = 3
	// lookUp is a limit of positions that allows little but what is already proved.
	lookUp = 4
	// keptAnyway is the share of the positions that the network gets right which become targets too.
	keptAnyway = 0.05
	// keptMistakes is the share of a probe's wrong moves that it goes on from.
	keptMistakes = 0.3
	// narrowWin is the value of a win by one point. Wider wins come nearer to 1.
	narrowWin = 0.7
	// slowWin is the least value of a proved win in a run with a discount.
	slowWin = 0.5
)

// labeller serves one game, so that its targets do not depend on the games that came before.
type labeller struct {
	ctx     context.Context
	game    *env.Game
	network env.Guide
	prover  env.Prover
	// positions is the solver's limit for one question.
	positions        int
	probes, failures int
	// proved is the game's result, once it is found.
	proved env.Outcome
	// discounted says that a result counts for less the later it comes.
	discounted bool
	// guided says that the solver asks the network, and so leaves predictions to check.
	guided bool
	// predictions are the network's, one for each position of seen. Nothing is added once that is nil.
	predictions []prediction
	seen        *inference.Index
	after       env.Keyed
}

// prediction is what the network made of a position, and what the solver may spend to check it.
type prediction struct {
	key       []uint64
	value     float32
	move      env.Action
	positions int
}

// newLabeller returns nil for a run with no solver, or a game with dice or without keys.
func (a *actor) newLabeller(ctx context.Context) (l *labeller, err error) {
	if a.Solve == 0 || a.Game.HasDice() {
		return nil, nil
	}
	state, keyed := a.Game.Start(env.Rand(0)).(env.Keyed)
	if !keyed {
		return nil, nil
	}
	l = &labeller{
		ctx: ctx, game: a.Game, network: a.network, positions: a.Solve, probes: a.Probes, discounted: a.Config.SelfPlay.Discount < 1,
		after: state, seen: inference.NewIndex(len(state.Key(nil, 0))),
	}
	l.prover, err = solver.NewProver(a.Game, env.ProverSettings{Megabytes: proverMegabytes, Workers: 1, NewGuide: func() env.Guide {
		l.guided = true
		return l
	}})
	return l, err
}

// settles is asked before each move. It tries to solve the position, and says whether the game ends
// here, with the proved outcome, for probes to take over.
func (l *labeller) settles(g *game) bool {
	if l == nil {
		return false
	}
	state := g.turn.State
	if l.proved == env.Ongoing && len(g.Moves) >= min(g.Opening[0], g.Opening[1]) {
		if l.proved = l.solve(state); l.proved != env.Ongoing && l.probes > 0 {
			for range l.probes {
				l.probe(state, g.Rand)
			}
			if g.Opponent == nil {
				g.Outcome = l.proved
				return true
			}
		}
	}
	// With neither a guided proof nor probes, the game's own positions are the ones to check.
	if l.proved != env.Ongoing && l.probes == 0 && !l.guided {
		legal := state.Legal(nil)
		l.note(state, legal, make([]float32, len(legal)), l.positions)
	}
	return false
}

// Evaluate guides the solver, and notes where it went.
func (l *labeller) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	return l.note(state, legal, logits, lookUp)
}

func (l *labeller) note(state env.State, legal []env.Action, logits []float32, positions int) float32 {
	value := l.network.Evaluate(state, legal, logits)
	if key := state.(env.Keyed).Key(nil, 0); l.seen != nil && l.seen.Find(key) < 0 {
		l.seen.Add(key)
		l.predictions = append(l.predictions, prediction{key, value, legal[slices.Index(logits, slices.Max(logits))], positions})
	}
	return value
}

// solve returns Ongoing if the result is not found.
func (l *labeller) solve(state env.State) env.Outcome {
	if l.failures >= attempts || solver.Hopeless(l.game, state, l.positions) {
		return env.Ongoing
	}
	answer, known := l.ask(state, env.Question{Positions: l.positions, OutcomeOnly: true})
	if !known {
		l.failures++
	}
	return answer.Outcome
}

func (l *labeller) ask(state env.State, question env.Question) (answer env.Answer, known bool) {
	if answer.Outcome = state.Outcome(); answer.Outcome != env.Ongoing {
		if scored, ok := state.(env.Scored); ok {
			answer.Margin = scored.Lead()
		}
		return answer, true
	}
	answer, err := l.prover.Solve(l.ctx, state, question)
	return answer, err == nil
}

func (l *labeller) claim(state env.State, positions int) (claim env.Claim, known bool) {
	answer, known := l.ask(state, env.Question{Positions: positions, NoMoves: true})
	return answer.Claim, known
}

// claimAfter leaves the position after the move in l.after.
func (l *labeller) claimAfter(state env.State, move env.Action, positions int) (claim env.Claim, known bool) {
	l.after.CopyFrom(state)
	l.after.Play(move)
	return l.claim(l.after, positions)
}

// rightMoves gives none for a lost position, unless the game is won on points.
func (l *labeller) rightMoves(state env.State, claim env.Claim, positions int) []env.Action {
	if _, scored := state.(env.Scored); !scored && claim.Outcome == env.Win(state.ToMove().Other()) {
		return nil
	}
	answer, _ := l.ask(state, env.Question{Positions: positions})
	return answer.Moves
}

// probe plays on from a solved position with moves drawn from the network, and corrects most wrong ones.
func (l *labeller) probe(from env.State, rng *rand.Rand) {
	for state := from.Clone(); state.Outcome() == env.Ongoing; {
		legal := state.Legal(nil)
		logits := make([]float32, len(legal))
		l.note(state, legal, logits, l.positions)
		claim, known := l.claim(state, l.positions)
		if !known {
			return
		}
		move := legal[inference.Sample(logits, 1, rng)]
		if then, _ := l.claimAfter(state, move, l.positions); then != claim && rng.Float64() >= keptMistakes {
			if right := l.rightMoves(state, claim, l.positions); len(right) > 0 {
				move = anyOf(right, rng)
			}
		}
		state.Play(move)
	}
}

// targets checks the network's predictions. It keeps every wrong move, with the position that it leads
// to, and a value the more often the further it is out.
func (l *labeller) targets(rng *rand.Rand) (targets []selfplay.Target) {
	if l == nil {
		return nil
	}
	l.seen = nil
	state := l.after.Clone().(env.Keyed)
	for _, p := range l.predictions {
		state.SetKey(p.key)
		claim, known := l.claim(state, p.positions)
		if !known {
			continue
		}
		miss := float64(l.worth(state, claim, p.value)-p.value) / 2
		then, checked := l.claimAfter(state, p.move, p.positions)
		if wrong := checked && then != claim; !wrong && rng.Float64() > keptAnyway+miss*miss {
			continue
		}
		right := l.rightMoves(state, claim, p.positions)
		if at, listed := slices.BinarySearch(right, p.move); len(right) > 0 && checked && then == claim && !listed {
			right = slices.Insert(right, at, p.move)
		}
		targets = append(targets, label(state, l.worth(state, claim, p.value), right))
		if checked && then.Outcome != claim.Outcome && l.after.Outcome() == env.Ongoing {
			targets = append(targets, label(l.after, l.worth(l.after, then, 0), l.rightMoves(l.after, then, p.positions)))
		}
	}
	return targets
}

func label(state env.Keyed, value float32, right []env.Action) selfplay.Target {
	return selfplay.Target{Key: state.Key(nil, 0), Value: value, Policy: evenly(right)}
}

// worth is a claim as a value for the seat to move. A claim does not say how soon the end comes,
// so under a discount the network's prediction stands as far as it can.
func (l *labeller) worth(state env.State, claim env.Claim, prediction float32) float32 {
	value := claim.Outcome.Reward(state.ToMove())
	if l.discounted {
		return value * max(value*prediction, slowWin)
	}
	if claim.Margin != 0 {
		value *= 1 - 2*(1-narrowWin)/(1+float32(max(claim.Margin, -claim.Margin)))
	}
	return value
}

func evenly(actions []env.Action) []selfplay.Share {
	shares := make([]selfplay.Share, len(actions))
	for i, action := range actions {
		shares[i] = selfplay.Share{Action: uint16(action), Weight: 1}
	}
	return shares
}

// shareByLogits shares a target among its actions as the network does. The gradient is then that of
// the chance of picking any one of them, and no weights are spent on telling them apart.
func shareByLogits(target, logits []float32) {
	for i, share := range target {
		target[i] = -math.MaxFloat32
		if share > 0 {
			target[i] = logits[i]
		}
	}
	inference.Softmax(target)
}
