package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// uptakeLimit outlasts a write to DigitalOcean.
const uptakeLimit = 30 * time.Second

// grant is a load balancer that a waiting Service can be given.
type grant struct {
	owner *claim.Owner
	lb    *model.LoadBalancer
	// binding has the grant, and is yet to be written.
	binding *binding.Binding
	// losses says what stops getting traffic.
	losses []string
}

func (s *session) adoptCommand() *cobra.Command {
	var all, yes bool
	cmd := &cobra.Command{
		Use:               "adopt SERVICE... | --all",
		ValidArgsFunction: s.completeWith(s.serviceNames),
		Short:             "Let waiting Services take the load balancers that they ask for",
		Long: "Grant waiting Services the load balancers that they ask for, or give a Service back the one " +
			"that another cluster took. Whatever those serve now loses its traffic. " +
			"A load balancer that another Service is bound to here is never granted.",
		Example: "  kubectl mooring adopt shop/web\n  kubectl mooring adopt slb/edge\n" +
			"  kubectl mooring adopt --all -A --yes",
		RunE: func(cmd *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return usagef("name the Services, or give --all")
			}
			return s.adopt(cmd.Context(), args, yes)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "Cover every waiting Service; -n confines that to one namespace")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "Do not ask")
	return cmd
}

func (s *session) adopt(ctx context.Context, args []string, yes bool) error {
	grants, err := s.findGrants(ctx, args)
	if err != nil {
		return err
	}
	if len(grants) == 0 {
		s.notef("No Service waits for a grant.")
		return nil
	}
	for _, g := range grants {
		fmt.Fprintf(s.Out, "%s takes load balancer %s (%s, IP %s).\n",
			g.owner.Key, word(g.lb.Name), word(g.lb.ID), word(g.lb.IP))
		for _, loss := range g.losses {
			fmt.Fprintf(s.Out, "  %s\n", screenOf(s.Out).message(loss, "  "))
		}
	}
	if !yes {
		if err := s.confirm(fmt.Sprintf("Grant %s?", count(len(grants), "load balancer"))); err != nil {
			return err
		}
	}
	// A grant covers only the Droplets that were shown. If the load balancer has gained others since, it has no effect.
	store := binding.NewStore(s.bindings, binding.Options{})
	for _, g := range grants {
		_, err := store.Save(ctx, g.binding)
		if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
			return refusef("LoadBalancerBinding %s has changed meanwhile; run this again", g.binding.Name)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(s.Out, "Granted %s to %s.\n", word(g.lb.ID), g.owner.Key)
	}
	s.awaitUptake(ctx, grants)
	return nil
}

// awaitUptake gives the controller time to withdraw each conflict.
// Otherwise a "kubectl mooring wait" that follows would see the old conflict, and give up.
func (s *session) awaitUptake(ctx context.Context, grants []grant) {
	ctx, cancel := context.WithTimeout(ctx, uptakeLimit)
	defer cancel()
	for _, g := range grants {
		isTakenUp := func(ctx context.Context) (bool, error) {
			owner, err := s.owner(ctx, g.owner.Key)
			return err == nil && progressOf(owner).Reason != string(report.OwnershipConflict), nil
		}
		if err := wait.PollUntilContextCancel(ctx, waitInterval, true, isTakenUp); err != nil {
			s.notef("The controller has yet to act on the grant. If that lasts, run: kubectl mooring why %s", g.owner.Key)
			return
		}
	}
}

