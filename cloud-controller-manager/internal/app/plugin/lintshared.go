package plugin

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// lintShared checks a SharedLoadBalancer, and the members beside it, as if all were new.
func lintShared(m manifest.Shared, services []manifest.Service, cfg config.Config) []manifest.Flaw {
	caches := cfg.Caches()
	caches.Filter.Class = m.Object.Spec.LoadBalancerClass
	caches.Nodes, caches.LBs, caches.Bindings = &desired.Nodes{}, &model.Account{}, ownership.NewIndex()
	// Only a cluster can tell whose Secrets may be used.
	caches.Secrets = certificate.Secrets{}
	shared := caches.Filter.Shared(m.Object)
	owners := snapshot.Edit(snapshot.Listed(shared))
	caches.Owners = owners

	var flaws []manifest.Flaw
	written := map[claim.Key]manifest.Service{}
	for i, source := range services {
		svc := source.Object.DeepCopy()
		svc.Namespace = cmp.Or(svc.Namespace, likelyNamespace(m.Object.Spec))
		// The order of the input stands for the members' age.
		svc.UID, svc.CreationTimestamp = types.UID(fmt.Sprint(i)), metav1.Unix(int64(i), 0)
		svc.Finalizers = []string{caches.Filter.Finalizer()}
		member := caches.Filter.Service(svc)
		if member.JoinsShared() != shared.Name {
			continue
		}
		refusal := sharing.WhyNotAdmitted(shared, member)
		if refusal != "" {
			at := source.At(annotation.KeyShared)
			flaws = append(flaws, manifest.Flaw{Position: at, Service: source.Name(), Message: refusal})
			continue
		}
		// Only the account can tell whether a certificate exists, so it is assumed to.
		if assess.NamesCertificate(member.Settings) {
			id, name := member.Settings.Certificate()
			assumed := model.Certificate{ID: cmp.Or(id, model.CertificateID(name)), Name: name}
			caches.LBs.Certificates = append(caches.LBs.Certificates, assumed)
		}
		// Overlays may repeat a Service. The later one then replaces the earlier.
		owners.Put(member)
		written[member.Key] = source
	}

	found, allotment := sharing.Assess(caches.For(shared, time.Time{}), shared, desired.Checks{})
	for _, flaw := range flawsOf(append(found.Desired.Problems, shared.Settings.OutOfRange()...), m.Name(), m.At) {
		flaw.Message = shared.Reword(flaw.Message)
		flaws = append(flaws, flaw)
	}
	for _, member := range allotment.Members {
		source := written[member.Key]
		flaws = append(flaws, flawsOf(member.Problems, source.Name(), source.At)...)
		for _, denial := range member.Denials {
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
