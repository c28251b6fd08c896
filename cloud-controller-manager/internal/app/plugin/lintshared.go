package plugin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// lintShared checks a SharedLoadBalancer, and the members beside it, as if all were new.
func lintShared(m manifest.Shared, services []manifest.Service, cfg config.Config) (flaws []manifest.Flaw) {
	spec := m.Object.Spec
	filter := claim.Filter{Class: spec.LoadBalancerClass, Defaults: cfg.DefaultAnnotations}
	account := &model.Account{}
	written := map[*corev1.Service]manifest.Service{}
	var applicants []assess.Applicant
	for i, source := range services {
		if plan.Joins(source.Object) != m.Object.Name {
			continue
		}
		svc := source.Object.DeepCopy()
		svc.Namespace = cmp.Or(svc.Namespace, likelyNamespace(spec))
		svc.UID, svc.CreationTimestamp = types.UID(fmt.Sprint(i)), metav1.Unix(int64(i), 0)
		refusal := engine.Unadmitted(m.Object, svc, plan.ClassOf(svc))
		if refusal != "" {
			at := source.At(annotation.KeyShared)
			flaws = append(flaws, manifest.Flaw{Position: at, Service: source.Name(), Message: refusal})
			continue
		}
		// Overlays may repeat a Service, which is no rival of its own.
		applicants = slices.DeleteFunc(applicants, func(a assess.Applicant) bool {
			return written[a.Service].Name() == source.Name()
		})
		settings := filter.Member(svc).Settings
		// Only the account can tell whether a certificate exists, so it is assumed to.
		id, name := settings.Certificate()
		if id != "" || name != "" {
			assumed := model.Certificate{ID: cmp.Or(id, model.CertificateID(name)), Name: name}
			account.Certificates = append(account.Certificates, assumed)
		}
		applicants = append(applicants, assess.Applicant{Service: svc, Settings: settings, Joins: true, HasFinalizer: true})
		written[svc] = source
	}

	world := assess.World{
		Class: filter.Class, Defaults: filter.Defaults, Cluster: cfg.Cluster(), Nodes: &desired.Nodes{}, LBs: account,
		Bindings: ownership.NewIndex(), Mentions: assess.MentionsOf(maps.Keys(written)),
	}
	owner := filter.Owner(m.Object)
	found := world.Shared(m.Object, owner.Service, owner.Settings, applicants, time.Time{})
	flaws = append(flaws, flawsOf(found.Desired.Problems, m.Name(), m.At)...)
	flaws = append(flaws, flawsOf(owner.Settings.OutOfRange(), m.Name(), m.At)...)
	for _, seat := range found.Seats {
		source := written[seat.Service]
		flaws = append(flaws, flawsOf(seat.Problems, source.Name(), source.At)...)
		for _, denial := range seat.Denials {
			at := source.At("spec.ports")
			flaws = append(flaws, manifest.Flaw{Position: at, Service: source.Name(), Message: denial.Text})
		}
	}
	return flaws
}

// likelyNamespace is for a member whose manifest has none, and which is taken to be applied where it belongs.
func likelyNamespace(spec v1alpha1.SharedSpec) string {
	namespace, _, _ := strings.Cut(spec.HealthSource, "/")
	if namespace != "" {
		return namespace
	}
	if len(spec.AllowedNamespaces) > 0 && !spec.Allows(metav1.NamespaceDefault) {
		return spec.AllowedNamespaces[0]
	}
	return metav1.NamespaceDefault
}
