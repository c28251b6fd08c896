package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// waitInterval is how often each Service is read. A watch would need more than the right to get it.
	waitInterval = 500 * time.Millisecond
	// waitGrace is how long a refusal must last before the wait gives up. The next object of the apply may mend it.
	waitGrace = 2 * time.Second
	// waitReadLimit keeps a request that hangs from outlasting the timeout by much.
	waitReadLimit = 10 * time.Second
)

// The reasons of a wait, besides those of conditions and of list's health.
const (
	notFound        = "NotFound"
	deleted         = "Deleted"
	notLoadBalancer = "NotLoadBalancer"
	noReadyEndpoint = "NoEndpoints"
)

// The values of --for.
const (
	forSynced  = "synced"
	forServing = "serving"
)

// progress is how far a Service has come.
type progress struct {
	Ready bool `json:"ready"`
	// NeedsPerson is set if more waiting would not help.
	NeedsPerson bool   `json:"needsPerson"`
	Reason      string `json:"reason"`
	Message     string `json:"message"`
}

func waitingf(reason, format string, args ...any) progress {
	return progress{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func stuckf(reason, format string, args ...any) progress {
	return progress{NeedsPerson: true, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// awaited is a Service or a SharedLoadBalancer that is waited for.
type awaited struct {
	Namespace string `json:"namespace"`
	Service   string `json:"service"`
	progress

	key     claim.Key
	existed bool
	// stuckSince is when it began to need a person.
	stuckSince time.Time
}

func (a *awaited) isStuck() bool { return a.NeedsPerson && time.Since(a.stuckSince) >= waitGrace }

func (a *awaited) String() string {
	return fmt.Sprintf("%s: %s. %s", ownerName(a.key), word(a.Reason), a.Message)
}

type waitFlags struct {
	output   format
	timeout  time.Duration
	goal     string
	input    files
	selector string
	all      bool
}

func (s *session) waitCommand() *cobra.Command {
	var f waitFlags
	cmd := &cobra.Command{
		Use:               "wait (SERVICE... | -f FILE... | -l SELECTOR | --all)",
		ValidArgsFunction: s.completeAnyWith(s.serviceNames),
		Short:             "Wait until Services, as they are now, are ready and synced",
		Long: "Wait until Services, as they are now, are ready and synced. " +
			"Unlike kubectl wait, it does not pass on the conditions from before an edit.\n\n" +
			"It exits with 3 and the reason on a timeout, or at once if only a person can help. " +
			"With names or -f, it needs only the right to get each Service.",
		Example: "  kubectl mooring wait web --timeout=5m\n" +
			"  kubectl mooring wait shop/web shop/api slb/edge\n" +
			"  helm template web ./chart | kubectl mooring wait -f - --for=serving",
		RunE: func(cmd *cobra.Command, args []string) error { return s.runWait(cmd.Context(), f, args) },
	}
	f.output.addFlag(cmd)
	f.input.addFlags(cmd)
	flags := cmd.Flags()
	flags.DurationVar(&f.timeout, "timeout", 10*time.Minute, "How long to wait for all of them; 0 checks once")
	flags.StringVar(&f.goal, "for", forSynced, "synced, or serving to wait for a ready endpoint too")
	flags.StringVarP(&f.selector, "selector", "l", "", "Wait for those that have these labels")
	flags.BoolVar(&f.all, "all", false, "Wait for all in the namespace, or with -A in the cluster")
	goals := cobra.FixedCompletions([]string{forSynced, forServing}, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("for", goals) // fails only for an unknown flag
	return cmd
}

func (s *session) runWait(ctx context.Context, f waitFlags, args []string) error {
	if f.timeout < 0 {
		return usagef("--timeout is negative; give a time such as 5m, or 0 to check once")
	}
	if f.goal != forSynced && f.goal != forServing {
		return usagef("--for is %s; use %s or %s", word(f.goal), forSynced, forServing)
	}
	targets, err := s.waitTargets(ctx, f, args)
	if err != nil {
		return err
	}
	if len(targets.all) == 0 {
		s.notef("There is no load balancer to wait for.")
	}
	if err := s.wait(ctx, targets, f); err != nil {
		return err
	}
	err = f.output.print(s.Out, itemsOf(targets.all), func(w io.Writer) {
		for _, a := range targets.all {
			if a.Ready {
				fmt.Fprintln(w, paragraph(a.String(), "  "))
			}
		}
	})
	return cmp.Or(err, unready(targets.all, f.timeout))
}

// wait returns once all are ready, one needs a person, or the time is up.
func (s *session) wait(ctx context.Context, targets waitTargets, f waitFlags) error {
	deadline := time.Now().Add(f.timeout)
	for {
		read := targets.newRound(ctx)
		for _, a := range targets.all {
			was := a.progress
			if err := s.look(ctx, a, read, f.goal); err != nil {
				return err
			}
			if a.progress != was && !a.Ready && printers.IsTerminal(s.ErrOut) {
				s.notef("Waiting for %s", a)
			}
			if a.NeedsPerson && !was.NeedsPerson {
				a.stuckSince = time.Now()
			}
			apiServerIsDown := a.Reason == unknown && was.Reason != ""
			if apiServerIsDown && time.Now().After(deadline) {
				return nil // Each of the remaining reads could hang until its own limit.
			}
		}
		allReady := !slices.ContainsFunc(targets.all, func(a *awaited) bool { return !a.Ready })
		left := time.Until(deadline)
		if allReady || slices.ContainsFunc(targets.all, (*awaited).isStuck) || left <= 0 {
			return nil
		}
		if !loop.Sleep(ctx, min(left, waitInterval)) {
			return fmt.Errorf("stopped waiting: %w", context.Cause(ctx))
		}
	}
}

// look reads an owner again. If the API server is down, the first look fails, and a later one goes on waiting.
func (s *session) look(ctx context.Context, a *awaited, read ownerReader, goal string) error {
	ctx, cancel := context.WithTimeout(ctx, waitReadLimit)
	defer cancel()
	var found progress
	owner, err := read(ctx, a.key)
	if err == nil {
		a.existed = true
		found, err = s.progressTo(ctx, goal, owner)
	}
	isFirstLook := a.Reason == ""
	switch {
	case err == nil:
		a.progress = found
	case apierrors.IsNotFound(err) && a.existed:
		a.progress = stuckf(deleted, "It was deleted during the wait.")
	case apierrors.IsNotFound(err):
		a.progress = waitingf(notFound, "It does not exist. Check the name and the namespace.")
	case isFirstLook || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return fmt.Errorf("reading %s: %w", ownerName(a.key), err)
	default:
		a.progress = waitingf(unknown, "It cannot be read: %v.", err)
	}
	return nil
}

// progressTo is progressOf, but to be serving a Service needs a ready endpoint too.
func (s *session) progressTo(ctx context.Context, goal string, owner *claim.Owner) (progress, error) {
	p := progressOf(owner)
	// A SharedLoadBalancer has no endpoints of its own.
	if !p.Ready || goal != forServing || owner.IsShared() {
		return p, nil
	}
	census, err := endpoints.Count(ctx, s.kube, owner.Qualified())
	switch {
	case err != nil:
		return progress{}, err
	case census.Total == 0:
		return waitingf(noReadyEndpoint, "It has no endpoint. Check that its selector matches some Pods."), nil
	case census.Ready == 0:
		return waitingf(noReadyEndpoint, "None of its endpoints is ready. Check the Pods and their readiness probes."), nil
	}
	return p, nil
}

// progressOf judges a Service by its status alone.
func progressOf(owner *claim.Owner) progress {
	ready := owner.Condition(report.ConditionReady)
	synced := owner.Condition(report.ConditionSynced)
	switch {
	case isGoing(owner):
		return stuckf(deleted, "It is being deleted.")
	case !owner.IsLoadBalancer:
		return stuckf(notLoadBalancer, "Its type is %s, so it gets no load balancer. Set spec.type to LoadBalancer.",
			owner.Spec.Type)
	case ready == nil || synced == nil:
		return waitingf(unreported, "No controller has reported on it. Check that Mooring runs, and serves %s.",
			describeClass(owner.Class))
	case !owner.StatusIsCurrent() && synced.Status == metav1.ConditionTrue:
		return waitingf(editPending, "The controller has not reported on its latest edit. "+
			"If this lasts, check that it runs, and is v0.2.0 or later.")
	case !owner.StatusIsCurrent():
		return waitingf(editPending, "The controller has not finished with its latest edit. It last said %s: %s",
			synced.Reason, synced.Message)
	case synced.Status != metav1.ConditionTrue:
		needsPerson := report.Reason(synced.Reason).NeedsPerson()
		return progress{NeedsPerson: needsPerson, Reason: synced.Reason, Message: synced.Message}
	}
	p := progress{Ready: ready.Status == metav1.ConditionTrue, Reason: ready.Reason, Message: ready.Message}
	if synced.Reason != string(report.Synced) {
		p.Message += "\nWarning: " + synced.Message
	}
	return p
}

func describeClass(class string) string {
	if class == "" {
		return "Services without a loadBalancerClass"
	}
	return "the loadBalancerClass " + word(class)
}

// unready returns the error that names those which are not ready, if there are any.
func unready(all []*awaited, timeout time.Duration) error {
	var lines []string
	for _, a := range all {
		if !a.Ready {
			lines = append(lines, "  "+strings.ReplaceAll(a.String(), "\n", "\n    "))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	heading := fmt.Sprintf("not ready after %v:", timeout)
	if slices.ContainsFunc(all, func(a *awaited) bool { return a.NeedsPerson }) {
		heading = "not ready, and waiting will not help:"
	}
	return &exitError{exitFound, heading + "\n" + strings.Join(lines, "\n")}
}
