package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file words the events that go with a step. Unlike a condition, each is about something that is then over.

func (f *Facts) updatedEvents(request Update) []report.Note {
	var events []report.Note
	lb, asked := request.Live, diff.Except(request.Changed, request.Repaired...)
	if slices.Contains(asked, diff.Name) {
		events = append(events, report.Notef(report.Renamed, "Renamed load balancer %s from %s to %s.",
			lb.ID, annotation.Quote(lb.Name), annotation.Quote(request.Spec.Name)))
	}
	updated := diff.Except(asked, diff.Name)
	if len(updated) > 0 {
		event := report.Notef(report.Updated, "Updated load balancer %s: %s.", lb.ID, diff.List(updated))
		if slices.Contains(updated, diff.Firewall) && !f.Desired.Restrained {
			event.Text += replacedLists(f.Desired)
		}
		if slices.Contains(updated, diff.Rules) {
			event.Text += f.newCertificates(f.TLS, lb.Rules, request.Spec.Rules)
		}
		events = append(events, event)
	}
	if f.Sharing != nil {
		events = append(events, f.membersCertificateEvents(request)...)
	}
	if len(request.Repaired) > 0 {
		events = append(events, report.Notef(report.Drifted,
			"Load balancer %s was changed outside Kubernetes, and has been repaired: %s. "+
				"To keep such a change, make it on the Service.", lb.ID, diff.List(request.Repaired)))
	}
	if len(diff.Among(request.Changed, diff.Rules, diff.NoLetsEncryptDNS)) > 0 {
		events = append(events, f.dnsWarnings(lb.Spec, request.Spec)...)
	}
	return events
}

// newCertificates has a sentence for each certificate that some rules begin to serve, as after a renewal.
func (f *Facts) newCertificates(tls assess.TLS, before, after []model.Rule) string {
	var text string
	served := model.Spec{Rules: before}.Certificates()
	for _, id := range (model.Spec{Rules: after}).Certificates() {
		if slices.Contains(served, id) {
			continue
		}
		c := f.LBs.Certificate(id)
		which := "certificate " + annotation.Quote(cmp.Or(c.Name, string(id)))
		if tls.NeedsSecret() && tls.Certificate.ID == id {
			which = "the certificate from Secret " + annotation.Quote(tls.SecretName.String())
		}
		text += " It now serves " + which
		if !c.NotAfter.IsZero() {
			text += ", which is valid until " + report.Time(c.NotAfter)
		}
		text += "."
	}
	return text
}

// membersCertificateEvents tells each member whose certificate is being replaced, and none of the others.
func (f *Facts) membersCertificateEvents(request Update) []report.Note {
	var events []report.Note
	for _, m := range f.Sharing.Members {
		before, after := desired.RulesOn(request.Live.Rules, m.Ports), desired.RulesOn(request.Spec.Rules, m.Ports)
		news := f.newCertificates(m.TLS, before, after)
		if len(before) > 0 && news != "" {
			event := report.Notef(report.Updated, "Updated the ports of %s on load balancer %s.%s",
				m.Describe(), request.Live.ID, news)
			event.ForMember = m.String()
			events = append(events, event)
		}
	}
	return events
}

// replacedLists names the lists that somebody else had set, and that the owner's own lists replace.
func replacedLists(want desired.Result) string {
	var text string
	if len(want.Foreign.Allow) > 0 && len(want.Stated.Allow) > 0 {
		text += fmt.Sprintf(" The Service's allow-list replaces %.400q.", strings.Join(want.Foreign.Allow, ","))
	}
	if len(want.Foreign.Deny) > 0 && len(want.Stated.Deny) > 0 {
		text += fmt.Sprintf(" The Service's deny list replaces %.400q.", strings.Join(want.Foreign.Deny, ","))
	}
	return text
}

// resetWarnings names the settings that a load balancer is about to lose to its new owner.
// It leaves out drift, which has a Warning of its own.
func (f *Facts) resetWarnings(recorded drift.LastApplied) []report.Note {
	if len(f.Desired.Resets) == 0 {
		return nil
	}
	_, drifted, unechoed := f.orPresumed(recorded).Classify(f.Desired.Spec, f.Live.Spec)
	var lost []string
	for _, reset := range f.Desired.Resets {
		if !slices.Contains(slices.Concat(drifted, unechoed), reset.Field) {
			lost = append(lost, reset.String())
		}
	}
	if len(lost) == 0 {
		return nil
	}
	where := "after the prefix " + annotation.Prefix
	if f.Owner.IsShared() {
		where = "in spec.settings"
	}
	return []report.Note{report.Notef(report.SettingsReset,
		"Adopting load balancer %s resets the settings that the Service does not state. "+
			"To keep one, set the keys in brackets %s: %s.",
		f.Live.ID, where, strings.Join(lost, "; "))}
}

