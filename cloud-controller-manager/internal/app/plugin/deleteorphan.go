package plugin

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/deployed"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// doomed is a load balancer that was found safe to delete.
type doomed struct {
	id model.LBID
	// binding is nil for a suspect, and lb for a load balancer that is proved to be gone.
	binding *binding.Binding
	lb      *model.LoadBalancer
	api     *doapi.Client
}

func (s *session) deleteOrphanCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:               "delete-orphan ORPHAN",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeOrphans,
		Short:             "Delete a retained, orphaned or suspect load balancer",
		Long:              "Delete a retained, orphaned or suspect load balancer, and its binding. Its IP is lost for good.\n\n" + orphanArgument,
		RunE:              func(cmd *cobra.Command, args []string) error { return s.deleteOrphan(cmd.Context(), args[0], yes) },
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "Do not ask")
	return cmd
}

func (s *session) deleteOrphan(ctx context.Context, arg string, yes bool) error {
	if err := s.connect(); err != nil {
		return err
	}
	controllers, err := s.controllers(ctx)
	if err != nil {
		return err
	}
	d, err := s.examine(ctx, controllers, arg)
	if err != nil {
		return err
	}
	if !yes {
		asked, question := d, "Delete %s? Its IP is lost for good."
		if d.lb == nil {
			question = "The %s no longer exists. Delete its binding?"
		}
		if err := s.confirm(fmt.Sprintf(question, orphanOf(d.binding, d.lb))); err != nil {
			return err
		}
		if d, err = s.examine(ctx, controllers, arg); err != nil {
			return err
		}
		if d.id != asked.id || asked.lb == nil && d.lb != nil {
			return changedMeanwhile(arg)
		}
	}

	store, b, done := binding.NewStore(
		s.bindings,
		binding.Options{},
	), d.binding, "Load balancer %s no longer exists. Deleted its binding.\n"
	if d.lb != nil {
		if b, err = d.delete(ctx, store); err != nil {
			return err
		}
		done = "Deleted load balancer %s.\n"
	}
	// With a conflict, a new Service of that name has taken the binding over.
	if err := store.Drop(ctx, b); err != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("the load balancer is gone, but its binding is not; run this again: %w", err)
	}
	fmt.Fprintf(s.Out, done, word(d.id))
	return nil
}

// examine reads everything afresh, and refuses unless the argument names a load balancer that nobody uses.
func (s *session) examine(ctx context.Context, controllers deployed.Controllers, arg string) (doomed, error) {
	cluster, err := s.read(ctx, metav1.NamespaceAll)
	if err != nil {
		return doomed{}, err
	}
	d, class := doomed{id: model.LBID(arg), binding: s.bindingNamed(cluster.Bindings, arg)}, ""
	if b := d.binding; b != nil {
		if err := checkReleased(b); err != nil {
			return d, err
		}
		d.id, class = model.LBID(b.Spec.LoadBalancerID), b.Spec.Class
		if other := cluster.Bindings.Holder(d.id, b.Name); other != nil {
			return d, refusef(
				"LoadBalancerBinding %s holds load balancer %s too; release %s instead",
				other.Name,
				word(d.id),
				b.Name,
			)
		}
	}
	seen, err := s.survey(ctx, cluster, lookingAfter(controllers, class))
	if err == nil && d.binding != nil {
		err = seen.Settle(ctx, d.id)
	}
	if err != nil {
		return d, err
	}
	d.lb, d.api = seen.World.LBs.Get(d.id), seen.API

	switch {
	case d.lb == nil && d.binding != nil && seen.World.LBs.Absent(d.id):
		return d, nil
	case d.lb == nil:
		return d, notAnOrphan(arg)
	}
	// A Service that came after an interrupted deletion is waiting for it to end.
	resumed := d.binding != nil && d.binding.Spec.Deleting
	around := seen.World.Surroundings()
	switch user, use := seen.User(d.lb), around.UseOf(d.lb); {
	case user != nil && (!resumed || len(user.Status.LoadBalancer.Ingress) > 0):
		return d, refusef(
			"%s uses load balancer %s, or asks for it; delete or change that first",
			ownerName(user.Namespace+"/"+user.Name),
			word(d.id),
		)
	case d.lb.Type.Unsupported():
		return d, refusef(
			"load balancer %s has the type %s, which Mooring does not manage; if it is not needed, delete it in DigitalOcean's console",
			word(d.id),
			word(d.lb.Type),
		)
	case d.binding == nil && (use != ownership.Ours || !seen.Suspect(d.lb)):
		return d, refusef(
			"nothing shows that load balancer %s is this cluster's; if it is not needed, delete it in DigitalOcean's console",
			word(d.id),
		)
	case use != ownership.Ours && use != ownership.Empty || around.Elsewhere(d.lb) != "" || d.binding != nil && around.IsTaken(d.binding, d.lb):
		return d, refusef(
			"load balancer %s may serve Droplets that are not this cluster's, or is in another region or VPC; "+
				"to forget it and leave it running, use kubectl mooring release",
			word(d.id),
		)
	}
	return d, nil
}

// delete sends the DELETE behind a write of the binding, checked by its resourceVersion. A Service
// that claims the load balancer first makes that write fail; one that comes later finds spec.deleting.
func (d doomed) delete(ctx context.Context, store *binding.Store) (*binding.Binding, error) {
	draft := d.binding.DeepCopy()
	if draft == nil {
		draft = &binding.Binding{
			ObjectMeta: metav1.ObjectMeta{Name: ownership.OrphanName(d.id)},
			Spec:       v1alpha1.BindingSpec{LoadBalancerID: string(d.id), Released: v1alpha1.Orphaned},
			Status:     v1alpha1.BindingStatus{Name: d.lb.Name, Type: string(d.lb.Type), IP: d.lb.IP},
		}
	}
	draft.Spec.Deleting = true

	var fenced *binding.Binding
	err := d.api.DeleteLB(ctx, d.id, func(ctx context.Context) (err error) {
		if fenced, err = store.Save(ctx, draft); err != nil {
			return err
		}
		return store.CheckSoleHolder(ctx, fenced)
	})
	failure := apierr.Of(err)
	switch {
	case err == nil:
		return fenced, nil
	case failure != nil && fenced != nil && !failure.Definite():
		return nil, fmt.Errorf(
			"%w\nThe load balancer may or may not be deleted, and no Service gets it meanwhile. Run: kubectl mooring delete-orphan %s",
			err,
			fenced.Name,
		)
	case fenced == nil && d.binding == nil && apierrors.IsNotFound(err):
		return nil, refusef(
			"a deletion is guarded by a LoadBalancerBinding, and the cluster has no such CRD; install Mooring first",
		)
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
	b := fenced.DeepCopy()
	b.Spec.Deleting = d.binding.Spec.Deleting
	_, err := store.Save(ctx, b)
	return err
}
