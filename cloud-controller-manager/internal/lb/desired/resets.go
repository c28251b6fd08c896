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

// Reset is a setting that a load balancer loses when a Service that says nothing of it takes over.
type Reset struct {
	Field diff.Field
	// Was is the value that is lost, and KeptBy the short keys that would keep it.
	Was, KeptBy string
}

func (r Reset) String() string {
	return fmt.Sprintf("%s %s (%s)", r.Field, annotation.Quote(r.Was), r.KeptBy)
}

// resets compares the finished Spec with the live load balancer.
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
	for _, change := range diff.Changes(b.Spec, b.Live.Spec) {
		reset := Reset{Field: change.Field, Was: change.From}
		switch key, plain := keys[change.Field]; {
		case slices.Contains(unknown, change.Field):
		case plain && !b.settings.States(key):
			reset.KeptBy = key.Short()
		case change.Field == diff.HealthCheck:
			reset.KeptBy = strings.Join(b.resetCheckKeys(), ", ")
		case change.Field == diff.Rules:
			if lost := slices.DeleteFunc(slices.Clone(b.Live.Rules), b.outlives); len(lost) > 0 {
				reset.Was, reset.KeptBy = diff.Value(
					model.Spec{Rules: lost},
					diff.Rules,
				), "spec.ports, protocol and the TLS keys"
			}
		}
		if reset.KeptBy != "" {
			resets = append(resets, reset)
		}
	}
	return resets
}

// outlives reports whether a live rule's port stays open, and speaks as it does now or as the Service says.
func (b *builder) outlives(live model.Rule) bool {
	if live.EntryProtocol == model.HTTP3 {
		return slices.ContainsFunc(b.Spec.Rules, entersAs(model.HTTP3, live.EntryPort))
	}
	return slices.ContainsFunc(b.Spec.Rules, func(r model.Rule) bool {
		unsaid := r.EntryProtocol == model.TCP && !b.settings.States(annotation.Protocol.Key)
		return samePort(live)(r) && (r.EntryProtocol == live.EntryProtocol || !unsaid)
	})
}

// resetCheckKeys lists the keys for what somebody chose of the live health check. What the API fills in by itself is no loss.
func (b *builder) resetCheckKeys() (keys []string) {
	live, next := b.Live.HealthCheck, b.Spec.HealthCheck
	if path := cmp.Or(
		live.Path,
		"/",
	); live.Protocol != model.TCP && path != "/" && path != next.Path &&
		!b.settings.States(annotation.HealthCheckPath.Key) {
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
