package trial

import (
	"context"
	"encoding/json"
	"os"
	"strconv"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train/internal/queue"
	"github.com/pounce/pounce/train/internal/selfplay"
)

// Kind names these jobs on the queue.
const Kind = "trial"

// Send is [Run] on a worker.
func Send(ctx context.Context, run *queue.Run, job Job) (result Result, err error) {
	if err := job.checkPortable(); err != nil {
		return result, err
	}
	request, err := json.Marshal(job)
	if err != nil {
		return result, err
	}
	reply, err := run.DoAnswering(ctx, Kind, request, job.answer)
	if err != nil {
		return result, err
	}
	err = json.Unmarshal(reply, &result)
	return result, err
}

// Handle is the worker's side of [Send].
func Handle(ctx context.Context, request []byte, _ func(string) ([]byte, error)) ([]byte, error) {
	var job Job
	if err := json.Unmarshal(request, &job); err != nil {
		return nil, err
	}
	if err := job.checkPortable(); err != nil {
		return nil, err
	}
	result, err := Run(ctx, job.asking(ctx), os.TempDir())
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// asking returns the job with a judge that asks the study, and goes by the cutoffs if no answer comes.
func (j Job) asking(ctx context.Context) Job {
	asking := j
	asking.Judge = func(scores []float64) bool {
		// Each failure leaves the next step with nothing to read.
		question, _ := json.Marshal(scores)
		answer, _ := queue.Ask(ctx, question)
		if passes, err := strconv.ParseBool(string(answer)); err == nil {
			return passes
		}
		return j.Passes(scores)
	}
	return asking
}

// answer is the study's side of asking.
func (j Job) answer(question []byte) []byte {
	var scores []float64
	if json.Unmarshal(question, &scores) != nil || len(scores) == 0 || len(scores) > len(j.Rungs) {
		return nil
	}
	return strconv.AppendBool(nil, j.Passes(scores))
}

func (j Job) checkPortable() error {
	config, err := configs.Parse([]byte(j.Config))
	if err != nil {
		return err
	}
	return selfplay.CheckPortable(config, j.Objective.Against...)
}
