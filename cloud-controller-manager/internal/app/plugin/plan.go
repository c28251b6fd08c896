package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

type planFlags struct {
	output   format
	input    files
	how      applyFlags
	prune    bool
	selector string
	failOn   failOn
	strict   bool
}

// planRequest is what a plan is about.
type planRequest struct {
	// manifests is nil for a plan of the live Services.
	manifests *manifest.Set
	how       applyFlags
	// prune selects what is deleted if the manifests lack it. It is nil without --prune.
	prune labels.Selector
}

// planResult is the JSON of plan.
type planResult struct {
	items[plan.Outcome]
	// Kept lists the retained and orphaned load balancers that would be narrowed or parked.
	Kept []plan.KeptChange `json:"kept,omitempty"`
	// DeletionsIgnored is set for -f without --prune.
	DeletionsIgnored bool `json:"deletionsIgnored,omitempty"`
}

func (s *session) planCommand() *cobra.Command {
	var f planFlags
	cmd := &cobra.Command{
		Use:   "plan [-f FILE... [--prune -l SELECTOR]]",
		Short: "Show what Mooring would do to the load balancers, and write nothing",
		Long: "Show what Mooring would do to the load balancers, field by field, and whether each IP survives. " +
			"Nothing is written.\n\n" +
			"With -f, it previews kubectl apply by a dry run, which needs the permissions of kubectl diff. " +
			"Add --prune to see what becomes of the Services that the input no longer has.\n\n" +
			"Without -f, it covers the live Services of every namespace: the check to run before switching to Mooring.",
		Example: "  kubectl mooring plan\n" +
			"  kubectl mooring plan -f service.yaml\n" +
			"  helm template web ./chart | kubectl mooring plan -f - --prune -l app.kubernetes.io/instance=web",
		RunE: func(cmd *cobra.Command, args []string) error { return s.runPlan(cmd.Context(), f, args) },
	}
	f.output.addFlag(cmd)
	f.input.addFlags(cmd)
	f.how.addFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.prune, "prune", false, "Also plan the deletion of what matches -l and is not in the input")
	flags.StringVarP(&f.selector, "selector", "l", "", "The labels of the live objects that --prune considers")
	flags.Var(&f.failOn, "fail-on",
		"What exits with 3: any of ip-loss, refusal, warning, change (default ip-loss,refusal)")
	flags.BoolVar(&f.strict, "strict", false, "Exit with 3 for any change or warning too")
	return cmd
}

func (s *session) runPlan(ctx context.Context, f planFlags, args []string) error {
	failures, err := f.failures()
	if err != nil {
		return err
	}
	request := planRequest{how: f.how}
	request.prune, err = f.pruneSelector()
	if err != nil {
		return err
	}
	if len(f.input.paths)+len(args) > 0 {
		request.manifests, err = s.readApplicable(f.input, args)
		if err != nil {
			return err
		}
	}
	result, err := s.plan(ctx, request)
	if err != nil {
		return err
	}
	result.DeletionsIgnored = request.manifests != nil && !f.prune
	err = f.output.print(s.Out, result, func(w io.Writer) { writePlan(w, result, f.output, screenOf(s.Out)) })
	return cmp.Or(err, foundIf(failures.matches(result)))
}

// failures returns the kinds of outcome that make the plan exit with 3.
func (f planFlags) failures() (failOn, error) {
	switch {
	case f.strict && len(f.failOn) > 0:
		return nil, usagef("--strict fails on everything that --fail-on can name; give only one of them")
	case f.strict:
		return allPlanFindings(), nil
	case len(f.failOn) > 0:
		return f.failOn, nil
	}
	return failOn{foundIPLoss, foundRefusal}, nil
}

// pruneSelector returns nil without --prune.
func (f planFlags) pruneSelector() (labels.Selector, error) {
	switch {
	case !f.prune && f.selector != "":
		return nil, usagef("-l selects what --prune may delete; add --prune")
	case !f.prune:
		return nil, nil
	case len(f.input.paths) == 0:
		return nil, usagef("--prune compares the cluster with manifests; name them with -f")
	case f.selector == "":
		return nil, usagef("--prune needs the labels of the release; add -l, such as -l app.kubernetes.io/instance=web")
	}
	return parseSelector(f.selector)
}

func (s *session) plan(ctx context.Context, request planRequest) (planResult, error) {
	cluster, err := s.readCluster(ctx)
	if err != nil {
		return planResult{}, err
	}
	var steps []plan.Step
	var refused []plan.Outcome
	if request.manifests == nil {
		steps = s.standing(cluster)
	} else {
		steps, refused, err = s.applying(ctx, request.manifests, cluster, request.how)
		if err != nil {
			return planResult{}, err
		}
	}
	if request.prune != nil {
		steps = append(steps, s.pruning(request.manifests, cluster, request.prune)...)
	}
	steps = slices.DeleteFunc(steps, func(step plan.Step) bool { return !step.Matters() })

	controllers, err := s.controllers(ctx)
	if err != nil {
		return planResult{}, err
	}
	coversKept := func(lastOwner claim.Key) bool { return s.covers(lastOwner.Namespace) }
	if request.manifests != nil {
		// A pipeline must not fail for what another release has left behind.
		coversKept = func(lastOwner claim.Key) bool {
			return slices.ContainsFunc(steps, func(step plan.Step) bool { return step.After.Key == lastOwner })
		}
	}
	result, err := s.planSteps(ctx, cluster, controllers, steps, coversKept)
	result.Items = append(result.Items, refused...)
	return result, err
}

