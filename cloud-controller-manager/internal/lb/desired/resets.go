package desired

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Reset is a setting that an adopted load balancer loses, because its new Service does not state it.
type Reset struct {
	Field diff.Field
	// Was is the value that is lost, and KeptBy the short keys that would keep it.
	Was, KeptBy string
}

func (r Reset) String() string {
	return fmt.Sprintf("%s %s (%s)", r.Field, annotation.Quote(r.Was), r.KeptBy)
}

// resets returns the settings that the live load balancer has, and that the finished Spec takes away unasked.
func (b *builder) resets() (resets []Reset) {
	keys := map[diff.Field]annotation.Key{
		diff.StickySessions:   annotation.StickySessions.Key,
		diff.RedirectToHTTPS:  annotation.RedirectToHTTPS.Key,
		diff.ProxyProtocol:    annotation.ProxyProtocol.Key,
		diff.BackendKeepalive: annotation.BackendKeepalive.Key,
		diff.NoLetsEncryptDNS: annotation.NoLetsEncryptDNS.Key,
		diff.IdleTimeout:      annotation.IdleTimeout.Key,
	}
	unknown := diff.Unknown(b.Spec, b.Live.Spec)
	for _, field := range diff.Differing(b.Spec, b.Live.Spec) {
		if slices.Contains(unknown, field) {
			continue
		}
		reset := Reset{Field: field, Was: diff.Value(&b.Live.Spec, field)}
		key, hasOneKey := keys[field]
		switch {
		case hasOneKey && !b.settings.States(key):
			reset.KeptBy = key.Short()
		case field == diff.HealthCheck:
			reset.KeptBy = strings.Join(b.resetCheckKeys(), ", ")
		case field == diff.Rules:
			lost := slices.DeleteFunc(slices.Clone(b.Live.Rules), b.keepsRule)
			if len(lost) > 0 {
				reset.Was = diff.Value(&model.Spec{Rules: lost}, diff.Rules)
				reset.KeptBy = "spec.ports, protocol and the TLS keys"
			}
		}
		if reset.KeptBy != "" {
			resets = append(resets, reset)
		}
	}
	return resets
}

// keepsRule reports whether a live rule's port stays open, with its present protocol or one that the Service states.
func (b *builder) keepsRule(live model.Rule) bool {
	if live.EntryProtocol == model.HTTP3 {
		return slices.ContainsFunc(b.Spec.Rules, entersAs(model.HTTP3, live.EntryPort))
	}
	return slices.ContainsFunc(b.Spec.Rules, func(r model.Rule) bool {
		isTCPByDefault := r.EntryProtocol == model.TCP && !b.settings.States(annotation.Protocol.Key)
		return samePort(live)(r) && (r.EntryProtocol == live.EntryProtocol || !isTCPByDefault)
	})
}

// resetCheckKeys lists the keys that would keep the live health check as it is.
// A value that is only the API's default is left out, because nobody chose it.
func (b *builder) resetCheckKeys() (keys []string) {
	live, next := b.Live.HealthCheck, b.Spec.HealthCheck
	path := cmp.Or(live.Path, "/")
	hasChosenPath := live.Protocol != model.TCP && path != "/"
	if hasChosenPath && path != next.Path && !b.settings.States(annotation.HealthCheckPath.Key) {
		keys = append(keys, annotation.OverrideHealthCheck.Key.Short()+" with "+annotation.HealthCheckPath.Key.Short())
	}
	for _, number := range []struct {
		key                    annotation.Key
		live, next, apiDefault int
	}{
		{annotation.HealthCheckInterval.Key, live.IntervalSeconds, next.IntervalSeconds, 10},
		{annotation.HealthCheckTimeout.Key, live.TimeoutSeconds, next.TimeoutSeconds, 5},
		{annotation.HealthyThreshold.Key, live.HealthyThreshold, next.HealthyThreshold, 3},
		{annotation.UnhealthyThreshold.Key, live.UnhealthyThreshold, next.UnhealthyThreshold, 5},
	} {
		if number.live != number.next && number.live != number.apiDefault && !b.settings.States(number.key) {
			keys = append(keys, number.key.Short())
		}
	}
	return keys
}
