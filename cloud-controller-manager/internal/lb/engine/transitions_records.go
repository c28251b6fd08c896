package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

// The transitions in this file record something in a binding, and leave it the owner and the load balancer that it has.
// Each returns a changed copy. When a binding gets another load balancer its status is cleared, but a field of its spec
// stays unless a transition in transitions.go resets it.

// setPolicy stores the deletion policy that is in force for the owner.
func setPolicy(was *binding, owner *claim.Owner) *binding {
	b := was.DeepCopy()
	b.Spec.DeletionPolicy = ownership.DeletionPolicy(b.Spec, owner)
	return b
}

// orNew returns a copy of a binding or, if that is nil, a new one for an owner.
func orNew(was *binding, owner *claim.Owner, class string) *binding {
	if was == nil {
		return takeOver(nil, owner, class)
	}
	return was.DeepCopy()
}

// addGrant records that an owner is entitled to a load balancer.
func addGrant(was *binding, owner *claim.Owner, class string, lb *model.LoadBalancer) *binding {
	b := orNew(was, owner, class)
	b.Spec.Grant = ownership.NewGrant(owner, lb)
	return b
}

// setRequest records a request for another owner's load balancer or, with nil, that there is none.
func setRequest(was *binding, owner *claim.Owner, class string, request *v1alpha1.Request) *binding {
	b := orNew(was, owner, class)
	b.Spec.Request = request
	return b
}

// markAwaited records that a load balancer was seen in use, so that it does not pass for idle if it empties.
func markAwaited(was *binding, owner *claim.Owner, class string, id model.LBID) *binding {
	b := was.DeepCopy()
	if was == nil || was.Spec.LoadBalancerID == "" && len(was.Spec.Intents) == 0 {
		b = takeOver(was, owner, class)
	}
	b.Spec.AwaitedID = string(id)
	return b
}

// markTaken records whether another cluster has taken the load balancer.
func markTaken(was *binding, isTaken bool) *binding {
	b := was.DeepCopy()
	b.Spec.Taken = isTaken
	// The grant in a released binding is that of the next owner of its name.
	if isTaken && b.Spec.Released == "" {
		b.Spec.Grant = nil
	}
	return b
}

// setPendingReason records why a binding has no load balancer yet.
func setPendingReason(was *binding, ready metav1.Condition) *binding {
	b := was.DeepCopy()
	b.Status.Reason, b.Status.Message = ready.Reason, ready.Message
	return b
}

// setHolders records who holds the ports of a SharedLoadBalancer.
func setHolders(was *binding, holders []v1alpha1.PortHolder) *binding {
	b := was.DeepCopy()
	b.Spec.Holders = holders
	return b
}

// markSwitched records that a Service which holds ports is now served elsewhere.
func markSwitched(was *binding, service claim.Key, at time.Time) *binding {
	b := was.DeepCopy()
	ownership.HolderIn(b, service).SwitchedAt = new(metav1.NewTime(at).Rfc3339Copy())
	return b
}

// setOverlap records the overlap of a Service's previous load balancer or, with nil, that it has ended.
func setOverlap(was *binding, overlap *v1alpha1.Overlap) *binding {
	b := was.DeepCopy()
	b.Spec.Overlap = overlap
	if overlap == nil {
		b.Spec.Deleting = false // a deletion at the end of the overlap may have been begun, and called off
	}
	return b
}

// setDisplacedStatus records what is known of the displaced load balancer.
func setDisplacedStatus(was *binding, status v1alpha1.BindingStatus) *binding {
	b := was.DeepCopy()
	b.Spec.Displaced.Status = status
	return b
}

// markRenaming records a rename that is about to be sent.
func markRenaming(was *binding, to string) *binding {
	b := was.DeepCopy()
	b.Spec.RenamingTo = to
	return b
}

// markTagged records the tags that the load balancer has been given, which the API does not show.
func markTagged(was *binding, tags []string) *binding {
	b := was.DeepCopy()
	b.Spec.Tags = tags
	return b
}

// setApplied records what was last applied to the load balancer, and the lists that are in force.
func setApplied(was *binding, applied drift.LastApplied, lists desired.Lists) *binding {
	b := was.DeepCopy()
	b.Status.Applied, b.Status.Allow, b.Status.Deny = applied, lists.Allow, lists.Deny
	return b
}

// rememberSettings stores what will stand in for a setting that can no longer be read or resolved.
func rememberSettings(was *binding, owner *claim.Owner, found certificate.Result) *binding {
	b := was.DeepCopy()
	b.Spec = remembering(b.Spec, owner, found)
	return b
}

