package engine

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// This file has the transitions of a binding. Each returns a copy.

type binding = v1alpha1.LoadBalancerBinding

// takeOver makes a binding, which may be nil, this very Service's.
func takeOver(b *binding, m Member, class string) *binding {
	svc := m.Service
	b = cmp.Or(b, &binding{ObjectMeta: metav1.ObjectMeta{Name: v1alpha1.BindingName(svc.Namespace, svc.Name)}}).DeepCopy()
	if b.Spec.Service.UID != svc.UID {
		b.Spec.LastName, b.Spec.RenamingTo, b.Spec.LastIDAnnotation, b.Spec.Replacements, b.Spec.AwaitedID = "", "", "", 0, ""
		b.Status.Allow.Own, b.Status.Deny.Own = false, false
	}
	if !ownership.IsCurrent(b, svc) {
		b.Spec.DeletionPolicy, b.Spec.Deleting, b.Spec.Heir = "", false, ""
	}
	b.Spec.Service = v1alpha1.ServiceReference{Namespace: svc.Namespace, Name: svc.Name, UID: svc.UID}
	b.Spec.Class, b.Spec.Released = class, ""
	notePolicy(b, m)
	return b
}

// intend records a create that is about to be sent.
func intend(b *binding, intent v1alpha1.Intent) *binding {
	b = b.DeepCopy()
	b.Spec.Intents = append(b.Spec.Intents, intent)
	return b
}

// withdraw removes the intents that can have no result.
func withdraw(b *binding, void func(v1alpha1.Intent) bool) *binding {
	b = b.DeepCopy()
	b.Spec.Intents = slices.DeleteFunc(b.Spec.Intents, void)
	return b
}

// fulfil settles one intent with a load balancer. Any other was a request too, and stays until it can no longer take effect.
func fulfil(b *binding, intent int, lb *model.LoadBalancer) *binding {
	b = b.DeepCopy()
	b.Spec.LoadBalancerID, b.Status.Type = string(lb.ID), cmp.Or(b.Status.Type, b.Spec.Intents[intent].Type)
	b.Spec.ProvisioningSince = new(metav1.NewTime(b.Spec.Intents[len(b.Spec.Intents)-1].Time.Time).Rfc3339Copy())
	b.Spec.Intents = slices.Delete(b.Spec.Intents, intent, intent+1)
	showLB(b, lb)
	return b
}

// bind makes a binding hold a load balancer for a Service. One that it held before is displaced.
func bind(was *binding, m Member, class string, lb *model.LoadBalancer, adopted bool) *binding {
	b, asked := takeOver(was, m, class), m.Settings.Identity.ID
	same, sameService := b.Spec.LoadBalancerID == string(lb.ID), was != nil && was.Spec.Service.UID == m.Service.UID
	replacesOwnID := sameService && b.Spec.IDAnnotation != "" && string(asked) == b.Spec.LostID
	isOwnWriting := sameService && b.Spec.IDAnnotation != "" && !annotation.DeclaresID(m.Service)
	if isOwnWriting && !same && asked != "" &&
		(string(asked) == b.Spec.LoadBalancerID || string(asked) == b.Spec.OutdatedID) {
		b.Spec.OutdatedID, replacesOwnID = string(asked), true
	}
	b.Spec.Adopted, b.Spec.Taken, b.Spec.AwaitedID, b.Spec.Request = adopted, false, "", nil
	if adopted {
		b.Spec.DeletionPolicy, b.Spec.ProvisioningSince = v1alpha1.Retain, nil // no policy on record may delete what was adopted
	}
	notePolicy(b, m)
	b.Spec.Grant = ownership.GrantOf(b, m.Service, lb.ID)
	if !same {
		b.Spec.DisplacedID = cmp.Or(b.Spec.LoadBalancerID, b.Spec.DisplacedID)
		b.Spec.LoadBalancerID, b.Spec.ProvisioningSince, b.Spec.Deleting, b.Spec.Tags = string(lb.ID), nil, false, nil
		b.Status = v1alpha1.BindingStatus{}
	}
	if !same || !sameService {
		if b.Spec.IDAnnotation = ""; asked == "" || replacesOwnID {
			b.Spec.IDAnnotation = v1alpha1.AnnotationDue
		}
	}
	if b.Spec.LostID == string(lb.ID) {
		b.Spec.LostID = ""
	}
	if asked == lb.ID {
		b.Spec.LastIDAnnotation = string(lb.ID)
	}
	b.Status.Applied = drift.LastApplied(b.Status.Applied).WithoutBackends()
	showLB(b, lb)
	return b
}