// findGrants covers the Services named or, with none, all. It refuses a named one that waits for something else.
func (s *session) findGrants(ctx context.Context, args []string) ([]grant, error) {
	cluster, err := s.readCluster(ctx)
	if err != nil {
		return nil, err
	}
	owners, err := s.chosen(cluster, args)
	if err != nil {
		return nil, err
	}
	controllers, err := s.controllers(ctx)
	if err != nil {
		return nil, err
	}
	bindings, named := cluster.Bindings, len(args) > 0
	var grants []grant
	for _, owner := range owners {
		c := controllers.Serving(owner.Class)
		if c == nil && named {
			return nil, refusef("%s: %s", owner.Key, unserved(owner.Class))
		}
		if c == nil {
			continue
		}
		seen, err := s.readAccount(ctx, cluster, c)
		if err != nil {
			return nil, err
		}
		caches := seen.Caches
		caches.Bindings = bindings
		owner = caches.Owners.Get(owner.Key) // This copy has the controller's default annotations.
		taken := caches.For(owner, time.Now())
		now := assess.Alone(taken, owner)
		lb, b := engine.Grantable(taken)
		// Only a Service that is named gives up a load balancer that works.
		mayTake := lb != nil && (named || now.Live == nil)
		if mayTake && !slices.ContainsFunc(grants, func(g grant) bool { return g.lb.ID == lb.ID }) {
			losses := append(trafficLosses(lb, seen.NodeDroplets(ctx)), otherLosses(bindings, owner, now.Live, lb)...)
			grants = append(grants, grant{owner: owner, lb: lb, binding: b, losses: losses})
			bindings = bindings.With(b)
			continue
		}
		isRefused := now.Decision.Why != "" || now.Decision.Refusal != ""
		if named && isRefused {
			why := cmp.Or(now.Decision.Why, ownership.RefusedID(owner.Settings.Identity.ID, now.Decision.Refusal))
			return nil, refusef("a grant would not help %s. %s", owner.Key, owner.Reword(why))
		}
	}
	return grants, nil
}

// chosen returns the owners that the arguments name or, without arguments, all that want a load balancer.
func (s *session) chosen(cluster view.Cluster, args []string) ([]*claim.Owner, error) {
	wantsLB := func(owner *claim.Owner) bool { return owner.IsLoadBalancer && !isGoing(owner) }
	if len(args) == 0 {
		isLeftOut := func(owner *claim.Owner) bool { return !wantsLB(owner) || !s.covers(owner.Namespace) }
		return slices.DeleteFunc(slices.Clone(cluster.Owners), isLeftOut), nil
	}
	var owners []*claim.Owner
	for _, arg := range args {
		key := s.parseKey(arg)
		owner := cluster.Owner(key)
		if owner == nil && key.IsShared() {
			notFound := fmt.Errorf("found no SharedLoadBalancer %s; see kubectl get slb", word(key.Name))
			return nil, cmp.Or(cluster.SharedHidden, notFound)
		}
		if owner != nil && owner.JoinsShared() != "" {
			return nil, refusef("%s is a member, and asks for no load balancer itself; run: kubectl mooring adopt slb/%s",
				word(arg), word(owner.JoinsShared()))
		}
		if owner == nil || !wantsLB(owner) {
			const text = "found no Service %s that wants a load balancer; give its name, or namespace/name"
			return nil, fmt.Errorf(text, word(arg))
		}
		owners = append(owners, owner)
	}
	return owners, nil
}

// trafficLosses says whom a load balancer forwards to now. A Droplet of another cluster has no Node name to show.
func trafficLosses(lb *model.LoadBalancer, nodes map[string]model.Droplet) []string {
	nodeOf := map[model.DropletID]string{}
	for name, droplet := range nodes {
		nodeOf[droplet.ID] = name
	}
	var ours, others, rules []string
	for _, id := range lb.Backends.Droplets {
		name, isNode := nodeOf[id]
		if isNode {
			ours = append(ours, name)
		} else {
			others = append(others, fmt.Sprint(id))
		}
	}
	slices.Sort(ours)
	for _, r := range lb.Rules {
		rules = append(rules, fmt.Sprintf("%s:%d to %d", r.EntryProtocol, r.EntryPort, r.TargetPort))
	}

	var lines []string
	if len(others) > 0 {
		lines = append(lines, "These Droplets are not Nodes of this cluster, and lose its traffic: "+prose.Some(others)+".")
	}
	if len(ours) > 0 {
		lines = append(lines, "It forwards to these Nodes of this cluster now: "+prose.Some(ours)+".")
	}
	if len(lines) == 0 {
		lines = append(lines, "DigitalOcean shows no backends for it.")
	}
	return append(lines, "The Service's ports replace its rules: "+strings.Join(rules, ", ")+".")
}

// otherLosses says what else changes hands. own is the Service's present load balancer, or nil.
func otherLosses(bindings *ownership.Index, owner *claim.Owner, own, lb *model.LoadBalancer) []string {
	var lines []string
	if own != nil {
		const text = "The Service leaves its present load balancer %s and the IP %s, which stay as an orphan."
		lines = append(lines, fmt.Sprintf(text, own.ID, word(own.IP)))
	}
	holder := bindings.Holder(lb.ID, owner.BindingName())
	if holder != nil {
		lines = append(lines, fmt.Sprintf("The %s LoadBalancerBinding %s gives it up.", holder.Phase(), holder.Name))
	}
	return lines
}
