package queue

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Run is the place of one run or study on a server. Goroutines may share it.
type Run struct {
	*connection
	id      string
	jobs    jetstream.Stream
	objects jetstream.ObjectStore
	// alive ends, with the cause, when no more results can come.
	alive   context.Context
	end     context.CancelCauseFunc
	helpers sync.WaitGroup

	// awaited maps the id of each unanswered job to its *sentJob.
	awaited sync.Map
}

type sentJob struct {
	message *nats.Msg
	reply   chan jetstream.Msg
	// sequence is its place in the stream of jobs, or 0 until it is there.
	sequence atomic.Uint64
	// missed says that the last look did not find it there. Its result may have been on its way.
	missed bool
}

// Connect reaches the server, and leaves nothing there until Open.
func Connect(server Server, notify func(string)) (*Run, error) {
	c, err := connect(server, notify)
	if err != nil {
		return nil, err
	}
	r := &Run{connection: c}
	r.alive, r.end = context.WithCancelCause(context.Background())
	return r, nil
}

// Open makes the place of the run in a directory, which the caller has locked. The place is
// named after the directory, so that a resumed run clears up after a killed one.
func (r *Run) Open(ctx context.Context, dir string) error {
	host, hostErr := os.Hostname()
	path, pathErr := filepath.Abs(dir)
	if err := errors.Join(hostErr, pathErr); err != nil {
		return err
	}
	r.id = fmt.Sprintf("%.8x", sha256.Sum256([]byte(host+"\n"+path)))
	if err := r.open(ctx); err != nil {
		return fmt.Errorf("setting up JetStream at %s: %w", r.hosts, err)
	}
	return nil
}

func (r *Run) open(ctx context.Context) error {
	jobs, pool, err := r.pool(ctx)
	if err != nil {
		return err
	}
	r.jobs = jobs
	if err := r.persist(ctx, r.clear); err != nil {
		return err
	}
	_, results, err := r.workQueue(ctx, resultStream(r.id), resultSubject(r.id), "learner")
	if err != nil {
		return err
	}
	err = r.persist(ctx, func(ctx context.Context) error {
		return r.replicate(func(replicas int) (err error) {
			r.objects, err = r.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: bucket(r.id), Replicas: replicas})
			return err
		})
	})
	if err != nil {
		return err
	}
	const resultsAtOnce = 256
	r.helpers.Go(func() {
		var err error
		for err == nil {
			err = r.receive(r.alive, results, resultsAtOnce, r.deliver)
		}
		r.end(fmt.Errorf("reading results from NATS at %s: %w", r.hosts, err))
	})
	r.helpers.Go(func() { r.watch(pool) })
	return nil
}

// deliver drops a result that nobody awaits: a repeat, or one of an earlier process.
func (r *Run) deliver(result jetstream.Msg) {
	if job, found := r.awaited.LoadAndDelete(result.Headers().Get(jobHeader)); found {
		job.(*sentJob).reply <- result
	}
	// A lost acknowledgement only makes another repeat.
	_ = result.Ack()
}

// watch tells the user, once each time, that jobs wait and no worker has any in hand. It also sends lost jobs again.
func (r *Run) watch(pool jetstream.Consumer) {
	for told := false; ; {
		select {
		case <-r.alive.Done():
			return
		case <-time.After(time.Second):
		}
		r.resendLost()
		if info, err := pool.Info(r.alive); err == nil {
			idle := info.NumPending > 0 && info.NumAckPending == 0 && info.NumWaiting == 0
			if idle && !told {
				r.notify(fmt.Sprintf("Waiting for workers on %s: start one with pounce worker.", r.hosts))
			}
			told = idle
		}
	}
}

// resendLost looks for each job only if the server holds fewer than are awaited.
func (r *Run) resendLost() {
	stream, err := r.js.Stream(r.alive, jobStream)
	if isGone(err) {
		stream, _, err = r.pool(r.alive)
	}
	if err != nil {
		return
	}
	var sent []*sentJob
	for _, job := range r.awaited.Range {
		if job := job.(*sentJob); job.sequence.Load() > 0 {
			sent = append(sent, job)
		}
	}
	info, err := stream.Info(r.alive, jetstream.WithSubjectFilter(jobSubject(r.id)))
	if err != nil || info.State.Subjects[jobSubject(r.id)] >= uint64(len(sent)) {
		return
	}
	lost := 0
	for _, job := range sent {
		missing := !isQueued(r.alive, stream, job.sequence.Load(), job.message.Header.Get(jobHeader))
		if missing && job.missed && r.send(r.alive, job) == nil {
			lost, missing = lost+1, false
		}
		job.missed = missing
	}
	if lost > 0 {
		r.notify(fmt.Sprintf("NATS at %s lost %d jobs, which are sent again.", r.hosts, lost))
	}
}

func (r *Run) send(ctx context.Context, job *sentJob) error {
	sequence, err := r.publish(ctx, jobStream, job.message)
	if err == nil {
		job.sequence.Store(sequence)
	}
	return err
}

// Do has a worker do a job, and returns its result.
func (r *Run) Do(ctx context.Context, kind string, data []byte) ([]byte, error) {
	return r.do(ctx, rand.Text(), kind, data)
}

func (r *Run) do(ctx context.Context, id, kind string, data []byte) ([]byte, error) {
	job := &sentJob{reply: make(chan jetstream.Msg, 1), message: &nats.Msg{Subject: jobSubject(r.id), Data: data, Header: nats.Header{
		formatHeader: {format}, runHeader: {r.id}, jobHeader: {id}, kindHeader: {kind},
	}}}
	r.awaited.Store(id, job)
	defer r.awaited.Delete(id)
	if err := r.send(ctx, job); err != nil {
		return nil, fmt.Errorf("sending a job to NATS at %s: %w", r.hosts, err)
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-r.alive.Done():
		return nil, context.Cause(r.alive)
	case result := <-job.reply:
		if result.Headers().Get(returnedHeader) != "" {
			return r.do(ctx, id, kind, data)
		}
		return r.unpack(ctx, result)
	}
}

func (r *Run) unpack(ctx context.Context, result jetstream.Msg) ([]byte, error) {
	if result.Headers().Get(failedHeader) != "" {
		return nil, fmt.Errorf("a worker could not do its job: %.500s", result.Data())
	}
	name := result.Headers().Get(objectHeader)
	if name == "" {
		return result.Data(), nil
	}
	defer r.Drop(ctx, name)
	return r.get(ctx, r.id, name)
}

// Store puts an object where the run's jobs can read it.
func (r *Run) Store(ctx context.Context, name string, data []byte) error {
	return r.put(ctx, r.id, name, data)
}

// Drop removes an object. If it cannot, Close will.
func (r *Run) Drop(ctx context.Context, name string) {
	if r.nats.IsConnected() {
		_ = r.objects.Delete(ctx, name)
	}
}

// clear removes all that the run has on the server.
func (r *Run) clear(ctx context.Context) error {
	for _, err := range []error{
		r.jobs.Purge(ctx, jetstream.WithPurgeSubject(jobSubject(r.id))),
		r.js.DeleteStream(ctx, resultStream(r.id)),
		r.js.DeleteObjectStore(ctx, bucket(r.id)),
	} {
		if err != nil && !isGone(err) {
			return err
		}
	}
	return nil
}

// Close clears up and hangs up.
func (r *Run) Close() {
	r.end(nil)
	r.helpers.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if r.jobs != nil && r.persist(ctx, r.clear) != nil {
		r.notify(fmt.Sprintf("Could not clear up on %s. Resuming on that server will.", r.hosts))
	}
	r.nats.Close()
}
