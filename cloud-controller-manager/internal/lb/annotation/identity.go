package annotation

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// DeletionPolicy says what becomes of a load balancer when its Service goes.
type DeletionPolicy string

// The deletion policies.
const (
	PolicyDelete DeletionPolicy = "delete"
	PolicyRetain DeletionPolicy = "retain"
)

// Identity is the part of the settings that decides which load balancer is the
// Service's, and whether it may be changed or deleted.
type Identity struct {
	Name           string     // "" if unset or unreadable
	ID             model.LBID // as typed, whatever it looks like
	Hostname       string
	Shared         string // the SharedLoadBalancer that it joins
	Disown         bool
	AdoptByName    bool
	DeletionPolicy DeletionPolicy // "" if unset or unreadable

	NameUnreadable   bool
	DisownUnreadable bool
	// PolicyEmpty is set when deletion-policy has no value, which leaves the policy as it was.
	PolicyEmpty bool
	// BlocksDeletion is set when the user may have meant to keep the load balancer:
	// disown or deletion-policy is unreadable or misspelt.
	BlocksDeletion bool
}

// IdentityOf reads a Service's identity. Of its parts only DeletionPolicy can
// have a cluster-wide default; use Parse to see that.
//
// Its cost is bounded: it does not search a flood of annotations for a misspelt key,
// and sets BlocksDeletion in case there is one. Parse does search them.
func IdentityOf(annotations map[string]string) Identity {
	const flood = 200
	if len(annotations) < flood {
		return Parse(annotations, Defaults{}).Identity
	}
	known := map[string]string{}
	for _, info := range catalogue {
		text, ok := annotations[string(info.Key)]
		if ok {
			known[string(info.Key)] = text
		}
	}
	id := Parse(known, Defaults{}).Identity
	id.BlocksDeletion = true
	return id
}

func (s *Settings) identify() {
	byKey, hasKey := disown.Lookup(*s)
	byAlias, hasAlias := disownAlias.Lookup(*s)
	disagree := hasKey && hasAlias && byKey != byAlias
	if disagree {
		s.refuse(KeyDisownAlias, fmt.Sprintf("contradicts %s; remove one of the two", KeyDisown))
	}

	id := Identity{
		Name:             lbName.Get(*s),
		ID:               model.LBID(lbID.Get(*s)),
		Hostname:         hostname.Get(*s),
		Shared:           sharedName.Get(*s),
		AdoptByName:      adoptByName.Get(*s),
		NameUnreadable:   s.Unreadable(KeyName),
		DisownUnreadable: disagree || s.Unreadable(KeyDisown) || s.Unreadable(KeyDisownAlias),
	}
	id.Disown = (byKey || byAlias) && !id.DisownUnreadable
	// A cluster-wide default of delete counts as unset. Otherwise it would override the retain that a binding remembers,
	// when a tool strips the annotations as it deletes the Service.
	policy, hasPolicy := deletionPolicy.Lookup(*s)
	isDeleteByDefault := policy == PolicyDelete && s.Inherited(KeyDeletionPolicy)
	if hasPolicy && !isDeleteByDefault {
		id.DeletionPolicy = policy
	}
	isMisspeltGuard := func(p Problem) bool { return guardsDeletion(p.Meant) && p.Key != p.Meant }
	hasMisspeltGuard := slices.ContainsFunc(s.Problems, isMisspeltGuard)
	id.BlocksDeletion = id.DisownUnreadable || s.Unreadable(KeyDeletionPolicy) || hasMisspeltGuard
	id.PolicyEmpty = len(s.Problems.About(KeyDeletionPolicy).Only(Ineffective)) > 0
	s.Identity = id
}

// guardsDeletion reports whether a key can keep a load balancer from being deleted.
func guardsDeletion(key Key) bool {
	return key == KeyDisown || key == KeyDisownAlias || key == KeyDeletionPolicy
}

// guardsAccess reports whether a key can keep clients out.
func guardsAccess(key Key) bool { return key == Network.Key || slices.Contains(sourceKeys(), key) }

// DeclaresID reports whether a user's manifest has the ID annotation, though Mooring may have written the same.
// Changing it would then make their next apply fail. The Service must have its managed fields.
func DeclaresID(svc *corev1.Service) bool {
	managers := 0
	for _, entry := range svc.ManagedFields {
		managesID := bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+KeyID+`"`))
		if !managesID {
			continue
		}
		if entry.Operation == metav1.ManagedFieldsOperationApply {
			return true
		}
		managers++
	}
	wasAppliedByKubectl := strings.Contains(svc.Annotations[corev1.LastAppliedConfigAnnotation], `"`+string(KeyID)+`"`)
	return managers > 1 || wasAppliedByKubectl
}

// mustNotBeEmpty reports whether it would be unsafe to read an empty value of a key as "not set".
func mustNotBeEmpty(key Key) bool {
	return guardsAccess(key) || key == KeyDeletionPolicy || key == KeyShared
}
