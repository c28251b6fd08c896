package report

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// A Service has no generation. So the message of LoadBalancerObserved says which version of the Service the other
// conditions are about.
//
// That message is a stored format: a plugin of another version must be able to work it out. So nothing here depends on
// the catalogue of annotations. If you add a field, the digest must stay the same while that field is unset.

const ownIDLabel = " loadBalancerID="

var (
	// ourKeys matches, in lower case, the keys that Mooring has or may get, and their likely misspellings.
	ourKeys = regexp.MustCompile(`digital.?ocean|^mooring\.dev/|^service\.[^/]*/do-|(^|/)do[-_.]?l[ob]|` +
		`source.?range|disown|deletion.?policy|firewall.?managed`)
	// lbKeys matches those with which another cloud may be asked for an internal load balancer.
	lbKeys = regexp.MustCompile(`load.?balancer`)
)

// Revision identifies what a user has written in a Service, as far as it concerns Mooring.
type Revision struct {
	digest [sha256.Size]byte
	// ID is the ID annotation. It is kept apart, because Mooring writes it too.
	ID model.LBID
}

// RevisionOf returns a Service's revision.
func RevisionOf(svc *corev1.Service) Revision {
	spec := svc.Spec
	lines := make([]string, 0, len(svc.Annotations))
	add := func(name string, value any) { lines = append(lines, name+"="+strconv.Quote(fmt.Sprint(value))) }
	add("uid", svc.UID) // a restore may bring the status back with a new Service
	add("type", spec.Type)
	add("loadBalancerClass", ptr.Deref(spec.LoadBalancerClass, ""))
	add("loadBalancerIP", spec.LoadBalancerIP)
	add("loadBalancerSourceRanges", spec.LoadBalancerSourceRanges)
	add("allocateLoadBalancerNodePorts", ptr.Deref(spec.AllocateLoadBalancerNodePorts, true))
	add("externalTrafficPolicy", spec.ExternalTrafficPolicy)
	add("healthCheckNodePort", spec.HealthCheckNodePort)
	add("ipFamilies", spec.IPFamilies)
	add("sessionAffinity", spec.SessionAffinity)
	for _, p := range spec.Ports {
		add("port", fmt.Sprintf("%d/%s:%d", p.Port, p.Protocol, p.NodePort))
	}
	_, isMember := svc.Annotations[string(annotation.KeyShared)]
	if isMember {
		add("selector", spec.Selector)
	}
	for key, value := range svc.Annotations {
		if key != string(annotation.KeyID) && concernsMooring(key, value) {
			lines = append(lines, "annotation "+key+"="+strconv.Quote(value))
		}
	}
	slices.Sort(lines)
	return Revision{
		digest: sha256.Sum256([]byte(strings.Join(lines, "\n"))),
		ID:     model.LBID(strings.TrimSpace(svc.Annotations[string(annotation.KeyID)])),
	}
}

func concernsMooring(key, value string) bool {
	if strings.HasPrefix(key, annotation.Prefix) { // most keys end here, which is quicker than the patterns
		return true
	}
	key = strings.ToLower(key)
	asksForInternal := strings.Contains(key, "internal") || strings.EqualFold(strings.TrimSpace(value), "internal")
	return ourKeys.MatchString(key) || asksForInternal && lbKeys.MatchString(key)
}

// Record returns the message of LoadBalancerObserved. own is the Service's own load balancer, or "" if it has none.
// An ID annotation that names that load balancer asks for nothing, and so counts as absent.
func (r Revision) Record(own model.LBID) string {
	if r.ID == own {
		r.ID = ""
	}
	record := fmt.Sprintf("revision=%.8x", sha256.Sum256(append(r.digest[:], r.ID...)))
	if own != "" {
		record += ownIDLabel + string(own)
	}
	return record
}

// Matches reports whether the message of a LoadBalancerObserved condition is a record of this revision.
func (r Revision) Matches(record string) bool {
	_, own, _ := strings.Cut(record, ownIDLabel)
	return record == r.Record(model.LBID(own))
}