// grant records that a Service is entitled to a load balancer, where that outlasts a crash.
func grant(b *binding, m Member, class string, lb *model.LoadBalancer) *binding {
	if b == nil {
		b = takeOver(nil, m, class)
	}
	b = b.DeepCopy()
	b.Spec.Grant = ownership.NewGrant(m.Service, lb)
	return b
}

// await records that a load balancer was seen in use, so that it does not pass for idle if it empties.
func await(b *binding, m Member, class string, id model.LBID) *binding {
	if b == nil || b.Spec.LoadBalancerID == "" && len(b.Spec.Intents) == 0 {
		b = takeOver(b, m, class)
	}
	b = b.DeepCopy()
	b.Spec.AwaitedID = string(id)
	return b
}

// noteRequest records a request for another owner's load balancer or, with nil, that there is none.
func noteRequest(b *binding, m Member, class string, request *v1alpha1.Request) *binding {
	if b == nil {
		b = takeOver(nil, m, class)
	}
	b = b.DeepCopy()
	b.Spec.Request = request
	return b
}

// inherit gives a Service that leaves a SharedLoadBalancer that one's network and lists, to start its own load balancer
// with. One that was kept under the Service's name may be more open, and is displaced.
func inherit(was *binding, m Member, class string, shared *binding) *binding {
	b := takeOver(nil, m, class)
	if was != nil {
		b.ObjectMeta, b.Spec.DisplacedID = *was.ObjectMeta.DeepCopy(), was.Spec.LoadBalancerID
	}
	b.Status.Network = shared.Status.Network
	b.Status.Allow.Sources, b.Status.Deny.Sources = shared.Status.Allow.Sources, shared.Status.Deny.Sources
	return b
}

// recordPolicy stores the deletion policy that is in force for the owner.
func recordPolicy(b *binding, m Member) *binding {
	b = b.DeepCopy()
	notePolicy(b, m)
	return b
}

// recordNarrowing stores what a retained or orphaned load balancer has been narrowed to.
func recordNarrowing(b *binding, applied drift.LastApplied, lists lbspec.Lists) *binding {
	b = b.DeepCopy()
	b.Status.Applied, b.Status.Allow, b.Status.Deny = applied.WithoutBackends(), lists.Allow, lists.Deny
	return b
}

// explain records why a binding has no load balancer yet.
func explain(b *binding, ready metav1.Condition) *binding {
	b = b.DeepCopy()
	b.Status.Reason, b.Status.Message = ready.Reason, ready.Message
	return b
}

// cede records whether another cluster has taken the load balancer.
func cede(b *binding, taken bool) *binding {
	b = b.DeepCopy()
	if b.Spec.Taken = taken; taken && b.Spec.Released == "" {
		b.Spec.Grant = nil
	}
	return b
}

// allot records who holds the ports of a SharedLoadBalancer.
func allot(b *binding, holders []v1alpha1.PortHolder) *binding {
	b = b.DeepCopy()
	b.Spec.Holders = holders
	return b
}

// rename records a rename that is about to be sent.
func rename(b *binding, to string) *binding {
	b = b.DeepCopy()
	b.Spec.RenamingTo = to
	return b
}

// condemn records a deletion that is about to be sent.
func condemn(b *binding) *binding {
	b = b.DeepCopy()
	b.Spec.Deleting = true
	return b
}

