package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	// Fresh is how old a read may be when a write is based on it.
	Fresh = 2 * time.Second
	// MaxReadAge takes the place of Fresh for a write that has had to wait for the rate limit.
	MaxReadAge = 25 * time.Second
	// ShowsWithin is how long a new load balancer or certificate may take to show in reads.
	ShowsWithin = 30 * time.Second
	// LandsWithin is how long an update that got no clear reply may yet take effect.
	LandsWithin = 15 * time.Second
)

// Account is the account's load balancers and certificates as they were known at one moment. It never changes.
type Account struct {
	LBs map[LBID]Sighting
	// Gone are the load balancers that are proved not to exist.
	Gone sets.Set[LBID]
	// NextProof has each load balancer that one read has missed, with the time after which a second miss proves it gone.
	NextProof map[LBID]time.Time
	// ListedAt is when the newest list with the present token was started, or zero.
	ListedAt time.Time
	// Directory, if set, must cover every load balancer. It saves Named and At from looking at all of them.
	Directory Directory

	Certificates   []Certificate
	CertificatesAt time.Time
	// CertificateDirectory, if set, must cover every certificate. It saves looking at all of them to find one.
	CertificateDirectory CertificateDirectory
}

// Sighting is a load balancer with the age of what is known of it.
type Sighting struct {
	LB                *LoadBalancer
	ReadAt, ChangedAt time.Time
}

// AwaitedSince estimates since when a load balancer has not been serving.
func (s Sighting) AwaitedSince() time.Time {
	// An update can give a load balancer the status new again, long after its creation.
	isNewAgain := s.LB.Status == New && s.LB.IP != ""
	if isNewAgain || s.LB.Created.IsZero() {
		return s.ChangedAt
	}
	return s.LB.Created
}

// Get returns a load balancer, or nil.
func (a *Account) Get(id LBID) *LoadBalancer { return a.LBs[id].LB }

// Absent reports whether a load balancer is proved not to exist. One that merely does not show is not absent.
func (a *Account) Absent(id LBID) bool { return a.Gone.Has(id) || !id.Plausible() }

// Named returns the load balancers that have a name in any letter case.
func (a *Account) Named(name string) []*LoadBalancer {
	return a.lookUp(name, func(lb *LoadBalancer) bool { return strings.EqualFold(lb.Name, name) })
}

// At returns the load balancers that have an IPv4 address. Private ones repeat across VPCs.
func (a *Account) At(ip string) []*LoadBalancer {
	return a.lookUp(ip, func(lb *LoadBalancer) bool { return ip != "" && lb.IP == ip })
}

// lookUp is Where, for a test that only the load balancers with a name or an address can pass.
func (a *Account) lookUp(nameOrIP string, keep func(*LoadBalancer) bool) []*LoadBalancer {
	if a.Directory == nil {
		return a.Where(keep)
	}
	var found []*LoadBalancer
	for _, id := range a.Directory[strings.ToLower(nameOrIP)] {
		lb := a.Get(id)
		if lb != nil && keep(lb) {
			found = append(found, lb)
		}
	}
	return found
}

// Directory has the IDs of the load balancers, in order, by their addresses and by their names in lower case.
type Directory map[string][]LBID

// NewDirectory returns the Directory for an account. It holds until a load balancer gets a new name or address.
func NewDirectory(a *Account) Directory {
	directory := make(Directory, 2*len(a.LBs))
	for id, s := range a.LBs {
		for _, key := range slices.Compact([]string{strings.ToLower(s.LB.Name), s.LB.IP}) {
			at, _ := slices.BinarySearch(directory[key], id)
			directory[key] = slices.Insert(directory[key], at, id)
		}
	}
	return directory
}

// Changed returns the load balancers of which more is known than in an earlier account, apart from a later read.
// It may repeat one.
func (a *Account) Changed(was *Account) []LBID {
	ids := a.Gone.SymmetricDifference(was.Gone).UnsortedList()
	for id, s := range a.LBs {
		if s.LB != was.Get(id) {
			ids = append(ids, id)
		}
	}
	for id := range was.LBs {
		if a.Get(id) == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// Where returns the load balancers that pass a test, ordered by ID.
func (a *Account) Where(keep func(*LoadBalancer) bool) []*LoadBalancer {
	var found []*LoadBalancer
	for _, s := range a.LBs {
		if keep(s.LB) {
			found = append(found, s.LB)
		}
	}
	slices.SortFunc(found, func(a, b *LoadBalancer) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

// With returns the account with a load balancer added or replaced.
func (a *Account) With(lb *LoadBalancer, at time.Time) *Account {
	a = new(*a)
	a.LBs, a.Directory = maps.Collect(maps.All(a.LBs)), nil
	a.LBs[lb.ID] = Sighting{LB: lb, ReadAt: at, ChangedAt: at}
	return a
}

// Without returns the account with a load balancer proved gone.
func (a *Account) Without(id LBID) *Account {
	a = new(*a)
	a.LBs, a.Gone = maps.Clone(a.LBs), a.Gone.Clone().Insert(id)
	delete(a.LBs, id)
	return a
}