// standing returns a step for each live owner, which stays as it is.
func (s *session) standing(cluster view.Cluster) []plan.Step {
	var steps []plan.Step
	for _, owner := range cluster.Owners {
		if s.covers(owner.Namespace) {
			steps = append(steps, plan.Standing(owner))
		}
	}
	return steps
}

// applying returns a step for each manifest that the API server accepts, and an outcome for each that it refuses.
// It fills in the namespaces that the manifests leave out.
func (s *session) applying(
	ctx context.Context,
	set *manifest.Set,
	cluster view.Cluster,
	how applyFlags,
) (steps []plan.Step, refused []plan.Outcome, err error) {
	steps, refused, err = s.applyingShared(ctx, set, cluster)
	if err != nil {
		return nil, nil, err
	}
	seen := map[string]manifest.Position{}
	for _, svc := range set.Services {
		svc.Object.Namespace, err = s.namespaceOf(svc)
		if err != nil {
			return nil, nil, err
		}
		first, repeated := seen[svc.Name()]
		if repeated {
			return nil, nil, fmt.Errorf("%s: Service %s is at %s too; give each Service once",
				svc.Position, word(svc.Name()), first)
		}
		seen[svc.Name()] = svc.Position

		asked := plan.Step{Before: cluster.Owner(claim.KeyOf(svc.Object)), After: view.OwnerOf(svc.Object)}
		if !asked.Matters() {
			continue
		}
		var live *corev1.Service
		if asked.Before != nil {
			live = asked.Before.Service
		}
		step, err := s.preview(ctx, svc, live, how)
		switch {
		case err == nil:
			steps = append(steps, step)
		case refusesManifest(err):
			refused = append(refused, turnedDown(asked, err))
		default:
			return nil, nil, dryRunFailed(svc.Position, err)
		}
	}
	return steps, refused, nil
}

func dryRunFailed(at manifest.Position, err error) error {
	return fmt.Errorf("%s: the dry run failed; plan -f needs the permissions of kubectl diff: %w", at, err)
}

func turnedDown(step plan.Step, err error) plan.Outcome {
	o := plan.Ignored(step, "Kubernetes refuses the manifest: "+err.Error())
	o.Action = plan.Refuse
	return o
}

// planSteps puts each step to the controller of its class. The outcomes of those that share with them come last.
// coversKept chooses, by their last owners, the retained and orphaned load balancers to plan for.
func (s *session) planSteps(
	ctx context.Context,
	cluster view.Cluster,
	controllers controllerconfig.Controllers,
	steps []plan.Step,
	coversKept func(lastOwner claim.Key) bool,
) (planResult, error) {
	steps = withSharing(cluster, steps)
	var result planResult
	result.Items = make([]plan.Outcome, len(steps))
	for i, step := range steps {
		result.Items[i] = plan.Ignored(step, unserved(step.Class()))
	}
	for _, c := range controllers {
		kept := slices.DeleteFunc(cluster.Bindings.All(), func(b *binding.Binding) bool {
			return b.Spec.Released == "" || b.Spec.Class != c.Config.Class || !coversKept(claim.KeyIn(b))
		})
		involved := involvedIn(cluster, c.Config.Class, steps, kept)
		// The account is read only for a controller that has something to plan.
		if len(involved) == 0 && len(kept) == 0 {
			continue
		}
		foretold, err := s.planFor(ctx, &c, cluster, steps, involved)
		if err != nil {
			return planResult{}, err
		}
		for i, step := range steps {
			if step.Class() != c.Config.Class {
				continue
			}
			result.Items[i] = foretold.Outcomes[step]
			if cluster.SharedHidden != nil && step.After.JoinsShared() != "" {
				result.Items[i] = unseen(step, cluster.SharedHidden)
			}
		}
		for _, change := range foretold.Kept {
			if coversKept(change.LastOwner()) {
				result.Kept = append(result.Kept, change)
			}
		}
	}
	return result, nil
}

// involvedIn returns the owners whose settings bear on the steps of one class, or on some kept load balancers.
func involvedIn(cluster view.Cluster, class string, steps []plan.Step, kept []*binding.Binding) []*claim.Owner {
	var live, planned []*claim.Owner
	for _, b := range kept {
		live = append(live, cluster.Owner(claim.KeyIn(b)))
		for _, holder := range b.Spec.Holders {
			live = append(live, cluster.Owner(claim.HolderKey(holder)))
		}
	}
	for _, step := range steps {
		if step.Class() != class {
			continue
		}
		if step.After.IsShared() {
			live = append(live, cluster.MembersOf(step.After.Name)...)
		}
		planned = append(planned, step.After)
	}
	return slices.DeleteFunc(slices.Concat(live, planned), func(owner *claim.Owner) bool { return owner == nil })
}

// planFor reads one controller's account, and returns what that controller would do.
func (s *session) planFor(
	ctx context.Context,
	c *controllerconfig.Controller,
	cluster view.Cluster,
	steps []plan.Step,
	involved []*claim.Owner,
) (plan.Plan, error) {
	seen, err := s.readAccount(ctx, cluster, c)
	if err != nil {
		return plan.Plan{}, err
	}
	if err := seen.Prepare(ctx, involved...); err != nil {
		return plan.Plan{}, err
	}
	return plan.Together(seen.Caches, steps, time.Now(), c.Config.FirewallName != "")
}

func unserved(class string) string {
	if class == "" {
		return "No Mooring controller was found for Services without a loadBalancerClass, " +
			"so this one is left to the cluster's own."
	}
	return fmt.Sprintf("No Mooring controller was found for the class %[1]s. "+
		"Install one with that LB_CLASS; to preview it, use --lb-class=%[1]s.", word(class))
}
