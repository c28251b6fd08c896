package plan

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// This file takes the engine's steps in a sandbox.

// take takes one step. It returns an error only for a step that it does not know.
// If the sandbox's account refuses a step, the outcome says so.
func (s *Sandbox) take(action engine.Action, r *Rehearsal) (engine.Outcome, error) {
	outcome := engine.Outcome{At: s.now}
	switch a := action.(type) {
	case engine.Read, engine.FillTag, engine.Announce:
		// Nothing changes behind a sandbox's back, and it has no Droplets to tag.
	case engine.WriteBinding:
		s.store(a.Binding)
		s.letGo(a.LetGo)
	case engine.DropBinding:
		s.caches.Bindings = s.caches.Bindings.Without(a.Binding.Name)
		s.letGo(a.LetGo)
	case engine.Create:
		outcome.Intended = s.now
		s.store(a.Intend(s.now))
		id := model.LBID(fmt.Sprint(plannedIDPrefix, len(s.caches.LBs.LBs)+len(s.caches.LBs.Gone)))
		outcome.LB, outcome.Err = s.write(model.LoadBalancer{ID: id, Status: model.New, IP: a.Spec.RequestedIP}, a.Spec)
	case engine.Update:
		outcome.LB, outcome.Err = s.write(*a.Live, a.Spec)
	case engine.Detach:
		_, outcome.Err = s.write(*a.Live, a.Result().Spec)
	case engine.Delete:
		s.store(a.Binding)
		s.caches.LBs = s.caches.LBs.Without(a.Live.ID)
	case engine.PatchOwner:
		r.Owner = s.patch(r.Owner, a)
		outcome.Status = &r.Owner.Status
	default:
		return outcome, fmt.Errorf("cannot plan the step %T; please report this as a bug", action)
	}
	return outcome, nil
}

// plannedIDPrefix begins the ID of a load balancer that is yet to be created.
const plannedIDPrefix = "new-"

// IsUnbuilt reports whether a load balancer exists only in a sandbox.
func IsUnbuilt(lb *model.LoadBalancer) bool { return strings.HasPrefix(string(lb.ID), plannedIDPrefix) }

func (s *Sandbox) store(b *v1alpha1.LoadBalancerBinding) {
	b = b.DeepCopy()
	b.ResourceVersion, b.Status.Phase = "1", b.Phase()
	s.caches.Bindings = s.caches.Bindings.With(b)
}

func (s *Sandbox) letGo(id model.LBID) {
	if id != "" {
		s.caches.Past.LetGo = s.caches.Past.LetGo.Clone().Insert(id)
	}
}

func (s *Sandbox) write(lb model.LoadBalancer, spec model.Spec) (*model.LoadBalancer, error) {
	_, isTaken := assess.NameHolder(s.caches.LBs, spec.Name, lb.ID)
	if isTaken && !strings.Contains(spec.Name, unassigned) {
		return nil, &apierr.Error{Kind: apierr.Invalid}
	}
	if spec.Unknown.Has(model.FirewallField) { // a request without the firewall keeps it
		spec.Firewall, spec.Unknown = lb.Firewall, lb.Unknown&model.FirewallField
	}
	lb.Spec = spec
	s.caches.LBs = s.caches.LBs.With(&lb, s.now)
	return &lb, nil
}

// editable is a Service or a SharedLoadBalancer.
type editable interface {
	metav1.Object
	runtime.Object
}

// edit puts a changed copy of an owner in the sandbox, and returns it.
func (s *Sandbox) edit(owner *claim.Owner, change func(editable)) *claim.Owner {
	object := owner.Object().(editable).DeepCopyObject().(editable)
	change(object)
	edited := s.caches.Filter.Read(object, &claim.Memo{})
	s.owners.Put(edited)
	return edited
}

func (s *Sandbox) finalizerOf(owner *claim.Owner) string {
	if owner.IsShared() {
		return claim.SharedFinalizer
	}
	return s.caches.Filter.Finalizer()
}

func (s *Sandbox) patch(owner *claim.Owner, patch engine.PatchOwner) *claim.Owner {
	// Every owner in a sandbox starts with the finalizer, so a patch can only remove it.
	letsGo := patch.Finalizer != nil
	patched := s.edit(owner, func(object editable) {
		if letsGo {
			isOurs := func(finalizer string) bool { return finalizer == s.finalizerOf(owner) }
			object.SetFinalizers(slices.DeleteFunc(object.GetFinalizers(), isOurs))
		}
		switch object := object.(type) {
		case *corev1.Service:
			patchService(object, patch)
		case *v1alpha1.SharedLoadBalancer:
			if patch.Status != nil {
				object.Status = patch.SharedStatus()
			}
		}
	})
	if letsGo && patched.IsDeleting() {
		s.owners.Remove(patched.Key)
	}
	return patched
}

func patchService(svc *corev1.Service, patch engine.PatchOwner) {
	if patch.Status != nil {
		svc.Status = *patch.Status
	}
	if patch.ID == nil {
		return
	}
	delete(svc.Annotations, string(annotation.KeyID))
	if *patch.ID != "" {
		metav1.SetMetaDataAnnotation(&svc.ObjectMeta, string(annotation.KeyID), string(*patch.ID))
	}
}
