package status

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// maxSkippedNodes is how many skipped Nodes an owner is told of by name.
const maxSkippedNodes = 10

func (f *Facts) problemNotes(problems annotation.Problems) []report.Note {
	var notes []report.Note
	for _, problem := range problems {
		// If the list of certificates has failed, that is reported, and a certificate is not called unknown for it.
		isAboutCertificate := problem.Key == annotation.CertificateID.Key || problem.Key == annotation.CertificateName.Key
		if !isAboutCertificate || !f.CertificatesAreStale {
			notes = append(notes, report.OfProblem(problem))
		}
	}
	return notes
}

func (f *Facts) nodeNotes(a *assess.Assessment) []report.Note {
	var notes []report.Note
	skipped := a.Desired.Skipped
	for _, skip := range skipped[:min(len(skipped), maxSkippedNodes)] {
		notes = append(notes, report.Minorf(report.NodeSkipped,
			"Node %s is not a backend: %s. If that is meant, give it the label %s to end this Warning.",
			annotation.Quote(skip.Node), skip.Why, corev1.LabelNodeExcludeBalancers))
	}
	if len(skipped) > maxSkippedNodes {
		notes = append(
			notes,
			report.Minorf(report.NodeSkipped, "%d more Nodes are not backends.", len(skipped)-maxSkippedNodes),
		)
	}
	if a.Desired.Unreached != "" {
		notes = append(notes, f.unreachedNote(a.Desired.Unreached))
	}
	if !a.Desired.NoBackends {
		return notes
	}
	outcome := "the load balancer keeps those that it has"
	if a.Live == nil {
		outcome = "no load balancer is created"
	}
	return append(notes, report.Notef(report.NodeSkipped,
		"No Node can be a backend, so %s. %s.", outcome, a.Desired.WhyNoBackends))
}

func (f *Facts) unreachedNote(node string) report.Note {
	by := string(annotation.NodeSelector.Key)
	if f.Nodes.ExcludedNames.Has(node) {
		by = "the label " + corev1.LabelNodeExcludeBalancers
	}
	return report.Note{Reason: report.NodeSkipped, ForMembers: true, Cause: "unreached " + by, Text: fmt.Sprintf(
		"No backend has a Pod of this Local Service, so it gets no traffic. Every Node that has one is left out, "+
			"as %s is by %s. Move the Pods. Or let those Nodes be backends.", annotation.Quote(node), by)}
}

func (f *Facts) idAnnotationNotes() []report.Note {
	id := f.Owner.Settings.Identity.ID
	asked := fmt.Sprintf("%s %s", annotation.KeyID, annotation.Quote(string(id)))
	state := idannotation.StateOf(f.Owner, f.Binding)
	// Mooring's own outdated ID stays only if Mooring may not write annotations.
	isStuck := state == idannotation.Settled || state == idannotation.Outdated && !f.Policy.Annotate
	switch {
	case f.Decision.UnknownID || isStuck && f.LBs.Get(id) == nil:
		return []report.Note{report.Minorf(report.IneffectiveAnnotation,
			"%s names no load balancer in this account, and is ignored. Correct it or remove it.", asked)}
	case isStuck && f.Owns():
		return []report.Note{
			report.Notef(report.OwnershipConflict, "%s is not this Service's load balancer, which is %s. %s",
				asked, f.Live.ID, f.FactsFor(f.Owner).AdviseOnRefusedID(f.LBs.Get(id))),
		}
	}
	return nil
}

// stillPublicNotes is for a public load balancer that an INTERNAL one is about to replace.
func (f *Facts) stillPublicNotes() []report.Note {
	var old model.Network
	switch {
	case f.Successor != nil || f.ReplacementWaits:
		old = f.Live.Network
	case f.Move != nil && f.Binding != nil && f.Binding.Spec.Displaced != nil:
		old = model.Network(f.Binding.Spec.Displaced.Status.Network)
	default:
		return nil
	}
	if annotation.Network.Get(f.Owner.Settings) != model.Internal || old == model.Internal {
		return nil
	}
	return []report.Note{report.Notef(report.Waiting,
		"THE LOAD BALANCER IS STILL OPEN TO THE INTERNET, until an INTERNAL one has replaced it.")}
}

func (f *Facts) tagNotes() []report.Note {
	var notes []report.Note
	failure := f.LBTagging.Failure
	if failure != nil {
		notes = append(notes, untaggedNote(f.Policy.LBTags, failure))
	}
	if f.BackendTags == nil {
		return notes
	}
	trouble := f.BackendTags.Troubles[f.BackendTag]
	if trouble.UsedElsewhere {
		notes = append(notes, report.Minorf(report.OwnershipConflict,
			"Droplets that are not this cluster's carry its tag %s, as after copying a cluster. "+
				"The tag is left alone, and the load balancer names its Droplets by ID. "+
				"Take the tag off those Droplets. Or stop the other cluster's controller.", f.BackendTag))
	}
	if trouble.Failure != nil {
		notes = append(notes, report.OfFailure(
			"LB_BACKEND_MODE is tag, but the tag cannot be kept on the Nodes' Droplets.", trouble.Failure))
	}
	return notes
}

func untaggedNote(lbTags []string, failure *apierr.Error) report.Note {
	tags := fmt.Sprintf("%.200q", fmt.Sprint(lbTags))
	if failure.Kind != apierr.Invalid {
		return report.OfFailure("The load balancer lacks the tags "+tags+".", failure)
	}
	return report.Minorf(report.CloudRefused,
		"The load balancer may lack the tags %s, because DigitalOcean refused to tag it. "+
			"DigitalOcean may take tags only when a load balancer is created. "+
			"Traffic is not affected, and Mooring asks again when it restarts. DigitalOcean said: %s.", tags, failure.Reply())
}
