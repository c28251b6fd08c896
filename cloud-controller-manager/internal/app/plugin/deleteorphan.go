package plugin

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// parkedElsewhere is the risk of deleting a suspect that has no backends.
const parkedElsewhere = "It has no backends, so another cluster may be keeping it for its IP."

// doomed is a load balancer that was found safe to delete.
type doomed struct {
	// arg is how the user, or orphans, named it.
	arg string
	id  model.LBID
	// binding is nil for a suspect, and lb for a load balancer that is proved to be gone.
	binding *binding.Binding
	lb      *model.LoadBalancer
	api     *doapi.Client
	// mayBeParkedElsewhere is set for an empty suspect that this cluster has no record of.
	mayBeParkedElsewhere bool
}

func (s *session) deleteOrphanCommand() *cobra.Command {
	var all, yes bool
	cmd := &cobra.Command{
		Use:               "delete-orphan ORPHAN | --all",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeWith(s.orphanNames),
		Short:             "Delete a retained, orphaned or suspect load balancer",
		Long: "Delete a retained, orphaned or suspect load balancer, and its binding. Its IP is lost for good.\n\n" +
			orphanArgument,
		RunE: func(cmd *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return usagef("name one orphan, or give --all")
			}
			if err := s.connect(); err != nil {
				return err
			}
			controllers, err := s.controllers(cmd.Context())
			if err != nil {
				return err
			}
			if all {
				return s.deleteAllOrphans(cmd.Context(), controllers, yes)
			}
			return s.deleteOrphan(cmd.Context(), controllers, args[0], yes)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "Cover all that orphans lists; -n confines that to one namespace")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "Do not ask")
	return cmd
}

func (s *session) deleteOrphan(
	ctx context.Context,
	controllers controllerconfig.Controllers,
	arg string,
	yes bool,
) error {
	d, err := s.examine(ctx, controllers, arg)
	if err != nil {
		return err
	}
	if !yes {
		if err := s.confirm(d.question()); err != nil {
			return err
		}
		d, err = s.examineAgain(ctx, controllers, d)
		if err != nil {
			return err
		}
	}
	return s.deleteExamined(ctx, d)
}

func (d doomed) question() string {
	o := orphanOf(d.binding, d.lb)
	switch {
	case d.lb == nil:
		return fmt.Sprintf("The %s no longer exists. Delete its binding?", o)
	case d.mayBeParkedElsewhere:
		return fmt.Sprintf("Delete %s? %s Its IP is lost for good.", o, parkedElsewhere)
	}
	return fmt.Sprintf("Delete %s? Its IP is lost for good.", o)
}

func (s *session) deleteExamined(ctx context.Context, d doomed) error {
	store := binding.NewStore(s.bindings, binding.Options{})
	b, done := d.binding, "Load balancer %s no longer exists. Deleted its binding.\n"
	if d.lb != nil {
		fenced, err := d.delete(ctx, store)
		if err != nil {
			return err
		}
		b, done = fenced, "Deleted load balancer %s.\n"
	}
	// With a conflict, a new Service of that name has taken the binding over.
	if err := store.Drop(ctx, b); err != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("the load balancer is gone, but its binding is not; run this again: %w", err)
	}
	fmt.Fprintf(s.Out, done, word(d.id))
	return nil
}

// examine reads everything afresh, and refuses unless the argument names a load balancer that nobody uses.
func (s *session) examine(ctx context.Context, controllers controllerconfig.Controllers, arg string) (doomed, error) {
	cluster, err := s.read(ctx, metav1.NamespaceAll)
	if err != nil {
		return doomed{}, err
	}
	return s.examineIn(ctx, cluster, controllers, arg)
}

// examineAgain also refuses if the deletion is no longer the one that the user was shown.
func (s *session) examineAgain(
	ctx context.Context,
	controllers controllerconfig.Controllers,
	shown doomed,
) (doomed, error) {
	d, err := s.examine(ctx, controllers, shown.arg)
	if err != nil {
		return d, err
	}
	reappeared := shown.lb == nil && d.lb != nil
	if d.id != shown.id || reappeared || d.mayBeParkedElsewhere != shown.mayBeParkedElsewhere {
		return d, changedMeanwhile(shown.arg)
	}
	return d, nil
}

