package lbspec

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	cloudprovider "k8s.io/cloud-provider"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// NameTemplate names the load balancers of Services that do not. The zero value is no template.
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
	if bad := notInName.FindString(sample); bad != "" {
		errs = append(
			errs,
			fmt.Errorf(
				`%s has %s; use only letters, digits, ".", "-" and the placeholders {cluster}, {region}, {namespace}, {name} and {hash}`,
				annotation.Quote(text),
				annotation.Quote(bad),
			),
		)
	}
	if trimName(sample) != sample {
		errs = append(
			errs,
			fmt.Errorf(
				`%s gives invalid names; start it with a letter, digit or placeholder, and do not end it with "-"`,
				annotation.Quote(text),
			),
		)
	}
	if !strings.Contains(text, "{name}") && !strings.Contains(text, "{hash}") {
		errs = append(
			errs,
			fmt.Errorf("%s gives different Services the same name; add {name} or {hash}", annotation.Quote(text)),
		)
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
func DefaultName(svc *corev1.Service, c Cluster) string {
	if svc.Namespace == v1alpha1.SharedNamespace {
		return svc.Name
	}
	if c.NameTemplate.text == "" {
		return UIDName(svc)
	}
	name := trimName(strings.NewReplacer(
		"{cluster}", c.Name,
		"{region}", c.Region,
		"{namespace}", svc.Namespace,
		"{name}", svc.Name,
		"{hash}", shortHash(c.Name+"/"+svc.Namespace+"/"+svc.Name),
	).Replace(c.NameTemplate.text))
	if len(name) <= annotation.MaxNameLength {
		return name
	}
	suffix := "-" + shortHash(name)
	return name[:annotation.MaxNameLength-len(suffix)] + suffix
}

// UIDName is the name that Kubernetes derives from the Service's UID.
func UIDName(svc *corev1.Service) string { return cloudprovider.DefaultLoadBalancerName(svc) }

func trimName(name string) string { return strings.TrimRight(strings.TrimLeft(name, ".-"), "-") }

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}
