package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Caches is where snapshots are taken from. Its functions may be nil, where nothing of that kind is known.
type Caches struct {
	Filter claim.Filter
	Policy Policy

	Cluster desired.Cluster
	// Unplaced says why the cluster's region or VPC is not known.
	Unplaced error
	Nodes    *desired.Nodes
	LBs      *model.Account
	Bindings *ownership.Index
	Past     ownership.Past
	Owners   Owners
	// Secrets has no State. SecretState gives that for one Secret.
	Secrets     certificate.Secrets
	BackendTags *BackendTags

	SecretState func(types.NamespacedName) certificate.Secret
	// Pods returns where a Service's Pods are, or nil if that is not known.
	Pods func(types.NamespacedName) *desired.Pods
	// Destroyed reports whether a Droplet was found to be gone.
	Destroyed func(model.DropletID) bool
	LBTagging func(model.LBID) LBTagging
	// Standing returns the last word of a SharedLoadBalancer's claim on a member.
	Standing func(shared, member claim.Key) claim.Standing
}

// Ownership returns the part of a snapshot that is the same for every claim. It has no owners.
func (c Caches) Ownership() ownership.Snapshot {
	isUnidentified := func(n *desired.Node) bool { return n.Doubtful && n.Droplet.ID == 0 }
	return ownership.Snapshot{
		Class:    c.Filter.Class,
		Adoption: c.Policy.Adoption,
		Region:   c.Cluster.Region,
		VPC:      c.Cluster.VPC,
		Droplets: c.Nodes.Droplets,
		AllNodes: c.Nodes.Droplets != nil && !slices.ContainsFunc(c.Nodes.Candidates, isUnidentified),
		Past:     c.Past,
		LBs:      c.LBs,
		Bindings: c.Bindings,
	}
}

// For returns the snapshot for an owner's claim.
func (c Caches) For(owner *claim.Owner, now time.Time) *Snapshot {
	return c.Take(owner.BindingName(), owner, now)
}

// Take returns the snapshot for the claim that a binding records, or is to record.
// owner is nil if it has gone, or is no longer this controller's concern.
func (c Caches) Take(binding string, owner *claim.Owner, now time.Time) *Snapshot {
	s := &Snapshot{
		Snapshot:    c.Ownership(),
		Now:         now,
		Policy:      c.Policy,
		Claim:       c.claimOf(binding, owner),
		Cluster:     c.Cluster,
		Unplaced:    c.Unplaced,
		Nodes:       c.Nodes,
		Secrets:     c.Secrets,
		BackendTags: c.BackendTags,
	}
	s.lbsOfInterest = s.findLBsOfInterest()
	s.Owners = c.Mentioning(s.lbsOfInterest...)
	s.Pods, s.Secrets.State = c.podsFor(s.Claim), c.secretsFor(s.Claim)
	b := s.OwnBinding()
	if b != nil {
		s.Destroyed = c.destroyedOf(b.Spec.Intents)
		if c.LBTagging != nil {
			s.LBTagging = c.LBTagging(model.LBID(b.Spec.LoadBalancerID))
		}
	}
	if owner != nil && owner.JoinsShared() != "" {
		joined := claim.SharedKey(owner.JoinsShared())
		s.Joined = c.Owners.Get(joined)
		if c.Standing != nil {
			s.Standing = c.Standing(joined, owner.Key)
		}
	}
	return s
}

func (c Caches) claimOf(binding string, owner *claim.Owner) claim.Claim {
	found := claim.Claim{Binding: binding, Owner: owner, LastOwner: owner}
	b := c.Bindings.Get(binding)
	var key claim.Key
	if owner != nil {
		key = owner.Key
	} else if b != nil {
		key = claim.KeyIn(b)
		found.LastOwner = c.Owners.Get(key)
	}
	if key.IsShared() {
		found.Members = c.membersOf(key.Name, b)
	}
	return found
}

// membersOf returns the Services that name a SharedLoadBalancer, or hold ports in its binding, which may be nil.
func (c Caches) membersOf(name string, b *v1alpha1.LoadBalancerBinding) []claim.Member {
	keys := c.keysWith(claim.MentionOfShared(name))
	if b != nil {
		for _, holder := range b.Spec.Holders {
			keys.Insert(claim.HolderKey(holder))
		}
	}
	var members []claim.Member
	for _, service := range c.ownersOf(keys) {
		members = append(members, claim.Member{Owner: service, Joins: !service.Departing && service.JoinsShared() == name})
	}
	return members
}

