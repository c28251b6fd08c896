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
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/forecast"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/debounce"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const (
	// waitInterval is how often each Service is read. A watch would need more than the right to get it.
	waitInterval = 500 * time.Millisecond
	// waitGrace is how long a refusal must stand. What mends it may be the next object of the same apply.
	waitGrace = 2 * time.Second
	// waitReadLimit keeps a request that hangs from outlasting the timeout by much.
	waitReadLimit = 10 * time.Second
)

// The reasons of a wait, besides those of conditions and of list's health.
const (
	notFound        = "NotFound"
	deleted         = "Deleted"
	notLoadBalancer = "NotLoadBalancer"
)

// progress is how far a Service has come.
type progress struct {
	Ready bool `json:"ready"`
	// NeedsPerson is set if more waiting would not help.
	NeedsPerson bool   `json:"needsPerson"`
	Reason      string `json:"reason"`
	Message     string `json:"message"`
}

// awaited is a Service or a SharedLoadBalancer that is waited for.
type awaited struct {
	Namespace string `json:"namespace"`
	Service   string `json:"service"`
	progress

	existed bool
	// stuckSince is when it began to need a person.
	stuckSince time.Time
}

func (s *session) waitCommand() *cobra.Command {
	var output format
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:  "wait SERVICE...",
		Args: cobra.MinimumNArgs(1),
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
			return s.completeServices(cmd, nil, prefix)
		},
		Short: "Wait until Services, as they are now, are ready and synced",
		Long: "Wait until Services, as they are now, are ready and synced. Unlike kubectl wait, it does not pass on the conditions from before an edit.\n\n" +
			"It exits with 3 and the reason on a timeout, or at once if only a person can help. It needs only the right to get each Service.",
		Example: "  kubectl mooring wait web --timeout=5m\n  kubectl mooring wait shop/web shop/api slb/edge",
		RunE: func(cmd *cobra.Command, args []string) error {
			if timeout < 0 {
				return usagef("--timeout is negative; give a time such as 5m, or 0 to check once")
			}
			all, err := s.wait(cmd.Context(), args, timeout)
			if err != nil {
				return err
			}
			return cmp.Or(output.print(s.Out, itemsOf(all), func(w io.Writer) {
				for _, a := range all {
					if a.Ready {
						fmt.Fprintln(w, paragraph(a.String(), "  "))
					}
				}
			}), unready(all, timeout))
		},
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 10*time.Minute, "How long to wait for all of them; 0 checks once")
	output.addFlag(cmd)
	return cmd
}

// wait returns once all are ready, one needs a person, or the time is up.
func (s *session) wait(ctx context.Context, args []string, timeout time.Duration) ([]*awaited, error) {
	if err := s.connect(); err != nil {
		return nil, err
	}
	var all []*awaited
	for _, arg := range args {
		namespace, name := s.serviceKey(arg)
		if len(validation.IsDNS1123Subdomain(namespace))+len(validation.IsDNS1123Subdomain(name)) > 0 {
			return nil, usagef("%s cannot name a Service; write NAME, NAMESPACE/NAME or slb/NAME, in lower case", word(arg))
		}
		all = append(all, &awaited{Namespace: namespace, Service: name})
	}

	for deadline := time.Now().Add(timeout); ; {
		ready, stuck := true, false
		for _, a := range all {
			was := a.progress
			if err := s.look(ctx, a); err != nil {
				return nil, err
			}
			if a.progress != was && !a.Ready && printers.IsTerminal(s.ErrOut) {
				s.notef("Waiting for %s", a)
			}
			if !a.NeedsPerson || !was.NeedsPerson {
				a.stuckSince = time.Now()
			}
			ready, stuck = ready && a.Ready, stuck || time.Since(a.stuckSince) >= waitGrace
			if a.Reason == unknown && was.Reason != "" && time.Now().After(deadline) {
				return all, nil // each of the others could hang for as long
			}
		}
		left := time.Until(deadline)
		if ready || stuck || left <= 0 {
			return all, nil
		}
		if !debounce.Sleep(ctx, min(left, waitInterval)) {
			return nil, fmt.Errorf("stopped waiting: %w", context.Cause(ctx))
		}
	}
}

