package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/forecast"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/deployed"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/survey"
)

// maxValue is how much of a field's value is shown, unless the format is wide.
const maxValue = 300

func (s *session) planCommand() *cobra.Command {
	var output format
	var input files
	var strict bool
	var how applyFlags
	cmd := &cobra.Command{
		Use:   "plan [-f FILE...]",
		Short: "Show what Mooring would do to the load balancers, and write nothing",
		Long: "Show what Mooring would do to the load balancers, field by field, and whether each IP survives. Nothing is written.\n\n" +
			"With -f, it previews kubectl apply by a dry run, which needs the permissions of kubectl diff. Without, it covers the live Services of every namespace: the check to run before switching to Mooring.",
		Example: "  kubectl mooring plan\n  kubectl mooring plan -f service.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			var set *manifest.Set
			var err error
			if len(input.paths)+len(args) > 0 {
				if set, err = s.readApplicable(input, args); err != nil {
					return err
				}
			}
			outcomes, err := s.plan(cmd.Context(), set, how)
			if err != nil {
				return err
			}
			found := slices.ContainsFunc(
				outcomes,
				func(o forecast.Outcome) bool { return o.Troubled() || strict && len(o.Changes)+len(o.Notes) > 0 },
			)
			return cmp.Or(
				output.print(s.Out, itemsOf(outcomes), func(w io.Writer) { writePlan(w, outcomes, output) }),
				foundIf(found),
			)
		},
	}
	output.addFlag(cmd)
	input.addFlags(cmd)
	how.addFlags(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "Exit with 3 for any change or warning too")
	return cmd
}

// plan forecasts the manifests or, with none, the live Services.
func (s *session) plan(ctx context.Context, set *manifest.Set, how applyFlags) ([]forecast.Outcome, error) {
	cluster, err := s.readCluster(ctx)
	if err != nil {
		return nil, err
	}
	var steps []forecast.Step
	var refused []forecast.Outcome
	if set == nil {
		for _, svc := range cluster.Owners() {
			if s.covers(svc.Namespace) {
				steps = append(steps, forecast.Standing(svc))
			}
		}
	} else if steps, refused, err = s.applying(ctx, set, &cluster, how); err != nil {
		return nil, err
	}
	controllers, err := s.controllers(ctx)
	if err != nil {
		return nil, err
	}
	outcomes, err := s.forecast(
		ctx,
		cluster,
		controllers,
		slices.DeleteFunc(steps, func(step forecast.Step) bool { return !step.Matters() }),
	)
	return append(outcomes, refused...), err
}

// applying returns a step for each manifest that the API server accepts, and an outcome for each that it refuses.
func (s *session) applying(
	ctx context.Context,
	set *manifest.Set,
	cluster *survey.Cluster,
	how applyFlags,
) (steps []forecast.Step, refused []forecast.Outcome, err error) {
	if steps, refused, err = s.applyingShared(ctx, set, cluster); err != nil {
		return nil, nil, err
	}
	seen := map[string]manifest.Position{}
	for _, svc := range set.Services {
		svc.Object.Namespace = cmp.Or(svc.Object.Namespace, s.namespace)
		if !s.covers(svc.Object.Namespace) {
			return nil, nil, usagef(
				"%s: the Service is in namespace %s, and -n says %s; leave -n out",
				svc.Position,
				word(svc.Object.Namespace),
				word(s.namespace),
			)
		}
		if first, repeated := seen[svc.Name()]; repeated {
			return nil, nil, fmt.Errorf(
				"%s: Service %s is at %s too; give each Service once",
				svc.Position,
				word(svc.Name()),
				first,
			)
		}
		seen[svc.Name()] = svc.Position
		asked := forecast.Step{Before: cluster.Service(svc.Object.Namespace, svc.Object.Name), After: svc.Object}
		if !asked.Matters() {
			continue
		}
		switch step, err := s.preview(ctx, svc, asked.Before, how); {
		case err == nil:
			steps = append(steps, step)
		case refusesManifest(err):
			refused = append(refused, turnedDown(asked, err))
		default:
			return nil, nil, fmt.Errorf(
				"%s: the dry run failed; plan -f needs the permissions of kubectl diff: %w",
				svc.Position,
				err,
			)
		}
	}
	return steps, refused, nil
}

func turnedDown(step forecast.Step, err error) forecast.Outcome {
	o := forecast.Ignored(step, "Kubernetes refuses the manifest: "+err.Error())
	o.Action = forecast.Refuse
	return o
}