// remembering returns a binding's spec with the owner's deletion policy, certificate and node selector.
func remembering(s v1alpha1.BindingSpec, owner *claim.Owner, found certificate.Result) v1alpha1.BindingSpec {
	s.DeletionPolicy = ownership.DeletionPolicy(s, owner)
	s.Certificate = cmp.Or(assess.Remember(owner.Settings, found), s.Certificate)
	if !owner.Settings.Unreadable(annotation.NodeSelector.Key) {
		s.NodeSelector = new(owner.Settings.Text(annotation.NodeSelector.Key))
	}
	return s
}

// sighting is what has been seen of the load balancer that an owner has.
type sighting struct {
	idannotation.Sighting
	at time.Time
	// reachesUs is set if it has a Droplet of ours.
	reachesUs   bool
	defaultName string
	// certificate is what the owner's certificate annotations have resolved to.
	certificate certificate.Result
	// applied is what was last applied, and lists are those in force.
	applied drift.LastApplied
	lists   desired.Lists
	// tags are those that it is known to have been given.
	tags []string
}

// markSeen records the state that the load balancer is in, and the settings that it follows.
func markSeen(was *binding, owner *claim.Owner, seen sighting) *binding {
	b, lb := was.DeepCopy(), seen.LB
	b.Spec, b.Status = remembering(b.Spec, owner, seen.certificate), showing(b.Status, lb)
	b.Status.Applied, b.Status.Allow, b.Status.Deny = seen.applied, seen.lists.Allow, seen.lists.Deny
	b.Spec.Tags = seen.tags
	idannotation.OnSighting(&b.Spec, was, owner, seen.Sighting)

	if seen.reachesUs {
		b.Spec.Taken = false
		if ownership.GrantOf(b, owner, lb.ID) != nil {
			b.Spec.Grant = nil // the first write has used it up
		}
	}
	if lb.Status != model.Errored {
		b.Status.ErroredSince, b.Spec.Deleting = nil, false
	} else if b.Status.ErroredSince == nil {
		b.Status.ErroredSince = new(metav1.NewTime(seen.at).Rfc3339Copy())
	}
	if lb.IP != "" {
		b.Spec.ProvisioningSince, b.Spec.Replacements = nil, 0
	}

	id := owner.Settings.Identity
	hasGivenName := lb.Name != "" && (lb.Name == id.Name || lb.Name == b.Spec.RenamingTo)
	hasDefaultName := id.Name == "" && !id.NameUnreadable && lb.Name == seen.defaultName
	if hasGivenName {
		b.Spec.LastName, b.Spec.RenamingTo = lb.Name, ""
	} else if hasDefaultName {
		b.Spec.LastName = ""
	} else if b.Spec.Replacement != nil && b.Spec.LastName != "" && id.Name != "" {
		b.Spec.LastName = id.Name // the Service no longer waits for the name that its previous load balancer gave up
	}

	made := b.Spec.Replacement
	if made != nil && lb.Name != "" && b.Spec.DisplacedID == "" {
		hasTemporaryName := strings.HasSuffix(lb.Name, desired.TemporarySuffix(model.LBID(made.LoadBalancerID)))
		if !hasTemporaryName {
			made.Name = ""
		}
	}

	if len(b.Spec.LeftoverPorts) > 0 && !lb.Unknown.Has(model.RulesField) {
		unheld := sharing.UnheldPorts(lb, b.Spec.Holders)
		b.Spec.LeftoverPorts = slices.DeleteFunc(b.Spec.LeftoverPorts, func(port string) bool {
			return !slices.Contains(unheld, port)
		})
	}
	return b
}

// showing returns a binding's status with what a reply has shown of its load balancer.
// What the reply left out stays, and so does the last address, to report a loss with.
func showing(s v1alpha1.BindingStatus, lb *model.LoadBalancer) v1alpha1.BindingStatus {
	s.Name = cmp.Or(lb.Name, s.Name)
	s.Type = cmp.Or(string(lb.Type), s.Type)
	s.Network = cmp.Or(string(lb.Network), s.Network)
	s.CipherPolicy = cmp.Or(string(lb.Ciphers), s.CipherPolicy)
	s.Size = cmp.Or(lb.Size, s.Size)
	s.Project = cmp.Or(lb.Project, s.Project)
	if lb.IP != "" {
		s.IP, s.IPv6 = lb.IP, cmp.Or(lb.IPv6, s.IPv6)
	}
	return s
}
