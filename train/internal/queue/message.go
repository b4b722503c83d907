package queue

import (
	"bytes"
	"context"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// format must be raised when a job, its result or the way that it is done changes.
const format = "2"

const (
	jobStream  = "POUNCE_JOBS"
	workerPool = "workers"
	// ackWait is how soon the job of a dead worker goes to another.
	ackWait = 6 * time.Second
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
)

func jobSubject(run string) string    { return "pounce.jobs." + run }
func resultSubject(run string) string { return "pounce.results." + run }
func resultStream(run string) string  { return "POUNCE_RESULTS_" + run }
func bucket(run string) string        { return "pounce-" + run }

// pool makes the stream of jobs and the consumer that all workers share, unless they exist.
func (c *connection) pool(ctx context.Context) (jetstream.Stream, jetstream.Consumer, error) {
	return c.workQueue(ctx, jobStream, jobSubject("*"), workerPool)
}

func (c *connection) workQueue(ctx context.Context, name, subject, reader string) (stream jetstream.Stream, consumer jetstream.Consumer, err error) {
	err = c.persist(ctx, func(ctx context.Context) (err error) {
		stream, err = c.js.CreateStream(ctx, jetstream.StreamConfig{Name: name, Subjects: []string{subject}, Retention: jetstream.WorkQueuePolicy})
		if err == nil {
			consumer, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{Durable: reader, AckWait: ackWait})
		}
		return err
	})
	return stream, consumer, err
}

// mostData is what the server takes in one message, 1 MiB unless told otherwise, less the headers.
func (c *connection) mostData() int { return int(c.nats.MaxPayload()) - 512 }

func (c *connection) publish(ctx context.Context, message *nats.Msg) error {
	return c.persist(ctx, func(ctx context.Context) error {
		_, err := c.js.PublishMsg(ctx, message)
		return err
	})
}

// receive passes on the messages of a consumer, asking for so many at once, until it fails.
func (c *connection) receive(ctx context.Context, consumer jetstream.Consumer, batch int, handle func(jetstream.Msg)) (err error) {
	for err == nil {
		err = c.persist(ctx, func(ctx context.Context) error {
			messages, err := consumer.Fetch(batch, jetstream.FetchContext(ctx))
			if err != nil {
				return err
			}
			for message := range messages.Messages() {
				handle(message)
			}
			return messages.Error()
		})
	}
	return err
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
