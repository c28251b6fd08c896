// Command live runs the core scenarios against a real DigitalOcean account, and
// probes the behaviours of its API that the simulator can only guess.
// CONTRIBUTING.md says how to run it and what it costs.
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

const confirmation = "create-billed-load-balancers"

func main() {
	if err := run(untilSignalled(), os.Getenv, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "e2e-live:", err)
		os.Exit(1)
	}
}

// untilSignalled returns a context that ends when the run should. Only a Ctrl-C after that
// abandons the clean-up: a hang-up or a SIGTERM often comes twice, as shells and make pass it on.
func untilSignalled() context.Context {
	// Uncaught, a write to a closed pipe would end the program. Ignored, it would be so in children too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		signal.Reset(os.Interrupt)
		cancel()
	}()
	return ctx
}

type options struct {
	token   string
	api     *url.URL
	droplet int
	// project and subnet are optional, and each allows one more probe.
	project, subnet string
}

// readOptions has variables of its own, so that a token exported for another tool is never used.
func readOptions(getenv func(string) string) (options, error) {
	o := options{
		token:   strings.TrimSpace(getenv("MOORING_LIVE_TOKEN")),
		project: getenv("MOORING_LIVE_PROJECT"),
		subnet:  getenv("MOORING_LIVE_SUBNET"),
	}
	var problems []string
	if o.token == "" {
		problems = append(problems, "MOORING_LIVE_TOKEN: give a DigitalOcean token")
	}
	if getenv("MOORING_LIVE_CONFIRM") != confirmation {
		problems = append(problems, "MOORING_LIVE_CONFIRM: set it to "+confirmation+", which is what this does")
	}
	var err error
	if o.droplet, err = strconv.Atoi(getenv("MOORING_LIVE_DROPLET")); err != nil || o.droplet <= 0 {
		problems = append(
			problems,
			"MOORING_LIVE_DROPLET: give the ID of a Droplet with a public IPv4 address, to be the backend",
		)
	}
	o.api, err = url.Parse(cmp.Or(getenv("MOORING_LIVE_URL"), "https://api.digitalocean.com"))
	if err != nil || o.api.Host == "" || o.api.Scheme != "http" && o.api.Scheme != "https" {
		problems = append(problems, "MOORING_LIVE_URL: give a URL that starts with https://, or leave it unset")
	}
	if len(problems) > 0 {
		return o, errors.New("nothing was sent:\n  - " + strings.Join(problems, "\n  - "))
	}
	return o, nil
}

func run(ctx context.Context, getenv func(string) string, out io.Writer) (err error) {
	o, err := readOptions(getenv)
	if err != nil {
		return err
	}
	g := newGuard(http.DefaultTransport, o, "mooring-live-"+strings.ToLower(rand.Text()[:10])+"-")
	account := newAPI(g)
	droplet, err := account.droplet(ctx, o.droplet)
	if err != nil {
		return err
	}
	if !dosim.HasSizeUnit(droplet.Region.Slug) {
		return fmt.Errorf(
			"MOORING_LIVE_DROPLET is in %s, which lacks the size_unit that the probes need: give a Droplet in another region",
			droplet.Region.Slug,
		)
	}
	fmt.Fprintf(out, "Creating load balancers named %s* in %s, through %s.\n", g.prefix, droplet.Region.Slug, o.api.Host)
	defer func() {
		fmt.Fprintln(out, "\nCleaning up.")
		left := cleanUp(context.WithoutCancel(ctx), g)
		if left == nil {
			fmt.Fprintln(out, "Nothing is left.")
		}
		err = errors.Join(err, left, g.violations())
	}()

	fmt.Fprintln(out, "\nScenarios:")
	failed := runScenarios(ctx, g, droplet, out)

	fmt.Fprintln(out, "\nProbes:")
	findings, err := probe(ctx, g, droplet, o)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, f := range findings {
		fmt.Fprintf(table, "  %s\t%s\n", f.question, f.answer)
	}
	return errors.Join(failed, err, table.Flush())
}
