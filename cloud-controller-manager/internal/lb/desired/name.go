package desired

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	cloudprovider "k8s.io/cloud-provider"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// NameTemplate names the load balancers of Services without a name annotation. The zero value is no template.
type NameTemplate struct{ text string }

var (
	placeholder = regexp.MustCompile(`\{(cluster|region|namespace|name|hash)\}`)
	notInName   = regexp.MustCompile(`\{[^{}]*\}|[^A-Za-z0-9.-]`)
)

// ParseNameTemplate reads LB_NAME_TEMPLATE.
func ParseNameTemplate(text string) (NameTemplate, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return NameTemplate{}, nil
	}
	var errs []error
	sample := placeholder.ReplaceAllString(text, "x")
	refuse := func(detail string) { errs = append(errs, fmt.Errorf("%s %s", annotation.Quote(text), detail)) }
	bad := notInName.FindString(sample)
	if bad != "" {
		refuse("has " + annotation.Quote(bad) + `; use only letters, digits, ".", "-" ` +
			"and the placeholders {cluster}, {region}, {namespace}, {name} and {hash}")
	}
	if trimName(sample) != sample {
		refuse(`gives invalid names; start it with a letter, digit or placeholder, and do not end it with "-"`)
	}
	if !strings.Contains(text, "{name}") && !strings.Contains(text, "{hash}") {
		refuse("gives different Services the same name; add {name} or {hash}")
	}
	if len(errs) > 0 {
		return NameTemplate{}, errors.Join(errs...)
	}
	return NameTemplate{text}, nil
}

// UsesCluster reports whether the template needs the cluster's name.
func (t NameTemplate) UsesCluster() bool { return strings.Contains(t.text, "{cluster}") }

func (t NameTemplate) String() string { return t.text }

// DefaultName is the name of a new load balancer whose Service gives none. With
// a template it does not depend on the UID, so a reinstall gets the same one.
func DefaultName(owner *claim.Owner, c Cluster) string {
	if owner.IsShared() {
		return owner.Name
	}
	if c.NameTemplate.text == "" {
		return UIDName(owner)
	}
	name := trimName(strings.NewReplacer(
		"{cluster}", c.Name,
		"{region}", c.Region,
		"{namespace}", owner.Namespace,
		"{name}", owner.Name,
		"{hash}", shortHash(c.Name+"/"+owner.Namespace+"/"+owner.Name),
	).Replace(c.NameTemplate.text))
	if len(name) <= annotation.MaxNameLength {
		return name
	}
	suffix := "-" + shortHash(name)
	return name[:annotation.MaxNameLength-len(suffix)] + suffix
}

// UIDName is the name that Kubernetes derives from the owner's UID.
func UIDName(owner *claim.Owner) string {
	return cloudprovider.DefaultLoadBalancerName(&corev1.Service{ObjectMeta: metav1.ObjectMeta{UID: owner.UID}})
}

var uidName = regexp.MustCompile(`^a[0-9a-f]{31}$`)

// IsUIDName reports whether a name has the form of some owner's UIDName.
func IsUIDName(name string) bool { return uidName.MatchString(name) }

func trimName(name string) string { return strings.TrimRight(strings.TrimLeft(name, ".-"), "-") }

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}

// NewName is the name that a new load balancer of an owner gets.
func NewName(owner *claim.Owner, c Cluster) string {
	return cmp.Or(owner.Settings.Identity.Name, DefaultName(owner, c))
}
