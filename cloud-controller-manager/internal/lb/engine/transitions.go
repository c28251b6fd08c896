package engine

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// The engine changes a binding only through the transitions in this file and in transitions_records.go.
// Each returns a changed copy. Those here change whose a binding is, or which load balancer it holds.

type binding = v1alpha1.LoadBalancerBinding

// copyOrEmpty returns a copy of a binding or, if that is nil, an empty binding for an owner.
func copyOrEmpty(was *binding, owner *claim.Owner, class string) *binding {
	if was != nil {
		return was.DeepCopy()
	}
	return &binding{
		ObjectMeta: metav1.ObjectMeta{Name: owner.BindingName()},
		Spec:       v1alpha1.BindingSpec{Service: owner.Reference(), Class: class},
	}
}

// takeOver makes a binding, which may be nil, this very owner's.
func takeOver(was *binding, owner *claim.Owner, class string) *binding {
	b := copyOrEmpty(was, owner, class)
	if b.Spec.Service.UID != owner.UID {
		b.Spec.LastName, b.Spec.RenamingTo, b.Spec.Replacements, b.Spec.AwaitedID = "", "", 0, ""
		b.Status.Allow.Own, b.Status.Deny.Own = false, false
		idannotation.OnNewOwner(&b.Spec)
	}
	if !owner.Has(b) {
		b.Spec.DeletionPolicy, b.Spec.Deleting, b.Spec.Heir = "", false, ""
		b.Spec.Overlap, b.Spec.Replacement = nil, nil
	}
	b.Spec.Service, b.Spec.Class, b.Spec.Released = owner.Reference(), class, ""
	return setPolicy(b, owner)
}

// prepareCreate records what a new load balancer is being made with.
func prepareCreate(
	was *binding, owner *claim.Owner, class string, regionalFor annotation.Key, holders []v1alpha1.PortHolder,
) *binding {
	b := takeOver(was, owner, class)
	b.Spec.LastName, b.Spec.Holders = owner.Settings.Identity.Name, holders
	keepsLostLBsType := b.Status.Type != "" && !owner.Settings.Asks(annotation.KeyType)
	if !keepsLostLBsType {
		b.Spec.RegionalFor = string(regionalFor)
	}
	return b
}

// addIntent records a create that is about to be sent.
func addIntent(was *binding, intent v1alpha1.Intent) *binding {
	b := was.DeepCopy()
	b.Spec.Intents = append(b.Spec.Intents, intent)
	return b
}

// withdrawIntents removes the intents that can have no result.
func withdrawIntents(was *binding, hasNoResult func(v1alpha1.Intent) bool) *binding {
	b := was.DeepCopy()
	b.Spec.Intents = slices.DeleteFunc(b.Spec.Intents, hasNoResult)
	return b
}

// fulfilIntent settles one intent with its result. Any other was a request too, and stays until it can have no effect.
func fulfilIntent(was *binding, intent int, lb *model.LoadBalancer) *binding {
	b := was.DeepCopy()
	lastSent := b.Spec.Intents[len(b.Spec.Intents)-1].Time.Time
	b.Spec.LoadBalancerID, b.Spec.ProvisioningSince = string(lb.ID), new(metav1.NewTime(lastSent).Rfc3339Copy())
	b.Status.Type = cmp.Or(b.Status.Type, b.Spec.Intents[intent].Type)
	b.Spec.Replacement = cmp.Or(b.Spec.Intents[intent].Replacement, b.Spec.Replacement)
	b.Spec.Intents = slices.Delete(b.Spec.Intents, intent, intent+1)
	b.Status = showing(b.Status, lb)
	return b
}

// bind makes a binding hold a load balancer for an owner. One that it held before is displaced.
func bind(was *binding, owner *claim.Owner, class string, lb *model.LoadBalancer, isAdopted bool) *binding {
	goesBack := owner.Has(was) && was.Spec.Displaced != nil && was.Spec.DisplacedID == string(lb.ID)
	if goesBack {
		was = swapDisplaced(was)
	}
	b := takeOver(was, owner, class)
	if b.Spec.LoadBalancerID != string(lb.ID) {
		if wasFor(was, owner) {
			b.Spec.Displaced = recordOf(was, owner)
		}
		// What is adopted must never pass for an unpublished replacement, which is deleted whatever its policy.
		if owner.IsBoundBy(was) || isAdopted {
			b.Spec.Replacement = nil
		}
		b.Spec.DisplacedID = cmp.Or(b.Spec.LoadBalancerID, b.Spec.DisplacedID)
		b.Spec.LoadBalancerID, b.Spec.ProvisioningSince, b.Spec.Deleting, b.Spec.Tags = string(lb.ID), nil, false, nil
		b.Status = v1alpha1.BindingStatus{}
	}
	if b.Spec.LostID == string(lb.ID) {
		b.Spec.LostID = ""
	}
	b.Spec.Adopted, b.Spec.Taken, b.Spec.AwaitedID, b.Spec.Request = isAdopted, false, "", nil
	if isAdopted {
		// No policy on record may delete what was adopted. Only one that the owner states can.
		b.Spec.DeletionPolicy, b.Spec.ProvisioningSince = v1alpha1.Retain, nil
	}
	b.Spec.Grant = ownership.GrantOf(b, owner, lb.ID)
	idannotation.OnBind(&b.Spec, was, owner)
	b.Status.Applied = drift.LastApplied(b.Status.Applied).WithoutBackends()
	b.Status = showing(b.Status, lb)
	return setPolicy(b, owner)
}

