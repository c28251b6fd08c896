package lbspec

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// Sources says which clients may reach the Service, with the problems of just
// the settings that decide it. If those are Invalid the Firewall is incomplete
// and must not be applied: its Allow may be empty, which admits everyone.
// annotation.ParseSource turns an item into a range.
func Sources(svc *corev1.Service, settings annotation.Settings) (cloud.Firewall, annotation.Problems) {
	r := report{settings: settings}
	firewall := r.sources(svc)
	unreadable := settings.Problems.About(annotation.KeyAllowRules, annotation.KeySourceRanges, annotation.DenyRules.Key)
	return firewall, append(r.found, unreadable...).Sorted()
}

// firewall keeps a live list whose key seems to be misspelt: a slip of the hand must not let everyone in.
func (b *builder) firewall(live cloud.Firewall) cloud.Firewall {
	firewall, problems := b.sources(b.Service), b.Settings.Problems
	if len(firewall.Allow) == 0 && len(problems.Resembling(annotation.KeyAllowRules, annotation.KeySourceRanges)) > 0 {
		firewall.Allow = live.Allow
	}
	if len(firewall.Deny) == 0 && len(problems.Resembling(annotation.DenyRules.Key)) > 0 {
		firewall.Deny = live.Deny
	}
	return firewall
}

func (r *report) sources(svc *corev1.Service) cloud.Firewall {
	firewall := cloud.Firewall{Deny: annotation.DenyRules.Get(r.settings)}

	var winner annotation.Key
	if ranges := svc.Spec.LoadBalancerSourceRanges; len(ranges) > 0 {
		winner = fieldSourceRanges
		list := strings.Join(ranges, ",")
		var err error
		if firewall.Allow, err = annotation.ParseAllowList(list); err != nil {
			r.field(annotation.Invalid, fieldSourceRanges, list, err.Error())
		}
	}
	for _, a := range []annotation.Annotation[[]string]{annotation.AllowRules, annotation.SourceRanges} {
		if winner != "" {
			r.ineffective(a.Key, "is replaced by %s; list all the clients there, and remove this annotation", winner)
		} else if r.settings.Given(a.Key) {
			winner, firewall.Allow = a.Key, a.Get(r.settings)
		}
	}
	return firewall
}
