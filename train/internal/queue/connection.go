// Package queue hands jobs to workers through NATS JetStream, which delivers, retries and
// stores them. A job may be done twice, so it must be a pure function of its bytes.
//
// Every run shares one work-queue stream of jobs, and has a stream of results and an object
// store of its own.
package queue

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/pounce/pounce/env/spec"
)

// Server is a NATS server with JetStream, and how to be let in.
type Server struct {
	// URL may list several servers with commas, and hold a user and password or a token.
	URL string
	// Credentials, CA, Certificate and Key are optional paths: of a .creds file, of the
	// authority that signed the server's certificate, and of the client's certificate and key.
	Credentials, CA, Certificate, Key string
}

// hosts returns the part of the URL that may be shown.
func (s Server) hosts() (string, error) {
	var hosts []string
	for address := range strings.SplitSeq(s.URL, ",") {
		if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		// The parser's own error would quote the password.
		parsed, err := url.Parse(address)
		if err != nil || parsed.Host == "" || strings.Contains(parsed.Path+parsed.RawQuery+parsed.Fragment, "@") {
			return "", spec.Errorf("the NATS address is not a URL such as nats://USER:PASSWORD@HOST:4222: write / ? # and , in a password with %% codes")
		}
		hosts = append(hosts, parsed.Host)
	}
	return strings.Join(hosts, ", "), nil
}

const reconnectWait = 500 * time.Millisecond

// connection outlives restarts of the server.
type connection struct {
	nats   *nats.Conn
	js     jetstream.JetStream
	hosts  string
	notify func(string)

	lock sync.Mutex
	// link ends when the server is lost, and another takes its place.
	link context.Context
	cut  context.CancelFunc
}

func connect(server Server, notify func(string)) (c *connection, err error) {
	if notify == nil {
		notify = func(string) {}
	}
	c = &connection{notify: notify}
	if c.hosts, err = server.hosts(); err != nil {
		return nil, err
	}
	c.link, c.cut = context.WithCancel(context.Background())
	options := []nats.Option{
		nats.Name("pounce"), nats.MaxReconnects(-1), nats.ReconnectWait(reconnectWait), nats.NoCallbacksAfterClientClose(),
		nats.PingInterval(10 * time.Second),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { c.lost() }),
		nats.ReconnectHandler(func(*nats.Conn) { notify("Reconnected to NATS.") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { notify(err.Error()) }),
	}
	if server.Credentials != "" {
		options = append(options, nats.UserCredentials(server.Credentials))
	}
	if server.CA != "" {
		options = append(options, nats.RootCAs(server.CA))
	}
	if server.Certificate != "" || server.Key != "" {
		options = append(options, nats.ClientCert(server.Certificate, server.Key))
	}
	if c.nats, err = nats.Connect(server.URL, options...); err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w: check that nats-server -js runs there, and the credentials", c.hosts, err)
	}
	if c.js, err = jetstream.New(c.nats); err == nil {
		_, err = c.js.AccountInfo(context.Background())
	}
	if err != nil {
		c.nats.Close()
		return nil, fmt.Errorf("cannot use JetStream at %s: %w: start the server as nats-server -js", c.hosts, err)
	}
	return c, nil
}

func (c *connection) lost() {
	c.notify("Lost the NATS server at " + c.hosts + "; waiting for it to come back.")
	c.lock.Lock()
	defer c.lock.Unlock()
	c.cut()
	c.link, c.cut = context.WithCancel(context.Background())
}
