package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/cluster"
)

func workerCommand() *cobra.Command {
	var (
		nats    natsFlags
		options cluster.Options
	)
	command := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play games and run trials for learners elsewhere",
		Long: `Serve every "train --nats URL" and "tune --nats URL" on a NATS server, until
stopped. Start the server as nats-server -js. A worker may join, leave or die at
any time, and never changes a result. It runs no command that a job names.`,
		Example: `  pounce worker --nats nats://127.0.0.1:4222
  pounce worker --nats tls://127.0.0.1:4222 --nats-creds pounce.creds --workers 4`,
		Args: arguments(),
		RunE: func(command *cobra.Command, _ []string) error {
			if nats.URL == "" {
				return spec.Errorf("worker needs --nats URL, such as nats://127.0.0.1:4222")
			}
			options.Notify = progress.say
			return cluster.Work(command.Context(), nats.Server, options)
		},
	}
	nats.add(command, "take jobs from the NATS server at `URL`")
	workersFlag(command, &options.Workers, "do `N` jobs at once")
	return command
}

// natsFlags name a server, and how to be let in.
type natsFlags struct{ train.Server }

func (f *natsFlags) add(command *cobra.Command, usage string) {
	flags := command.Flags()
	flags.StringVar(&f.URL, "nats", "", usage)
	flags.StringVar(&f.Credentials, "nats-creds", "", "sign in to NATS with a .creds `FILE`")
	flags.StringVar(&f.CA, "nats-ca", "", "trust the certificate authority in `FILE`")
	flags.StringVar(&f.Certificate, "nats-cert", "", "show NATS the client certificate in `FILE`")
	flags.StringVar(&f.Key, "nats-key", "", "the key `FILE` of --nats-cert")
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if f.URL == "" && (f.Server != train.Server{} || command.Flag("nats").Changed) {
			return spec.Errorf("--nats needs a URL, such as nats://127.0.0.1:4222")
		}
		return f.checkFiles()
	}
}

func (f *natsFlags) checkFiles() error {
	switch {
	case f.Certificate != "" && f.Key == "":
		return spec.Errorf("--nats-cert needs its key: add --nats-key FILE")
	case f.Key != "" && f.Certificate == "":
		return spec.Errorf("--nats-key needs its certificate: add --nats-cert FILE")
	}
	return cmp.Or(checkInput("--nats-creds", f.Credentials), checkInput("--nats-ca", f.CA),
		checkInput("--nats-cert", f.Certificate), checkInput("--nats-key", f.Key))
}

// checkInput does not open the file, which may be a pipe that can be read only once.
func checkInput(flag, path string) error {
	if path == "" {
		return nil
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return spec.Errorf("%s does not exist: give %s a file", path, flag)
	case err != nil:
		return spec.Errorf("%s: %w", flag, err)
	case info.IsDir():
		return spec.Errorf("%s is a directory: give %s a file", path, flag)
	}
	return nil
}
