package training

import (
	"bytes"
	"crypto/tls"
	"encoding/pem"
	"io/fs"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// natsServer is the stock server, on loopback.
type natsServer struct {
	*server.Server
	t       *testing.T
	options server.Options
}

func startNATS(t *testing.T, options *server.Options) *natsServer {
	s := &natsServer{t: t, options: *options.Clone()}
	s.options.Host, s.options.Port, s.options.StoreDir, s.options.NoSigs = "127.0.0.1", server.RANDOM_PORT, t.TempDir(), true
	s.start()
	s.options.Port = s.Addr().(*net.TCPAddr).Port
	t.Cleanup(s.stop)
	return s
}

func (s *natsServer) start() {
	var err error
	if s.Server, err = server.NewServer(s.options.Clone()); err != nil {
		s.t.Fatal(err)
	}
	if s.Start(); !s.ReadyForConnections(patience) {
		s.t.Fatal("the server did not start")
	}
}

func (s *natsServer) stop() {
	s.Shutdown()
	s.WaitForShutdown()
}

// wantCleared allows only the empty stream of jobs, on which workers wait.
func (s *natsServer) wantCleared() {
	s.t.Helper()
	if info, err := s.Jsz(nil); err != nil || info.Streams != 1 || info.Messages != 0 {
		s.t.Errorf("left on the server: %+v (%v)", info, err)
	}
}

func TestClusterEndsWithTheBytesOfALocalRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	local, remote := t.TempDir(), t.TempDir()
	launch(t, smallRun("alphazero", local)...).wantStatus(statusDone)

	nats := startNATS(t, &server.Options{JetStream: true})
	learner := launch(t, smallRun("alphazero", remote, "--nats", nats.ClientURL())...)
	learner.untilSays("Waiting for workers")
	doomed, other := launch(t, "worker", "--nats", nats.ClientURL()), launch(t, "worker", "--nats", nats.ClientURL())
	reach := func(name string) {
		learner.until(name, func() bool { return fileExists(remote, "checkpoints", name+".safetensors") })
	}
	reach("000003")
	doomed.kill()
	reach("000007")
	nats.stop()
	learner.untilSays("Lost the NATS server")
	nats.start()
	learner.wantStatus(statusDone)

	wantSameCheckpoints(t, remote, local)
	nats.wantCleared()
	if !other.kill() {
		t.Errorf("the other worker ended:\n%s", other.said())
	}
}

func TestRunsShareAServerAndClearUp(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	nats := startNATS(t, &server.Options{JetStream: true, MaxPayload: 2048})
	launch(t, "worker", "--nats", nats.ClientURL())
	// Results this long go through the object store, or they would exceed the server's limit.
	study := []string{
		"tune", "tune-circlecat", "--trials", "3", "--workers", "1", "--json", "--set", "game=circlecat:rows=5,cols=5",
		"--set", "budget.games=64", "--set", "tune.games=10", "--set", "tune.leaders=1", "--set", "tune.repeats=1", "--out",
	}
	localRun, localStudy, remoteRun, remoteStudy := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	killed := launch(t, smallRun("dqn", remoteRun, "--nats", nats.ClientURL())...)
	tuner := launch(t, append(study, remoteStudy, "--nats", nats.ClientURL())...)
	killed.until("checkpoint", func() bool { return fileExists(remoteRun, "checkpoints", "000010.safetensors") })
	killed.kill()
	launch(t, "train", "--resume", remoteRun, "--nats", nats.ClientURL()).wantStatus(statusDone)
	tuner.wantStatus(statusDone)
	nats.wantCleared()

	launch(t, smallRun("dqn", localRun)...).wantStatus(statusDone)
	wantSameCheckpoints(t, remoteRun, localRun)
	launch(t, append(study, localStudy)...).wantStatus(statusDone)
	want, err := os.ReadFile(filepath.Join(localStudy, "best.safetensors"))
	if got, _ := os.ReadFile(filepath.Join(remoteStudy, "best.safetensors")); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the study's best checkpoint differs (%v)", err)
	}
}

func TestCredentialsAndTLSWorkAndStaySecret(t *testing.T) {
	t.Parallel()
	// This lends a certificate for 127.0.0.1.
	web := httptest.NewTLSServer(nil)
	web.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	const secret = "hunter2"
	nats := startNATS(t, &server.Options{
		JetStream: true, Username: "ada", Password: secret, TLSTimeout: patience.Seconds(),
		TLSConfig: &tls.Config{Certificates: web.TLS.Certificates, MinVersion: tls.VersionTLS12},
	})
	signIn := func(password string) []string {
		return []string{"--nats", "tls://ada:" + password + "@" + nats.Addr().String(), "--nats-ca", authority}
	}
	dir := t.TempDir()
	worker := launch(t, append([]string{"worker"}, signIn(secret)...)...)
	learner := launch(t, smallRun("alphazero", dir, append(signIn(secret), "--set", "budget.games=64")...)...)
	learner.wantStatus(statusDone)
	wrong, malformed := launch(t, append([]string{"worker"}, signIn(secret+"x")...)...), launch(t, append([]string{"worker"}, signIn(secret+"/x")...)...)
	wrong.wantStatus(statusFailed)
	malformed.wantStatus(statusUsage)

	written := worker.said() + learner.said() + wrong.said() + malformed.said()
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		written += string(data)
		return err
	})
	if err != nil || strings.Contains(written, secret) || !strings.Contains(wrong.said(), "Authorization") {
		t.Errorf("the password was written out, or the refusal is unclear (%v):\n%s", err, wrong.said())
	}
}

func TestWhatAClusterCannotDoIsRefused(t *testing.T) {
	plain := startNATS(t, &server.Options{})
	for want, refused := range map[string]struct {
		status int
		args   []string
	}{
		"nats-server -js":          {statusFailed, smallRun("alphazero", t.TempDir())},
		"qlearning cannot use":     {statusUsage, smallRun("qlearning", t.TempDir())},
		"a worker runs no command": {statusUsage, smallRun("dqn", t.TempDir(), "--set", "selfplay.opponents=exec:pounce engine random")},
	} {
		p := launch(t, append(refused.args, "--nats", plain.ClientURL())...)
		if p.wantStatus(refused.status); !strings.Contains(p.said(), want) {
			t.Errorf("got %q, want %q", p.said(), want)
		}
	}
}

func TestLearnerSavesIfTheStoreIsLost(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	nats, dir := startNATS(t, &server.Options{JetStream: true}), t.TempDir()
	learner := launch(t, smallRun("alphazero", dir, "--nats", nats.ClientURL(), "--set", "budget.games=1e6", "--set", "evaluation.every=1e6")...)
	learner.untilSays("Waiting for workers")
	launch(t, "worker", "--nats", nats.ClientURL())
	learner.untilSays("Training")
	nats.stop()
	nats.options.StoreDir = t.TempDir()
	nats.start()
	learner.wantStatus(statusFailed)
	states, _ := filepath.Glob(filepath.Join(dir, "state", "*"))
	if !strings.Contains(learner.said(), "--resume") || len(states) != 2 {
		t.Errorf("the states are %v, after:\n%s", states, learner.said())
	}
}