// findLBsOfInterest returns every load balancer that the ownership rules may look at for the claim, each once.
func (s *Snapshot) findLBsOfInterest() []*model.LoadBalancer {
	var lbs []*model.LoadBalancer
	add := func(more ...*model.LoadBalancer) {
		for _, lb := range more {
			isSame := func(other *model.LoadBalancer) bool { return other.ID == lb.ID }
			if lb != nil && !slices.ContainsFunc(lbs, isSame) {
				lbs = append(lbs, lb)
			}
		}
	}
	b := s.OwnBinding()
	if b != nil {
		id := model.LBID(b.Spec.LoadBalancerID)
		held := s.LBs.Get(id)
		if held == nil {
			held = &model.LoadBalancer{ID: id} // who asks for it matters even while DigitalOcean does not show it
		}
		add(ownership.FilledIn(held, b), s.LBs.Get(model.LBID(b.Spec.LostID)))
	}
	owner := s.Claim.Owner
	if owner != nil {
		add(s.FactsFor(owner).Candidates()...)
	}
	return lbs
}

// FactsFor returns what the ownership rules need to know of an owner.
func (s *Snapshot) FactsFor(owner *claim.Owner) ownership.Facts {
	return s.Snapshot.FactsFor(owner, desired.NewName(owner, s.Cluster))
}

// Mentioning returns the owners that have the ID, the name or the address of any of some load balancers.
func (c Caches) Mentioning(lbs ...*model.LoadBalancer) []*claim.Owner {
	var mentions []claim.Mention
	for _, lb := range lbs {
		mentions = append(mentions, claim.MentionsOfLB(lb)...)
	}
	return c.ownersOf(c.keysWith(mentions))
}

func (c Caches) keysWith(mentions []claim.Mention) sets.Set[claim.Key] {
	keys := sets.New[claim.Key]()
	slices.Sort(mentions)
	for _, mention := range slices.Compact(mentions) {
		keys.Insert(c.Owners.Mentioning(mention)...)
	}
	return keys
}

// ownersOf returns those of some owners that exist, ordered by name.
func (c Caches) ownersOf(keys sets.Set[claim.Key]) []*claim.Owner {
	byName := func(a, b claim.Key) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	}
	var owners []*claim.Owner
	for _, key := range slices.SortedFunc(maps.Keys(keys), byName) {
		owner := c.Owners.Get(key)
		if owner != nil {
			owners = append(owners, owner)
		}
	}
	return owners
}

// podsFor looks up the Pods of a Local Service, and of a SharedLoadBalancer's health source.
func (c Caches) podsFor(of claim.Claim) map[claim.Key]*desired.Pods {
	owner := of.LastOwner
	if c.Pods == nil || owner == nil {
		return nil
	}
	if owner.IsLocal() {
		return map[claim.Key]*desired.Pods{owner.Key: c.Pods(owner.Qualified())}
	}
	for _, member := range of.Members {
		if owner.SharedLB.Spec.HealthSource == member.String() {
			return map[claim.Key]*desired.Pods{member.Key: c.Pods(member.Qualified())}
		}
	}
	return nil
}

func (c Caches) secretsFor(of claim.Claim) map[types.NamespacedName]certificate.Secret {
	if c.SecretState == nil {
		return nil
	}
	states := map[types.NamespacedName]certificate.Secret{}
	add := func(owner *claim.Owner) {
		name := SecretOf(owner)
		if name.Name != "" {
			states[name] = c.SecretState(name)
		}
	}
	if of.LastOwner != nil {
		add(of.LastOwner)
	}
	for _, member := range of.Members {
		add(member.Owner)
	}
	return states
}

func (c Caches) destroyedOf(intents []v1alpha1.Intent) sets.Set[model.DropletID] {
	destroyed := sets.New[model.DropletID]()
	for _, intent := range intents {
		for _, id := range intent.DropletIDs {
			if c.Destroyed != nil && c.Destroyed(model.DropletID(id)) {
				destroyed.Insert(model.DropletID(id))
			}
		}
	}
	return destroyed
}
