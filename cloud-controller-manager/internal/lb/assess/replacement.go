package assess

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// This file decides when a Service's load balancer is replaced by a new one, and what that is like.

// Successor is the load balancer that is to be created in the place of the one that a Service has.
type Successor struct {
	Assessment
	// Record is for the binding.
	Record v1alpha1.Replacement
}

// replacement says whether a Service's load balancer is to be replaced. The zero value means that this is not asked for.
type replacement struct {
	// isAsked is set if it will be replaced: now or, if mustWait is set too, once an earlier move has ended.
	isAsked, mustWait bool
	// awaitsSwitch is set if that earlier move may have yet to switch to this load balancer.
	awaitsSwitch bool
	// whyNot is set if it is asked for and cannot be done. It completes a sentence with the cause and the fix.
	whyNot string
}

func replacementOf(s *snapshot.Snapshot, owner *claim.Owner, a Assessment) replacement {
	_, hasOverlap := annotation.ReplacementOverlap.Lookup(owner.Settings)
	if !hasOverlap || !a.Owns() || owner.JoinsShared() != "" {
		return replacement{}
	}
	differs, isUntried := compareFixedSettings(owner, a.Live, a.Binding.Spec.Replacement)
	state := idannotation.StateOf(owner, a.Binding)
	switch {
	case !differs:
		return replacement{}
	case !isUntried:
		return replacement{whyNot: "it was created with that value, and DigitalOcean did not apply it; remove the setting"}
	case state == idannotation.Current && !idannotation.IsMoorings(owner, a.Binding):
		return replacement{whyNot: fmt.Sprintf("it is not replaced while %s asks for it; remove that annotation, "+
			"also from the manifest", annotation.KeyID)}
	}
	awaitsSwitch := a.Binding.Spec.DisplacedID != "" || isOnLiveSharedLB(s, owner)
	isInOverlap := len(s.Bindings.PreviousOf(owner.UID)) > 0
	return replacement{
		isAsked:      true,
		mustWait:     awaitsSwitch || isInOverlap || a.Live.IP == "",
		awaitsSwitch: awaitsSwitch,
	}
}

func isOnLiveSharedLB(s *snapshot.Snapshot, owner *claim.Owner) bool {
	for _, b := range s.Bindings.Sharing(owner.Key) {
		if b.Spec.Released == "" {
			return true
		}
	}
	return false
}

// compareFixedSettings reports whether an owner states a value that its load balancer does not have, and whether any
// such value is one that the load balancer was not made for. made may be nil.
func compareFixedSettings(
	owner *claim.Owner,
	lb *model.LoadBalancer,
	made *v1alpha1.Replacement,
) (differs, isUntried bool) {
	has := desired.FixedSettingsOf(lb)
	for key, value := range desired.FixedSettings(owner) {
		if has[key] != "" && has[key] != value {
			differs = true
			isUntried = isUntried || made == nil || made.Settings[key] != value
		}
	}
	return differs, isUntried
}

// successorOf works out the load balancer that replaces an owner's. It keeps what the owner does not state.
func successorOf(s *snapshot.Snapshot, owner *claim.Owner, present Assessment) *Successor {
	old := present.Live
	in := InputFor(s, owner, nil)
	in.Former = old.Spec
	in.Former.Stack = model.Stack(desired.FixedSettingsOf(old)[annotation.NetworkStack.Key.Short()])
	lists := desired.ListsIn(present.Binding)
	in.Lists = lists.Record(lists.InForce(old), desired.Result{})
	in.LastSelector = present.Binding.Spec.NodeSelector

	next := Assessment{Binding: present.Binding, Decision: ownership.Decision{Verdict: ownership.None}}
	next = build(s, in, next)
	next.Desired.Spec.Name = nameBeside(next.Desired.Spec.Name, old)
	return &Successor{
		Assessment: next,
		Record: v1alpha1.Replacement{
			LoadBalancerID: string(old.ID), Name: old.Name, Settings: desired.FixedSettings(owner),
		},
	}
}

// nameBeside returns the name for a new load balancer that is made while its predecessor, which may be nil, still serves.
func nameBeside(name string, old *model.LoadBalancer) string {
	// DigitalOcean may refuse a name that differs from another only in letter case.
	if old == nil || !strings.EqualFold(old.Name, name) {
		return name
	}
	return desired.TemporaryName(name, old.ID)
}

// StillWants reports whether an owner still asks for a replacement that has been begun for it.
// While its settings cannot be read, it is taken to.
func StillWants(owner *claim.Owner, begun *v1alpha1.Replacement) bool {
	s := owner.Settings
	_, hasOverlap := s.Overlap()
	if !owner.IsManaged() || owner.JoinsShared() != "" || !hasOverlap {
		return false
	}
	isUnreadable := s.Unreadable(annotation.Type.Key) || s.Unreadable(annotation.Network.Key) ||
		s.Unreadable(annotation.NetworkStack.Key)
	return isUnreadable || maps.Equal(desired.FixedSettings(owner), begun.Settings)
}

// WantedName returns the name that a Service needs for its load balancer. It is empty if any will do.
func WantedName(s *snapshot.Snapshot, service *claim.Owner) string {
	b := s.Bindings.Get(service.BindingName())
	var fallback string
	if service.Has(b) && b.Spec.Replacement != nil {
		fallback = b.Spec.Replacement.Name
	}
	if !service.IsBoundBy(b) {
		fallback = cmp.Or(fallback, desired.DefaultName(service, s.Cluster))
	}
	return cmp.Or(service.Settings.Identity.Name, fallback)
}