// forecast puts each step to the controller of its class. The outcomes of those that share with them come last.
func (s *session) forecast(
	ctx context.Context,
	cluster survey.Cluster,
	controllers deployed.Controllers,
	steps []forecast.Step,
) ([]forecast.Outcome, error) {
	steps = withSharing(cluster, steps)
	outcomes := make([]forecast.Outcome, len(steps))
	for i, step := range steps {
		outcomes[i] = forecast.Ignored(step, unserved(step.Class()))
	}
	for _, c := range controllers {
		var services []*corev1.Service
		for _, step := range steps {
			if step.Class() == c.Config.Class {
				if forecast.StandsIn(step.After) {
					services = append(cluster.MembersOf(step.After.Name), services...)
				}
				services = append(services, step.After)
			}
		}
		if len(services) == 0 {
			continue
		}
		seen, err := s.survey(ctx, cluster, &c)
		if err == nil {
			err = seen.Prepare(ctx, services...)
		}
		if err != nil {
			return nil, err
		}
		scene := forecast.Scene{
			World:    seen.World,
			Policy:   c.Config.Policy(),
			Unplaced: seen.Unplaced,
			Shared:   cluster.Shared,
			Now:      time.Now(),
		}
		foretold := forecast.Together(scene, cluster.Services, steps, c.Config.FirewallName != "")
		for i, step := range steps {
			if step.Class() == c.Config.Class {
				outcomes[i] = foretold[step]
				if cluster.SharedHidden != nil && forecast.Joins(step.After) != "" {
					outcomes[i] = unseen(step, cluster.SharedHidden)
				}
			}
		}
	}
	return outcomes, nil
}

func unserved(class string) string {
	if class == "" {
		return "No Mooring controller was found for Services without a loadBalancerClass, so this one is left to the cluster's own."
	}
	return fmt.Sprintf(
		"No Mooring controller was found for the class %[1]s. Install one with that LB_CLASS; to preview it, use --lb-class=%[1]s.",
		word(class),
	)
}

func writePlan(w io.Writer, outcomes []forecast.Outcome, output format) {
	if len(outcomes) == 0 {
		fmt.Fprintln(w, "No Services of type LoadBalancer.")
		return
	}
	actions, endangered, changed := map[forecast.Action]int{}, 0, 0
	for _, o := range outcomes {
		writeOutcome(w, o, output)
		fmt.Fprintln(w)
		actions[o.Action]++
		if o.IP == forecast.Lost || o.IP == forecast.AtRisk {
			endangered++
		}
		if o.Action == forecast.Delete ||
			slices.ContainsFunc(o.Changes, func(c forecast.Change) bool { return !c.OfStatus() }) {
			changed++
		}
	}
	var counts []string
	for _, action := range slices.Sorted(maps.Keys(actions)) {
		counts = append(counts, fmt.Sprintf("%d to %s", actions[action], action))
	}
	fmt.Fprintf(
		w,
		"Plan: %s. %s written to, %s lost or at risk.\n",
		strings.Join(counts, ", "),
		count(changed, "load balancer"),
		count(endangered, "IP"),
	)
}

func writeOutcome(w io.Writer, o forecast.Outcome, output format) {
	fmt.Fprintf(w, "%s: %s", word(o.Namespace+"/"+o.Service), o.Action)
	switch o.IP {
	case forecast.Kept:
		fmt.Fprint(w, ", IP kept")
	case forecast.New:
		fmt.Fprint(w, ", new IP")
	case forecast.Lost:
		fmt.Fprint(w, ", IP LOST")
	case forecast.AtRisk:
		fmt.Fprint(w, ", IP AT RISK")
	}
	fmt.Fprintln(w)
	if lb := o.LoadBalancer; lb != nil {
		facts := slices.DeleteFunc(
			[]string{string(lb.ID), string(lb.Type), lb.IP},
			func(fact string) bool { return fact == "" },
		)
		fmt.Fprintf(w, "  Load balancer %s (%s)\n", word(lb.Name), line(strings.Join(facts, ", ")))
	}
	if o.Shared != "" {
		fmt.Fprintf(w, "  Member of slb/%s\n", word(o.Shared))
	}
	if o.Reason != "" {
		fmt.Fprintf(w, "  %s\n", line(strings.TrimSpace(o.Reason)))
	}

	value := func(text string) string {
		if len(text) > maxValue && output != formatWide {
			return line(strings.ToValidUTF8(text[:maxValue], "")) + "... (-o wide shows all)"
		}
		return line(cmp.Or(text, "unset"))
	}
	for _, c := range o.Changes {
		switch {
		case o.LoadBalancer.ID == "":
			fmt.Fprintf(w, "  + %s: %s\n", c.Field, value(c.To))
			continue
		case c.Drift:
			fmt.Fprintf(w, "  ~ %s, which was changed outside Kubernetes\n", c.Field)
		default:
			fmt.Fprintf(w, "  ~ %s\n", c.Field)
		}
		fmt.Fprintf(w, "      - %s\n      + %s\n", value(c.From), value(c.To))
	}
	for _, n := range o.Notes {
		fmt.Fprintf(w, "  %s (%s): %s\n", severityOf(!n.Blocking), n.Reason, line(n.Message))
	}
}
