package plugin

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

const orphanArgument = "ORPHAN is a binding's name, the last Service's namespace/name, " +
	"slb/NAME for a SharedLoadBalancer's, or a load balancer's ID."

func (s *session) releaseCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:               "release ORPHAN",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeWith(s.orphanNames),
		Short:             "Let go of a retained or orphaned load balancer, and leave it running",
		Long: "Delete the binding of a retained or orphaned load balancer. " +
			"It keeps running, and another Service or tool can then take it.\n\n" +
			orphanArgument,
		RunE: func(cmd *cobra.Command, args []string) error { return s.release(cmd.Context(), args[0], yes) },
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "Do not ask")
	return cmd
}

func (s *session) release(ctx context.Context, arg string, yes bool) error {
	if err := s.connect(); err != nil {
		return err
	}
	find := func() (*binding.Binding, error) {
		bindings, err := view.ReadBindings(ctx, s.bindings)
		if err != nil {
			return nil, err
		}
		b := s.bindingNamed(bindings, arg)
		if b == nil {
			return nil, notAnOrphan(arg)
		}
		return b, checkReleased(b)
	}
	b, err := find()
	if err != nil {
		return err
	}
	if !yes {
		asked := b
		const question = "Release %s? It keeps running and being billed, and is no longer kept for its Service."
		if err := s.confirm(fmt.Sprintf(question, orphanOf(b, nil))); err != nil {
			return err
		}
		b, err = find()
		if err != nil {
			return err
		}
		if b.UID != asked.UID || b.Spec.LoadBalancerID != asked.Spec.LoadBalancerID {
			return changedMeanwhile(arg)
		}
	}
	err = binding.NewStore(s.bindings, binding.Options{}).Drop(ctx, b)
	if apierrors.IsConflict(err) {
		return changedMeanwhile(arg)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(s.Out, "Released load balancer %s: LoadBalancerBinding %s is deleted.\n",
		word(b.Spec.LoadBalancerID), b.Name)
	return nil
}

func (o orphan) String() string {
	text := fmt.Sprintf("%s load balancer %s (%s, IP %s)", strings.ToLower(o.Phase), word(o.Name), word(o.ID), word(o.IP))
	if o.Service != "" {
		text += " of " + ownerNameIn(o.Service)
	}
	return text
}

// bindingNamed returns the binding that an argument stands for, or nil.
func (s *session) bindingNamed(bindings *ownership.Index, arg string) *binding.Binding {
	byName, byID := bindings.Get(arg), bindings.Holder(model.LBID(arg), "")
	byOwner := bindings.Get(s.parseKey(arg).BindingName())
	return cmp.Or(byName, byID, byOwner)
}

// checkReleased refuses a binding that a Service or the controller still has use for.
func checkReleased(b *binding.Binding) error {
	if b.Spec.Released == "" {
		owner, fix := claim.KeyIn(b), "delete or disown that Service instead"
		if owner.IsShared() {
			fix = "delete that instead"
		}
		return refusef("LoadBalancerBinding %s is %s, to %s; %s", b.Name, b.Phase(), ownerName(owner), fix)
	}
	isSettling := len(b.Spec.Intents) > 0 || b.Spec.DisplacedID != "" || b.Spec.LoadBalancerID == ""
	if isSettling {
		return refusef("the controller is still settling LoadBalancerBinding %s; try again in a minute", b.Name)
	}
	return nil
}

func notAnOrphan(arg string) error {
	return fmt.Errorf("found no orphan %s; give a binding's name, a Service's namespace/name or a load balancer's ID, "+
		"as kubectl mooring orphans shows them", word(arg))
}

func changedMeanwhile(arg string) error {
	return refusef("%s has changed meanwhile, so nothing was done; look again with kubectl mooring orphans", word(arg))
}

// confirm fails unless the answer is yes.
func (s *session) confirm(question string) error {
	fmt.Fprintf(s.ErrOut, "%s [y/N] ", question)
	answer := bufio.NewScanner(s.In)
	if answer.Scan() && slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer.Text()))) {
		return nil
	}
	fmt.Fprintln(s.ErrOut)
	return refusef("not confirmed, so nothing was done; --yes skips the question")
}