// look reads a Service again. It sits out an outage of the API server, but not one that is there from the start.
func (s *session) look(ctx context.Context, a *awaited) error {
	ctx, cancel := context.WithTimeout(ctx, waitReadLimit)
	defer cancel()
	switch svc, err := s.owner(ctx, a.Namespace, a.Service); {
	case err == nil:
		a.progress, a.existed = progressOf(svc), true
	case apierrors.IsNotFound(err) && a.existed:
		a.progress = progress{NeedsPerson: true, Reason: deleted, Message: "It was deleted during the wait."}
	case apierrors.IsNotFound(err):
		a.progress = progress{Reason: notFound, Message: "It does not exist. Check the name and the namespace."}
	case a.Reason == "" || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return fmt.Errorf("reading %s: %w", ownerName(a.Namespace+"/"+a.Service), err)
	default:
		a.progress = progress{Reason: unknown, Message: fmt.Sprintf("It cannot be read: %v.", err)}
	}
	return nil
}

// progressOf judges a Service by its status alone.
func progressOf(svc *corev1.Service) progress {
	ready, synced := meta.FindStatusCondition(
		svc.Status.Conditions,
		report.ConditionReady,
	), meta.FindStatusCondition(
		svc.Status.Conditions,
		report.ConditionSynced,
	)
	switch {
	case svc.DeletionTimestamp != nil:
		return progress{NeedsPerson: true, Reason: deleted, Message: "It is being deleted."}
	case !isLoadBalancer(svc):
		return progress{
			NeedsPerson: true,
			Reason:      notLoadBalancer,
			Message: fmt.Sprintf(
				"Its type is %s, so it gets no load balancer. Set spec.type to LoadBalancer.",
				svc.Spec.Type,
			),
		}
	case ready == nil || synced == nil:
		class := "Services without a loadBalancerClass"
		if name := forecast.ClassOf(svc); name != "" {
			class = "the loadBalancerClass " + word(name)
		}
		return progress{
			Reason:  unreported,
			Message: fmt.Sprintf("No controller has reported on it. Check that Mooring runs, and serves %s.", class),
		}
	case !report.IsCurrent(svc) && synced.Status == metav1.ConditionTrue:
		return progress{
			Reason:  editPending,
			Message: "The controller has not reported on its latest edit. If this lasts, check that it runs, and is v0.2.0 or later.",
		}
	case !report.IsCurrent(svc):
		return progress{
			Reason: editPending,
			Message: fmt.Sprintf(
				"The controller has not finished with its latest edit. It last said %s: %s",
				synced.Reason,
				synced.Message,
			),
		}
	case synced.Status != metav1.ConditionTrue:
		return progress{
			NeedsPerson: report.Reason(synced.Reason).NeedsPerson(),
			Reason:      synced.Reason,
			Message:     synced.Message,
		}
	}
	p := progress{Ready: ready.Status == metav1.ConditionTrue, Reason: ready.Reason, Message: ready.Message}
	if synced.Reason != string(report.Synced) {
		p.Message += "\nWarning: " + synced.Message
	}
	return p
}

func (a *awaited) String() string {
	return fmt.Sprintf("%s: %s. %s", ownerName(a.Namespace+"/"+a.Service), word(a.Reason), a.Message)
}

// unready returns the error that names those which are not ready, if there are any.
func unready(all []*awaited, timeout time.Duration) error {
	lines := []string{fmt.Sprintf("not ready after %v:", timeout)}
	if slices.ContainsFunc(all, func(a *awaited) bool { return a.NeedsPerson }) {
		lines[0] = "not ready, and waiting will not help:"
	}
	for _, a := range all {
		if !a.Ready {
			lines = append(lines, "  "+strings.ReplaceAll(a.String(), "\n", "\n    "))
		}
	}
	if len(lines) == 1 {
		return nil
	}
	return &exitError{exitFound, strings.Join(lines, "\n")}
}