// dnsWarnings names the Let's Encrypt certificates for which a write makes DigitalOcean create a DNS record, unless the
// owner has said whether it wants that.
func (f *Facts) dnsWarnings(before, after model.Spec) []report.Note {
	key := annotation.NoLetsEncryptDNS.Key
	if after.NoLetsEncryptDNS || f.Owner.Settings.Given(key) {
		return nil
	}
	var warnings []report.Note
	for _, id := range after.Certificates() {
		c := f.LBs.Certificate(id)
		// A renewal has a new ID, and keeps the name.
		wasServed := slices.ContainsFunc(before.Certificates(), func(old model.CertificateID) bool {
			return old == id || c.Name != "" && f.LBs.Certificate(old).Name == c.Name
		})
		hasRecordAlready := wasServed && !before.NoLetsEncryptDNS
		if !c.LetsEncrypt || c.TypeUnknown || hasRecordAlready {
			continue
		}
		var domains string
		if c.Domains != "" {
			domains = " for " + annotation.Quote(c.Domains)
		}
		warnings = append(warnings, report.Notef(report.LetsEncryptDNSRecords,
			"Certificate %s%s is from Let's Encrypt, so DigitalOcean creates a DNS record that points its apex domain "+
				"at this load balancer, whatever that name is used for now. To prevent that, set %s to true, and delete "+
				"the record if it is there. Or set that key to false, if you want the record.", annotation.Quote(c.Name), domains, key))
	}
	return warnings
}

// unprovedWarnings names the load balancers that may have been the owner's, and that it goes on without.
func (f *Facts) unprovedWarnings(except model.LBID, advice string) []report.Note {
	uidName := desired.UIDName(f.Owner)
	mayHaveBeenOwn := func(lb *model.LoadBalancer) bool {
		isLinked := lb.Name == uidName || ownership.PublishesIP(f.Owner, lb)
		return isLinked && lb.ID != except && f.Bindings.Holder(lb.ID, "") == nil
	}
	var warnings []report.Note
	for _, lb := range f.LBs.Where(mayHaveBeenOwn) {
		warnings = append(warnings, report.Notef(report.OwnershipConflict,
			"Load balancer %s (%s) has this Service's address or default name, but is not proved to be its own, "+
				"and is left running: it %s. %s.", annotation.Quote(lb.Name), lb.ID, f.UseOf(lb), advice))
	}
	return warnings
}

// Recipients returns the owners that get one of a step's events.
func (f *Facts) Recipients(event report.Note) []*claim.Owner {
	if f.Claim.LastOwner == nil {
		return nil
	}
	recipients := []*claim.Owner{f.Claim.LastOwner}
	if f.Sharing == nil {
		return recipients
	}
	for _, m := range f.Sharing.Members {
		if event.ForMembers || event.ForMember == m.String() {
			recipients = append(recipients, m.Owner)
		}
	}
	return recipients
}

// policyEvents says so if a write of the binding turns the deletion policy in force to retain.
func (f *Facts) policyEvents(b *binding) []report.Note {
	wasRetain := f.IsBound() && f.Binding.Spec.LoadBalancerID == b.Spec.LoadBalancerID &&
		f.Binding.Spec.DeletionPolicy == v1alpha1.Retain
	if wasRetain || b.Spec.DeletionPolicy != v1alpha1.Retain || b.Spec.LoadBalancerID == "" {
		return nil
	}
	why := "its deletion policy is now retain"
	switch {
	case f.Owner.Settings.Identity.DeletionPolicy != "":
	case f.Owner.DeletionWaited:
		why = "the deletion has had to wait for members"
	case b.Spec.Adopted:
		why = "it was not made for this " + string(f.Owner.Kind)
	}
	return []report.Note{report.Notef(report.PolicyRetains,
		"Load balancer %s will outlive this %s, and stay billed, because %s. To have it deleted instead, set %s to delete.",
		b.Spec.LoadBalancerID, f.Owner.Kind, why, annotation.KeyDeletionPolicy)}
}
