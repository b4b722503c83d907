package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Handler does one kind of job. Fetch reads an object that the job's run has stored.
type Handler func(ctx context.Context, job []byte, fetch func(name string) ([]byte, error)) ([]byte, error)

// Work does jobs, so many at once, until ctx ends. Each core gets handlers of its own, by kind.
func Work(ctx context.Context, server Server, workers int, handlers func() map[string]Handler, notify func(string)) error {
	c, err := connect(server, notify)
	if err != nil {
		return err
	}
	defer c.nats.Close()
	c.notify(fmt.Sprintf("Taking jobs from %s, %d at a time.", c.hosts, workers))
	idle := make(chan map[string]Handler, workers)
	for range workers {
		idle <- handlers()
	}
	var busy sync.WaitGroup
	defer busy.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The pool is made again if it is gone, as after a restart of a server that kept no files.
	for {
		jobs, pool, err := c.pool(ctx)
		if err != nil {
			return fmt.Errorf("taking jobs from NATS at %s: %w", c.hosts, err)
		}
		// One request at a time, and only with a core to give it to, leaves other jobs to other machines.
		for err == nil {
			w := worker{connection: c, jobs: jobs, handlers: <-idle}
			var job jetstream.Msg
			err = c.receive(ctx, pool, 1, func(message jetstream.Msg) { job = message })
			busy.Go(func() {
				if job != nil {
					w.handle(ctx, job)
				}
				idle <- w.handlers
			})
		}
		if ctx.Err() == nil {
			c.notify("Cannot take a job: " + err.Error())
		}
	}
}

// worker does one job.
type worker struct {
	*connection
	jobs     jetstream.Stream
	handlers map[string]Handler
}

// handle can ignore a failed acknowledgement: JetStream then delivers the job again.
func (w worker) handle(ctx context.Context, job jetstream.Msg) {
	if theirs := job.Headers().Get(formatHeader); theirs != format {
		w.notify(fmt.Sprintf("Refused a job of format version %.20q: this worker does version %s. Run the same Pounce everywhere.", theirs, format))
		_ = job.NakWithDelay(ackWait)
		return
	}
	working, done := context.WithCancel(ctx)
	defer done()
	go func() {
		w.holdWhileQueued(working, job)
		done()
	}()
	result, failure := w.do(working, job)
	switch {
	case ctx.Err() != nil:
		w.handBack(ctx, job)
		return
	case working.Err() != nil:
		_ = job.Nak()
		return
	}
	switch err := w.answer(ctx, job.Headers(), result, failure); {
	case err == nil, w.runIsOver(ctx, job.Headers().Get(runHeader)):
		_ = job.Ack()
	case ctx.Err() == nil:
		w.notify("Cannot send a result: " + err.Error())
	default:
		w.handBack(ctx, job)
	}
}

// handBack has the run send a job anew. JetStream would count a second delivery of this one, which is how deaths are told.
func (w worker) handBack(ctx context.Context, job jetstream.Msg) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ackWait/3)
	defer cancel()
	header := nats.Header{jobHeader: {job.Headers().Get(jobHeader)}, returnedHeader: {"true"}}
	if _, err := w.js.PublishMsg(ctx, &nats.Msg{Subject: resultSubject(job.Headers().Get(runHeader)), Header: header}); err != nil {
		_ = job.Nak()
		return
	}
	_ = job.DoubleAck(ctx)
}

// holdWhileQueued keeps a long job from being taken for a dead worker's. It returns early if the run withdraws the job.
func (w worker) holdWhileQueued(working context.Context, job jetstream.Msg) {
	for {
		select {
		case <-working.Done():
			return
		case <-time.After(ackWait / 4):
		}
		_ = job.InProgress()
		look, cancel := context.WithTimeout(working, ackWait/4)
		delivery, err := job.Metadata()
		withdrawn := err == nil && !isQueued(look, w.jobs, delivery.Sequence.Stream, job.Headers().Get(jobHeader))
		cancel()
		if withdrawn {
			return
		}
	}
}

func (w worker) do(ctx context.Context, job jetstream.Msg) (result []byte, err error) {
	// A job that crashed its worker would go on to crash every other.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it crashed: %v", cause)
		}
	}()
	if delivery, err := job.Metadata(); err == nil && delivery.NumDelivered > mostTries {
		return nil, fmt.Errorf("%d workers took it and never answered, so it may be what kills them, as by running out of memory", mostTries)
	}
	kind, run := job.Headers().Get(kindHeader), job.Headers().Get(runHeader)
	handler := w.handlers[kind]
	if handler == nil {
		return nil, fmt.Errorf("unknown kind of job %.20q", kind)
	}
	ctx = context.WithValue(ctx, askerKey{}, asker{w.nats, job.Headers().Get(jobHeader)})
	return handler(ctx, job.Data(), func(name string) ([]byte, error) { return w.get(ctx, run, name) })
}

func (w worker) answer(ctx context.Context, job nats.Header, result []byte, failure error) error {
	run := job.Get(runHeader)
	message := &nats.Msg{Subject: resultSubject(run), Data: result, Header: nats.Header{jobHeader: {job.Get(jobHeader)}}}
	switch {
	case failure != nil:
		message.Data, message.Header[failedHeader] = fmt.Appendf(nil, "%.500s", failure), []string{"true"}
	case len(result) > w.mostData():
		name := "results/" + rand.Text()
		if err := w.put(ctx, run, name, result); err != nil {
			return err
		}
		message.Data, message.Header[objectHeader] = nil, []string{name}
	}
	_, err := w.publish(ctx, resultStream(run), message)
	return err
}

func (w worker) runIsOver(ctx context.Context, run string) bool {
	_, err := w.js.Stream(ctx, resultStream(run))
	return errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrInvalidStreamName)
}