// recordOf returns what is kept of an owner's load balancer when another displaces it.
func recordOf(was *binding, owner *claim.Owner) *v1alpha1.DisplacedLB {
	status := *was.Status.DeepCopy()
	status.Phase, status.Service = "", ""
	return &v1alpha1.DisplacedLB{
		Published:      !owner.IsShared() && owner.HasAddress() && owner.IsBoundBy(was) && !was.Spec.Taken,
		Adopted:        was.Spec.Adopted,
		DeletionPolicy: was.Spec.DeletionPolicy,
		Tags:           was.Spec.Tags,
		Status:         status,
	}
}

// restoreDisplaced makes a binding hold the displaced load balancer again, and forget the one that was to replace it.
func restoreDisplaced(was *binding) *binding {
	b, old := was.DeepCopy(), was.Spec.Displaced.DeepCopy()
	b.Spec.LoadBalancerID, b.Spec.Adopted, b.Spec.DeletionPolicy = was.Spec.DisplacedID, old.Adopted, old.DeletionPolicy
	b.Spec.Tags, b.Status = old.Tags, old.Status
	b.Spec.Replacement, b.Spec.LostID, b.Spec.Replacements = nil, "", 0
	b.Spec.ProvisioningSince, b.Spec.Deleting, b.Spec.Taken = nil, false, false
	return forgetDisplaced(b)
}

// swapDisplaced makes a binding hold the displaced load balancer again, and displaces the one that it holds, if any.
func swapDisplaced(was *binding) *binding {
	b := restoreDisplaced(was)
	b.Spec.DisplacedID = was.Spec.LoadBalancerID
	return b
}

// bindCreated binds the load balancer that the API has just made for one of the binding's intents.
func bindCreated(
	was *binding, owner *claim.Owner, class string, lb *model.LoadBalancer, intent int, tags []string,
) *binding {
	b := bind(was, owner, class, lb, false)
	// A departing owner goes by the policy on record, which was retain only for the adopted load balancer before this one.
	if owner.Departing && was.Spec.Adopted {
		b.Spec.DeletionPolicy = ""
		b = setPolicy(b, owner)
	}
	return markTagged(fulfilIntent(b, intent, lb), tags)
}

// bindExisting binds a load balancer that was found in the account.
func bindExisting(was *binding, owner *claim.Owner, class string, lb *model.LoadBalancer, how acquisition) *binding {
	b := bind(was, owner, class, lb, how.isAdopted)
	isAnotherLB := was != nil && was.Spec.LoadBalancerID != string(lb.ID) && how.proof != ownership.ByReturn
	if how.proof == ownership.ByIntent {
		b = fulfilIntent(b, 0, lb)
	} else if isAnotherLB {
		b.Spec.RegionalFor = ""
	}
	if how.isServing && b.Spec.Displaced != nil {
		b.Spec.Displaced.Published = false
	}
	if how.needsGrant {
		b = addGrant(b, owner, class, lb)
	}
	b.Spec.Holders, b.Spec.LeftoverPorts = how.holders, how.leftoverPorts
	if len(b.Status.Applied) == 0 {
		b.Status.Applied = how.applied
	}
	return b
}

// markLost lets go of a load balancer that is proved not to exist, and keeps what its successor must have.
func markLost(was *binding, owner *claim.Owner, class string) *binding {
	b := takeOver(was, owner, class)
	idannotation.OnLoss(&b.Spec, was, owner)
	if wasDeletedAsErrored(was) {
		b.Spec.Replacements++
	}
	b.Spec.LostID = was.Spec.LoadBalancerID
	b.Spec.LoadBalancerID, b.Spec.ProvisioningSince, b.Spec.Deleting, b.Spec.Tags = "", nil, false, nil
	b.Spec.Adopted, b.Spec.Taken, b.Spec.Grant = false, false, nil
	if b.Spec.Replacement != nil && !ownership.IsReplacing(b) {
		b.Spec.Replacement.Settings = nil // the next load balancer may be made with other values
	}

	// A namesake's load balancer passes on only what keeps clients out.
	b.Status = v1alpha1.BindingStatus{Allow: b.Status.Allow, Deny: b.Status.Deny}
	if owner.IsBoundBy(was) {
		b.Status.Type, b.Status.Name, b.Status.Network = was.Status.Type, was.Status.Name, was.Status.Network
		// Such a name would mark the next load balancer as that of the Service from which this one was adopted or copied.
		if desired.IsUIDName(b.Status.Name) {
			b.Status.Name = ""
		}
	} else if was.Status.Network == string(model.Internal) {
		b.Status.Network = was.Status.Network
	}
	return setPolicy(b, owner)
}

