package queue

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// An attempt gets twice the time of the one before, so that a lost request costs little and a slow link still gets through.
	firstAttempt, longestAttempt = 5 * time.Second, 5 * time.Minute
	// patience is how long a server may refuse a request for a cause that should pass.
	patience = time.Minute
	// limitPatience is that for an account's limit, which others may be about to free.
	limitPatience = 10 * time.Second
)

// persist repeats a request whose answer was lost with the server, never came, or was "not now".
func (c *connection) persist(ctx context.Context, request func(context.Context) error) error {
	refused := time.Duration(0)
	for limit := firstAttempt; ; {
		c.lock.Lock()
		link := c.link
		c.lock.Unlock()
		attempt, cancel := context.WithTimeout(ctx, limit)
		stop := context.AfterFunc(link, cancel)
		began := time.Now()
		err := request(attempt)
		unanswered := attempt.Err() != nil || isAny(err, nats.ErrTimeout, jetstream.ErrNoHeartbeat) || !c.nats.IsConnected()
		stop()
		cancel()
		switch {
		case err == nil || c.nats.IsClosed():
			return err
		case unanswered:
			limit = min(2*limit, longestAttempt)
		case refused < patienceFor(err):
			refused += time.Since(began) + reconnectWait
		case ctx.Err() == nil && !c.shuttingDown(ctx, link):
			return withLimit(err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(reconnectWait):
		}
	}
}

// shuttingDown waits a moment, since a server that stops refuses requests before it hangs up.
func (c *connection) shuttingDown(ctx, link context.Context) bool {
	select {
	case <-link.Done():
		return true
	case <-ctx.Done():
		return true
	case <-time.After(2 * reconnectWait):
		return false
	}
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}

// isGone says that a stream or its reader has been deleted, or lost with the server's store.
func isGone(err error) bool {
	return isAny(err, jetstream.ErrStreamNotFound, jetstream.ErrConsumerNotFound, jetstream.ErrBucketNotFound)
}

// The server's codes that package jetstream has no name for.
const (
	noPeers           jetstream.ErrorCode = 10005
	tooManyConsumers  jetstream.ErrorCode = 10026
	streamOffline     jetstream.ErrorCode = 10118
	consumerOffline   jetstream.ErrorCode = 10119
	tooFewServers     jetstream.ErrorCode = 10074
	noServerResources jetstream.ErrorCode = 10023
	// noTier says that the account has no allowance for that many replicas.
	noTier jetstream.ErrorCode = 10120
)

// accountLimits names the setting behind each refusal.
var accountLimits = map[jetstream.ErrorCode]string{
	10002: "max_file", 10047: "max_file", 10027: "max_streams", tooManyConsumers: "max_consumers",
	10113: "max_bytes_required", 10121: "max_ack_pending", 10125: "max_request_batch",
}

func refusal(err error) jetstream.APIError {
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		return *refusal
	}
	return jetstream.APIError{}
}

// patienceFor is above zero for what a cluster says while it chooses a leader, or waits for a node.
func patienceFor(err error) time.Duration {
	switch refusal := refusal(err); {
	case refusal.ErrorCode == tooManyConsumers:
		return limitPatience
	case accountLimits[refusal.ErrorCode] != "":
		return 0
	case refusal.Code == http.StatusServiceUnavailable, refusal.ErrorCode == streamOffline, refusal.ErrorCode == consumerOffline,
		isAny(err, nats.ErrNoResponders, jetstream.ErrNoStreamResponse, jetstream.ErrConsumerLeadershipChanged, jetstream.ErrServerShutdown):
		return patience
	}
	return 0
}

func withLimit(err error) error {
	if name := accountLimits[refusal(err).ErrorCode]; name != "" {
		return fmt.Errorf("%w: that is the limit %s of the NATS account, which its operator must raise or lift", err, name)
	}
	return err
}