// lose lets go of a load balancer that is proved not to exist, and keeps what its successor must have.
func lose(was *binding, m Member, class string) *binding {
	b, id, asked := takeOver(was, m, class), was.Spec.LoadBalancerID, string(m.Settings.Identity.ID)
	if asked != b.Spec.LostID || asked == "" ||
		b.Spec.IDAnnotation != v1alpha1.AnnotationDue { // else the annotation is still to be replaced
		b.Spec.LostID = id
	}
	isOwnID := asked == b.Spec.LostID || asked != "" && asked == b.Spec.OutdatedID
	if was.Spec.Service.UID != m.Service.UID || !isOwnID || annotation.DeclaresID(m.Service) {
		b.Spec.IDAnnotation = "" // only an ID of our own writing is replaced
	}
	if asked == id {
		b.Spec.LastIDAnnotation = id
	}
	if wasReplaced(was) {
		b.Spec.Replacements++
	}
	b.Spec.LoadBalancerID, b.Spec.ProvisioningSince, b.Spec.Deleting, b.Spec.Tags = "", nil, false, nil
	b.Spec.Adopted, b.Spec.Taken, b.Spec.Grant = false, false, nil
	notePolicy(b, m)
	// A namesake's load balancer passes on only what keeps clients out.
	b.Status = v1alpha1.BindingStatus{Allow: b.Status.Allow, Deny: b.Status.Deny}
	if ownership.IsBound(was, m.Service) {
		b.Status.Type, b.Status.Name, b.Status.Network = was.Status.Type, was.Status.Name, was.Status.Network
	} else if was.Status.Network == string(model.Internal) {
		b.Status.Network = was.Status.Network
	}
	return b
}

// wasReplaced reports whether Mooring itself deleted a load balancer, for being errored.
func wasReplaced(b *binding) bool { return b.Spec.Deleting && b.Status.ErroredSince != nil }

// retain keeps a departing Service's load balancer.
func retain(b *binding, m Member, parting ownership.Parting) *binding {
	b = b.DeepCopy()
	notePolicy(b, m)
	b.Spec.Released, b.Spec.Deleting, b.Spec.Taken, b.Spec.Grant = parting.Kept, false, parting.Kept == v1alpha1.Orphaned, nil
	if parting.Heir != nil {
		b.Spec.Heir = parting.Heir.UID
	}
	if b.Spec.IDAnnotation != "" && m.Settings.Identity.ID == "" && m.Service.DeletionTimestamp == nil {
		b.Spec.IDAnnotation = v1alpha1.AnnotationDue // for when the Service wants it back
	}
	return b
}

// orphan keeps the load balancer of a Service that went without clean-up.
func orphan(b *binding) *binding {
	b = b.DeepCopy()
	b.Spec.Released, b.Spec.Deleting = v1alpha1.Orphaned, false
	return b
}

// setAside returns an orphaned binding of its own for a load balancer that a Service has no use for. lb is nil if it does not show.
func setAside(from *binding, id model.LBID, lb *model.LoadBalancer) *binding {
	b := &binding{
		ObjectMeta: metav1.ObjectMeta{Name: ownership.OrphanName(id)},
		Spec: v1alpha1.BindingSpec{
			Service:        from.Spec.Service,
			Class:          from.Spec.Class,
			LoadBalancerID: string(id),
			Released:       v1alpha1.Orphaned,
		},
	}
	if lb != nil {
		showLB(b, lb)
	}
	return b
}

// moveOn forgets a displaced load balancer once it is set aside.
func moveOn(b *binding) *binding {
	b = b.DeepCopy()
	b.Spec.DisplacedID = ""
	return b
}

// showLB copies into a binding's status what a load balancer is like. The last address is kept, to report a loss with.
func showLB(b *binding, lb *model.LoadBalancer) {
	s := &b.Status
	s.Name, s.Type, s.Network = cmp.Or(
		lb.Name,
		s.Name,
	), cmp.Or(
		string(lb.Type),
		s.Type,
	), cmp.Or(
		string(lb.Network),
		s.Network,
	)
	s.CipherPolicy, s.Size, s.Project = cmp.Or(
		string(lb.Ciphers),
		s.CipherPolicy,
	), cmp.Or(
		lb.Size,
		s.Size,
	), cmp.Or(
		lb.Project,
		s.Project,
	)
	if lb.IP != "" {
		s.IP, s.IPv6 = lb.IP, cmp.Or(lb.IPv6, s.IPv6)
	}
}

func notePolicy(b *binding, m Member) {
	b.Spec.DeletionPolicy = ownership.DeletionPolicy(b.Spec, m.Settings.Identity, m.Departing)
}
