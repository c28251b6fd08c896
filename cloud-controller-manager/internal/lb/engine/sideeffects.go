package engine

import (
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file warns of what a step does besides what the Service asks for. These are events alone: afterwards nothing differs.

// resetWarnings names the settings that a load balancer is about to lose to its new Service. Drift has a Warning of its own.
func (r *reconcile) resetWarnings(recorded drift.LastApplied) []report.Note {
	if len(r.Desired.Resets) == 0 {
		return nil
	}
	_, drifted, unechoed := r.LastApplied(recorded, r.Policy.Drift).Classify(r.Desired.Spec, r.Live.Spec)
	var lost []string
	for _, reset := range r.Desired.Resets {
		if !slices.Contains(diff.FieldsOf(slices.Concat(drifted, unechoed)), reset.Field) {
			lost = append(lost, reset.String())
		}
	}
	if len(lost) == 0 {
		return nil
	}
	return []report.Note{
		report.Notef(
			report.SettingsReset,
			"Adopting load balancer %s resets the settings that the Service does not state. To keep one, set the keys in brackets after the prefix %s: %s.",
			r.Live.ID,
			annotation.Prefix,
			strings.Join(lost, "; "),
		),
	}
}

// dnsWarnings names the Let's Encrypt certificates for which a write makes DigitalOcean create a DNS record, unless the Service has had its say.
func (r *reconcile) dnsWarnings(before, after model.Spec) (warnings []report.Note) {
	key := annotation.NoLetsEncryptDNS.Key
	if after.NoLetsEncryptDNS || r.Settings.Given(key) {
		return nil
	}
	for _, id := range after.Certificates() {
		c := r.World.LBs.Certificate(id)
		served := func(old model.CertificateID) bool { // a renewal keeps the name
			return old == id || c.Name != "" && r.World.LBs.Certificate(old).Name == c.Name
		}
		if !c.LetsEncrypt || c.TypeUnknown ||
			!before.NoLetsEncryptDNS && slices.ContainsFunc(before.Certificates(), served) {
			continue
		}
		var names string
		if c.Domains != "" {
			names = " for " + annotation.Quote(c.Domains)
		}
		warnings = append(warnings, report.Notef(
			report.LetsEncryptDNSRecords,
			"Certificate %s%s is from Let's Encrypt, so DigitalOcean creates a DNS record that points its apex domain at this load balancer, whatever that name is used for now. "+
				"To prevent that, set %s to true, and delete the record if it is there. If it is meant, set that key to false.",
			annotation.Quote(c.Name),
			names,
			key,
		))
	}
	return warnings
}
