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

// KeepLive fills in from a live load balancer the lists that the Service does not give itself.
// It is for when those are in doubt: a slip of the hand must not let more clients in.
func KeepLive(lists, live cloud.Firewall, svc *corev1.Service, settings annotation.Settings) cloud.Firewall {
	own := func(key annotation.Key) bool { return settings.Given(key) && !settings.Inherited(key) }
	ownAllow := len(svc.Spec.LoadBalancerSourceRanges) > 0 || own(annotation.KeyAllowRules) || own(annotation.KeySourceRanges)
	if len(live.Allow) > 0 && (len(lists.Allow) == 0 || !ownAllow) {
		lists.Allow = live.Allow
	}
	if len(live.Deny) > 0 && (len(lists.Deny) == 0 || !own(annotation.DenyRules.Key)) {
		lists.Deny = live.Deny
	}
	return lists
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
