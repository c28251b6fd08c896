package claim

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Owner is one version of a Service or a SharedLoadBalancer. It is shared, and never changes.
type Owner struct {
	Key
	UID     types.UID
	Created time.Time
	// DeletedAt is zero unless the object is being deleted.
	DeletedAt time.Time
	// Class is the loadBalancerClass of the controller that is to serve it.
	Class    string
	Settings annotation.Settings
	// Spec has a Service's ports and traffic policy. It is empty for a SharedLoadBalancer, whose members have the ports.
	Spec corev1.ServiceSpec
	// Status has the addresses and conditions that the owner shows.
	Status corev1.ServiceStatus

	// IsLoadBalancer is false only for a Service of another type.
	IsLoadBalancer bool
	// Departing is set once the owner no longer wants a load balancer from this controller.
	Departing bool
	// ServedElsewhere is set if it wants one from another controller, which then owns its status.
	ServedElsewhere bool
	HasFinalizer    bool
	// DeletionWaited is set for a SharedLoadBalancer that a Service still named after it was deleted.
	DeletionWaited bool
	// DeclaresID is set if the user's manifest has the ID, though Mooring may have written the same one.
	DeclaresID bool

	// Digest changes when a user changes the object's spec or annotations.
	Digest string
	// Revision changes with those of a Service's changes that concern Mooring.
	Revision report.Revision

	// The object itself is one of these two.
	Service  *corev1.Service
	SharedLB *v1alpha1.SharedLoadBalancer
}

// Object returns the Service or the SharedLoadBalancer.
func (o *Owner) Object() metav1.Object {
	if o.IsShared() {
		return o.SharedLB
	}
	return o.Service
}

// IsDeleting reports whether the object is being deleted.
func (o *Owner) IsDeleting() bool { return !o.DeletedAt.IsZero() }

// IsLocal reports whether the owner's Nodes forward only to their own Pods.
func (o *Owner) IsLocal() bool {
	return o.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

// HasAddress reports whether the owner publishes an IP or a hostname.
func (o *Owner) HasAddress() bool { return len(o.Status.LoadBalancer.Ingress) > 0 }

// IsManaged reports whether the owner wants this controller to give it a load balancer, or a place on one.
func (o *Owner) IsManaged() bool { return !o.Departing && !o.Settings.Identity.Disown }

// JoinsShared returns the name of the SharedLoadBalancer that a Service asks to be a member of, or "".
func (o *Owner) JoinsShared() string {
	if !o.IsLoadBalancer || o.IsShared() || o.Settings.Identity.Disown {
		return ""
	}
	return o.Settings.Identity.Shared
}

// Names reports whether the owner's settings point at a load balancer: by its ID, or by its name with adopt-by-name.
func (o *Owner) Names(lb *model.LoadBalancer) bool {
	id := o.Settings.Identity
	name := statedName(o.Key, id)
	return id.ID == lb.ID || id.AdoptByName && name != "" && name == lb.Name
}

// AsksFor reports whether the owner asks for a load balancer. A member, a disowned owner and one that is being deleted
// ask for nothing, whatever their settings say.
func (o *Owner) AsksFor(lb *model.LoadBalancer) bool {
	id := o.Settings.Identity
	mayAsk := o.IsLoadBalancer && !o.IsDeleting() && !id.Disown && id.Shared == ""
	return mayAsk && o.Names(lb)
}

// statedName is the name that an owner gives its load balancer. A SharedLoadBalancer gives its own by default.
func statedName(key Key, id annotation.Identity) string {
	if key.IsShared() && !id.NameUnreadable {
		return cmp.Or(id.Name, key.Name)
	}
	return id.Name
}

// Condition returns one of the owner's conditions, or nil.
func (o *Owner) Condition(kind string) *metav1.Condition {
	return meta.FindStatusCondition(o.Status.Conditions, kind)
}

// StatusIsCurrent reports whether the conditions are about this very version of the owner.
func (o *Owner) StatusIsCurrent() bool {
	if o.IsShared() {
		synced := o.Condition(report.ConditionSynced)
		return synced != nil && synced.ObservedGeneration == o.SharedLB.Generation
	}
	observed := o.Condition(report.ConditionObserved)
	return observed != nil && o.Revision.Matches(observed.Message)
}

// StatusIsOutdated reports whether the conditions are known to be from before an edit. Those of v0.1.0 do not tell.
func (o *Owner) StatusIsOutdated() bool {
	canTell := o.IsShared() || o.Condition(report.ConditionObserved) != nil
	return canTell && !o.StatusIsCurrent()
}

// ByAge orders owners, the oldest first.
func ByAge(a, b *Owner) int {
	return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// Reference identifies this very owner in a binding.
func (o *Owner) Reference() v1alpha1.ServiceReference {
	name := o.Qualified()
	return v1alpha1.ServiceReference{Namespace: name.Namespace, Name: name.Name, UID: o.UID}
}

// SendsClientsTo reports whether an IP is the first address in the owner's status.
func (o *Owner) SendsClientsTo(ip string) bool {
	return ip != "" && o.HasAddress() && o.Status.LoadBalancer.Ingress[0].IP == ip
}
