// Package snapshot gathers all that one decision of the engine goes by, as plain values.
//
// The controller fills a Caches from its informers, and the plugin and the webhook fill one from what they have read.
// All three then call Take, so they decide on the same snapshot.
package snapshot

import (
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Policy is how the operator wants load balancers managed.
type Policy struct {
	// Annotate lets Mooring write the ID annotation.
	Annotate     bool
	Adoption     ownership.Adoption
	Drift        drift.Policy
	ResyncPeriod time.Duration
	// LBTags are the tags that every load balancer should have.
	LBTags []string
}

// Snapshot is all that has been read for one claim, at one moment. It never changes.
type Snapshot struct {
	ownership.Snapshot
	Now    time.Time
	Policy Policy
	Claim  claim.Claim

	Cluster desired.Cluster
	// Unplaced says why the cluster's region or VPC is not known.
	Unplaced error
	Nodes    *desired.Nodes
	// Pods says where the Pods are of those Services that the claim's backends or health check depend on.
	// A Service that it lacks is one for which that is not known.
	Pods    map[claim.Key]*desired.Pods
	Secrets certificate.Secrets

	// Joined is the SharedLoadBalancer that the claim's Service names, or nil if there is none.
	Joined *claim.Owner
	// Standing is the last word of that SharedLoadBalancer's claim on the Service.
	Standing claim.Standing

	// LBTagging is about the load balancer that the claim's binding holds.
	LBTagging LBTagging
	// BackendTags is nil unless load balancers are to name their backends by a tag.
	BackendTags *BackendTags

	// lbsOfInterest are the load balancers that the ownership rules may look at for the claim.
	lbsOfInterest []*model.LoadBalancer
}

// OwnBinding returns the claim's binding, or nil.
func (s *Snapshot) OwnBinding() *v1alpha1.LoadBalancerBinding { return s.Bindings.Get(s.Claim.Binding) }

// LBTagging says whether a load balancer has been given the policy's tags, or why not.
type LBTagging struct {
	Done    bool
	Failure *apierr.Error
}

// BackendTags are the Droplet tags of one controller.
type BackendTags struct {
	// Prefix begins the name of each.
	Prefix string
	// Troubles has those tags that cannot be kept up.
	Troubles map[string]TagTrouble
}

// TagTrouble says why a Droplet tag cannot be kept up.
type TagTrouble struct {
	// UsedElsewhere is set if another cluster's Droplets carry the tag too. It is then left alone.
	UsedElsewhere bool
	Failure       *apierr.Error
}

// For names the tag for a backend rule. If the tag is not usable, load balancers must name their Droplets by ID, so
// that their backends still follow the Nodes.
func (t *BackendTags) For(rule string) (name string, usable bool) {
	name = model.BackendTag(t.Prefix, rule)
	trouble := t.Troubles[name]
	mayNotTag := trouble.Failure != nil && trouble.Failure.Kind == apierr.MissingScope
	return name, !trouble.UsedElsewhere && !mayNotTag
}

// SecretOf returns the name of the TLS Secret that an owner names, which is empty if it names none.
func SecretOf(owner *claim.Owner) types.NamespacedName {
	name := annotation.CertificateSecret.Get(owner.Settings)
	if name == "" {
		return types.NamespacedName{}
	}
	return types.NamespacedName{Namespace: owner.Namespace, Name: name}
}

// Reaches reports whether a load balancer has a Droplet of this cluster, or waits for one on this controller's tag.
func (s *Snapshot) Reaches(lb *model.LoadBalancer) bool {

	hasOurTag := s.BackendTags != nil && strings.HasPrefix(lb.Backends.Tag, s.BackendTags.Prefix)
	return s.HasOurDroplet(lb) || hasOurTag && s.UseOf(lb) == ownership.Empty
}