// wasDeletedAsErrored reports whether Mooring itself deleted a binding's load balancer, for never having worked.
func wasDeletedAsErrored(b *binding) bool { return b.Spec.Deleting && b.Status.ErroredSince != nil }

// inherit gives a Service that leaves a SharedLoadBalancer that one's network and lists, to start its own load balancer
// with. A load balancer that was kept under the Service's name may be more open, and is displaced.
func inherit(was *binding, owner *claim.Owner, class string, shared *binding) *binding {
	b := takeOver(was, owner, class)
	if was != nil && !owner.Has(was) {
		b = takeOver(nil, owner, class)
		b.ObjectMeta, b.Spec.DisplacedID = *was.ObjectMeta.DeepCopy(), was.Spec.LoadBalancerID
		if wasFor(was, owner) {
			b.Spec.Displaced = recordOf(was, owner)
		}
	}
	b.Status.Network = shared.Status.Network
	b.Status.Allow = v1alpha1.SourceList{Sources: shared.Status.Allow.Sources}
	b.Status.Deny = v1alpha1.SourceList{Sources: shared.Status.Deny.Sources}
	return b
}

// markDeleting records a deletion that is about to be sent.
func markDeleting(was *binding) *binding {
	b := was.DeepCopy()
	b.Spec.Deleting = true
	return b
}

// MarkOrphanDeleting records that a person is about to delete a load balancer. was is nil if no binding holds it.
func MarkOrphanDeleting(was *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) *v1alpha1.LoadBalancerBinding {
	if was == nil {
		was = newOrphan(&binding{}, lb.ID, lb)
	}
	return markDeleting(was)
}

// Undo takes back a write of a binding. saved is what the write has stored, and before what it has replaced.
func Undo(saved, before *v1alpha1.LoadBalancerBinding) *v1alpha1.LoadBalancerBinding {
	b := before.DeepCopy()
	b.ObjectMeta = *saved.ObjectMeta.DeepCopy()
	return b
}

// markReleased keeps the load balancer of an owner that gives it up.
func markReleased(was *binding, owner *claim.Owner, parting ownership.Parting) *binding {
	b := setPolicy(was, owner)
	b.Spec.Released, b.Spec.Taken = parting.Kept, parting.Kept == v1alpha1.Orphaned
	b.Spec.Deleting, b.Spec.Grant = false, nil
	if parting.Heir != nil {
		b.Spec.Heir = parting.Heir.UID
	}
	idannotation.OnRetain(&b.Spec, owner)
	return b
}

// markOrphaned keeps a load balancer that its owner has left without deciding its fate.
func markOrphaned(was *binding) *binding {
	b := was.DeepCopy()
	b.Spec.Released, b.Spec.Deleting = v1alpha1.Orphaned, false
	return b
}

// newOrphan returns an orphaned binding of its own for a load balancer that an owner has no use for.
// lb is nil if it does not show.
func newOrphan(from *binding, id model.LBID, lb *model.LoadBalancer) *binding {
	b := &binding{
		ObjectMeta: metav1.ObjectMeta{Name: ownership.OrphanName(id)},
		Spec: v1alpha1.BindingSpec{
			Service: from.Spec.Service, Class: from.Spec.Class, LoadBalancerID: string(id), Released: v1alpha1.Orphaned,
		},
	}
	old := from.Spec.Displaced.DeepCopy()
	if old != nil && from.Spec.DisplacedID == string(id) {
		b.Spec.Adopted, b.Spec.DeletionPolicy, b.Spec.Tags, b.Status = old.Adopted, old.DeletionPolicy, old.Tags, old.Status
		b.Spec.Certificate, b.Spec.NodeSelector = from.Spec.Certificate.DeepCopy(), from.Spec.NodeSelector
	} else if from.Spec.DisplacedID == string(id) {
		// It was a namesake's, and after a restore that may be in another cluster. So this Service has no say over it.
		b.Spec.Service.UID = ""
	}
	if lb != nil {
		b.Status = showing(b.Status, lb)
	}
	return b
}

// forgetDisplaced forgets a displaced load balancer once it has a binding of its own.
func forgetDisplaced(was *binding) *binding {
	b := was.DeepCopy()
	b.Spec.DisplacedID, b.Spec.Displaced = "", nil
	return b
}

// wasFor reports whether a binding, which may be nil, has a load balancer that this very owner has or has had.
func wasFor(b *binding, owner *claim.Owner) bool {
	return b != nil && b.Spec.LoadBalancerID != "" && b.Spec.Service.UID == owner.UID
}