func (s *session) examineIn(
	ctx context.Context,
	cluster view.Cluster,
	controllers controllerconfig.Controllers,
	arg string,
) (doomed, error) {
	d := doomed{arg: arg, id: model.LBID(arg), binding: s.bindingNamed(cluster.Bindings, arg)}
	class := ""
	b := d.binding
	if b != nil {
		if err := checkReleased(b); err != nil {
			return d, err
		}
		d.id, class = model.LBID(b.Spec.LoadBalancerID), b.Spec.Class
		other := cluster.Bindings.Holder(d.id, b.Name)
		if other != nil {
			return d, refusef("LoadBalancerBinding %s holds load balancer %s too; release %s instead",
				other.Name, word(d.id), b.Name)
		}
	}
	seen, err := s.readAccount(ctx, cluster, lookingAfter(controllers, class))
	if err != nil {
		return d, err
	}
	if d.binding != nil {
		if err := seen.Settle(ctx, d.id); err != nil {
			return d, err
		}
	}

	d.lb, d.api = seen.Caches.LBs.Get(d.id), seen.API
	if d.lb == nil && d.binding != nil && seen.Caches.LBs.Absent(d.id) {
		return d, nil
	}
	if d.lb == nil {
		return d, notAnOrphan(arg)
	}
	d.mayBeParkedElsewhere = d.binding == nil && len(d.lb.Backends.Droplets) == 0 && !seen.Caches.Past.LetGo.Has(d.id)
	return d, d.checkUnused(seen)
}

// checkUnused refuses a load balancer that a Service or another cluster may need.
func (d doomed) checkUnused(seen *view.Account) error {
	user := seen.User(d.lb)
	if user != nil {
		// A Service that came after an interrupted deletion is only waiting for it to end.
		waits := d.binding != nil && d.binding.Spec.Deleting && !user.HasAddress()
		if !waits {
			return refusef("%s uses load balancer %s, or asks for it; delete or change that first",
				ownerName(user.Key), word(d.id))
		}
	}
	const byHand = "if it is not needed, delete it in DigitalOcean's control panel"
	if d.lb.Type.Unsupported() {
		return refusef("load balancer %s has the type %s, which Mooring does not manage; %s",
			word(d.id), word(d.lb.Type), byHand)
	}
	if d.binding == nil && !seen.Suspect(d.lb) {
		return refusef("nothing shows that load balancer %s is this cluster's; %s", word(d.id), byHand)
	}

	around := seen.Caches.Ownership()
	use := around.UseOf(d.lb)
	mayServeOthers := use != ownership.Ours && use != ownership.Empty
	taken := d.binding != nil && around.IsTaken(d.binding, d.lb)
	if mayServeOthers || taken || around.Elsewhere(d.lb) != "" {
		return refusef("load balancer %s may serve Droplets that are not this cluster's, or is in another region or VPC; "+
			"to forget it and leave it running, use kubectl mooring release", word(d.id))
	}
	return nil
}

// delete sets spec.deleting on the binding, and sends the DELETE only if that write succeeds. If a Service has claimed
// the load balancer first, the write fails with a conflict. A Service that comes later sees the mark, and waits.
func (d doomed) delete(ctx context.Context, store *binding.Store) (*binding.Binding, error) {
	draft := engine.MarkOrphanDeleting(d.binding, d.lb)
	var fenced *binding.Binding
	err := d.api.DeleteLB(ctx, d.id, func(ctx context.Context) (err error) {
		fenced, err = store.Save(ctx, draft)
		if err != nil {
			return err
		}
		return store.CheckSoleHolder(ctx, fenced)
	})
	switch {
	case err == nil:
		return fenced, nil
	case fenced != nil && apierr.MayTakeEffect(err):
		return nil, fmt.Errorf("%w\nThe load balancer may or may not be deleted, and no Service gets it meanwhile. "+
			"Run: kubectl mooring delete-orphan %s", err, fenced.Name)
	case fenced == nil && d.binding == nil && apierrors.IsNotFound(err):
		return nil, refusef("a deletion is guarded by a LoadBalancerBinding, and the cluster has no such CRD; " +
			"install Mooring first")
	}

	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err) {
		err = changedMeanwhile(string(d.id))
	}
	return nil, errors.Join(err, d.unfence(ctx, store, fenced))
}

// unfence undoes the binding's write, after a deletion that certainly did not happen.
func (d doomed) unfence(ctx context.Context, store *binding.Store, fenced *binding.Binding) error {
	switch {
	case fenced == nil:
		return nil
	case d.binding == nil:
		return store.Drop(ctx, fenced)
	}
	_, err := store.Save(ctx, engine.Undo(fenced, d.binding))
	return err
}
