package plugin

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// misread lists the settings that digitalocean-cloud-controller-manager would not take as Mooring does.
// With a fault it would refuse the Service, misread it, or open the load balancer to more clients.
func misread(svc *corev1.Service, s annotation.Settings) (faults, warnings []string) {
	hasRanges := len(svc.Spec.LoadBalancerSourceRanges) > 0
	for _, info := range annotation.Catalogue() {
		key := info.Key
		if !s.Given(key) {
			continue
		}
		switch key {
		case annotation.KeyID, annotation.KeyType:
			// The annotate command writes these itself.
			continue
		case annotation.KeyDeletionPolicy:
			// The caller checks the policy in force, which is in the binding.
			continue
		case annotation.KeyAdoptByName,
			annotation.KeyDisownAlias,
			annotation.Algorithm.Key,
			annotation.KeyFirewallManaged:
			// These make no difference to the other controller once a Service has its load balancer.
			continue
		case annotation.NodeSelector.Key,
			annotation.TargetProtocol.Key,
			annotation.IPMode.Key,
			annotation.CipherPolicy.Key,
			annotation.Project.Key:
			warnings = append(warnings, "the other controller ignores "+string(key))
			continue
		case annotation.KeyCertificateSecret:
			const text = "the other controller does not know %s, and would stop ending TLS; " +
				"upload the certificate yourself, and name it in %s"
			faults = append(faults, fmt.Sprintf(text, key, annotation.KeyCertificateName))
			continue
		case annotation.KeySourceRanges:
			if !hasRanges && !s.Given(annotation.KeyAllowRules) {
				const text = "the other controller ignores %s, and may open the load balancer to everyone; " +
					"move the ranges to spec.loadBalancerSourceRanges"
				faults = append(faults, fmt.Sprintf(text, key))
			}
			continue
		case annotation.KeyAllowRules:
			if hasRanges {
				continue
			}
		}

		say := func(detail string) string { return s.Problem(annotation.Ineffective, key, detail).String() }
		strict := s.StrictSpelling(key)
		isAccessList := key == annotation.KeyAllowRules || key == annotation.DenyRules.Key
		switch {
		case s.Inherited(key) && isAccessList:
			const text = "is unknown to the other controller, which would let in the clients that it keeps out; " +
				"put it on the Service"
			faults = append(faults, say(text))
		case s.Inherited(key):
			warnings = append(warnings, say("is unknown to the other controller; put it on the Service"))
		case s.Unreadable(key):
			const text = "cannot be read, and the other controller may refuse the Service for it; correct or remove it"
			warnings = append(warnings, say(text))
		case strict != "":
			faults = append(faults, say("is a spelling that only Mooring is sure to read; write "+annotation.Quote(strict)))
		}
	}
	for _, p := range s.Problems.MisspeltSources() {
		p.Detail = fmt.Sprintf("is unknown to the other controller, "+
			"which may let in the clients that it was meant to keep out; write %s", p.Meant)
		faults = append(faults, p.String())
	}
	return faults, warnings
}
