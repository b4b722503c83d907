package queue

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// format must be raised when a job, its result or the way that it is done changes.
const format = "3"

const (
	jobStream  = "POUNCE_JOBS"
	workerPool = "workers"
	// ackWait is how soon the job of a dead worker goes to another.
	ackWait = 6 * time.Second
	// mostTries is how many workers may take a job and never answer.
	mostTries = 4
)

const (
	formatHeader = "Pounce-Format"
	runHeader    = "Pounce-Run"
	jobHeader    = "Pounce-Job"
	kindHeader   = "Pounce-Kind"
	// failedHeader says that a result's data is an error, and objectHeader names the object
	// that holds data too long for a message.
	failedHeader = "Pounce-Failed"
	objectHeader = "Pounce-Object"
	// returnedHeader says that the worker was stopped, so that the run must send the job again.
	returnedHeader = "Pounce-Returned"
)

func jobSubject(run string) string    { return "pounce.jobs." + run }
func resultSubject(run string) string { return "pounce.results." + run }
func resultStream(run string) string  { return "POUNCE_RESULTS_" + run }
func bucket(run string) string        { return "pounce-" + run }

// pool makes the stream of jobs and the consumer that all workers share, unless they exist.
func (c *connection) pool(ctx context.Context) (jetstream.Stream, jetstream.Consumer, error) {
	return c.workQueue(ctx, jobStream, jobSubject("*"), workerPool)
}

// workQueue takes a stream and a reader that exist as they are, since an operator may have changed them.
func (c *connection) workQueue(ctx context.Context, name, subject, reader string) (stream jetstream.Stream, consumer jetstream.Consumer, err error) {
	// A worker process has one request waiting, and by default 512 may.
	const mostWaiting = 10_000
	err = c.persist(ctx, func(ctx context.Context) (err error) {
		stream, err = c.js.Stream(ctx, name)
		if isGone(err) {
			err = c.replicate(func(replicas int) (err error) {
				stream, err = c.js.CreateStream(ctx, jetstream.StreamConfig{
					Name: name, Subjects: []string{subject}, Retention: jetstream.WorkQueuePolicy, Replicas: replicas,
				})
				return err
			})
		}
		if err != nil {
			return err
		}
		consumer, err = stream.Consumer(ctx, reader)
		if isGone(err) {
			consumer, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{Durable: reader, AckWait: ackWait, MaxWaiting: mostWaiting})
		}
		return err
	})
	return stream, consumer, err
}

// replicate asks for three copies of a stream, which outlive any one server, and for one where
// there are fewer servers, or the account allows no more.
func (c *connection) replicate(create func(replicas int) error) error {
	err := create(3)
	code := refusal(err).ErrorCode
	if !slices.Contains([]jetstream.ErrorCode{noPeers, tooFewServers, noServerResources, noTier}, code) && accountLimits[code] == "" {
		return err
	}
	// An account may also allow only three, and its first refusal then says why.
	if single := create(1); refusal(single).ErrorCode != noTier {
		return single
	}
	return err
}

// mostData is what the server takes in one message, 1 MiB unless told otherwise, less the headers.
func (c *connection) mostData() int { return int(c.nats.MaxPayload()) - 512 }

// publish returns the message's place in its stream.
func (c *connection) publish(ctx context.Context, stream string, message *nats.Msg) (sequence uint64, err error) {
	err = c.persist(ctx, func(ctx context.Context) error {
		receipt, err := c.js.PublishMsg(ctx, message)
		if err == nil {
			sequence = receipt.Sequence
		} else if _, cause := c.js.Stream(ctx, stream); isGone(cause) {
			return cause
		}
		return err
	})
	return sequence, err
}

// receive passes on the messages that come within a few seconds, up to so many.
func (c *connection) receive(ctx context.Context, consumer jetstream.Consumer, batch int, handle func(jetstream.Msg)) error {
	settings := consumer.CachedInfo()
	if limit := settings.Config.MaxRequestBatch; limit > 0 {
		batch = min(batch, limit)
	}
	return c.persist(ctx, func(ctx context.Context) error {
		messages, err := consumer.Fetch(batch, jetstream.FetchContext(ctx))
		if err != nil {
			return err
		}
		received := 0
		for message := range messages.Messages() {
			received++
			handle(message)
		}
		if received == batch || messages.Error() == nil {
			return nil
		}
		if _, cause := c.js.Consumer(ctx, settings.Stream, settings.Name); isGone(cause) {
			return cause
		}
		return messages.Error()
	})
}

// isQueued says whether a job is still in its stream, or else that this cannot be told at present.
func isQueued(ctx context.Context, jobs jetstream.Stream, sequence uint64, id string) bool {
	message, err := jobs.GetMsg(ctx, sequence)
	if err != nil {
		return !errors.Is(err, jetstream.ErrMsgNotFound)
	}
	// A stream that a power cut set back gives its numbers out again.
	return message.Header.Get(jobHeader) == id
}

func (c *connection) put(ctx context.Context, run, name string, data []byte) error {
	return c.persist(ctx, func(ctx context.Context) error {
		store, err := c.js.ObjectStore(ctx, bucket(run))
		if err == nil {
			meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(c.mostData())}}
			_, err = store.Put(ctx, meta, bytes.NewReader(data))
		}
		return err
	})
}

func (c *connection) get(ctx context.Context, run, name string) (data []byte, err error) {
	err = c.persist(ctx, func(ctx context.Context) error {
		store, err := c.js.ObjectStore(ctx, bucket(run))
		if err == nil {
			data, err = store.GetBytes(ctx, name)
		}
		return err
	})
	return data, err
}
