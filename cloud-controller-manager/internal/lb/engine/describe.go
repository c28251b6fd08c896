package engine

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const (
	// maxSkippedNodes is how many skipped Nodes a Service is told of by name.
	maxSkippedNodes = 10
	// stalledAfter is several times as long as provisioning ordinarily takes.
	stalledAfter = 10 * time.Minute
)

// describe adds to the report all that follows from the assessment alone.
func (r *reconcile) describe() {
	d, listed := r.Decision, !r.World.LBs.ListedAt.IsZero()
	r.report.NoLB = r.report.NoLB || !r.bound() && len(r.svc.Status.LoadBalancer.Ingress) == 0
	if r.member.Departing || d.Verdict == ownership.Disown || d.Verdict == ownership.Member {
		return
	}
	if d.Verdict == ownership.Own || d.Verdict == ownership.None && listed {
		r.noteProblems(r.Desired.Problems)
		r.describeNodes()
	} else { // the load balancer is not known, so neither is what would be wrong for it
		r.noteProblems(r.Settings.Problems)
	}
	describeSecret(&r.report, r.TLS)
	if listed {
		r.describeIDAnnotation()
	}
	if d.Verdict == ownership.Own {
		r.describeTags()
		if !r.shared() { // each member is told of its own
			r.describeExpiry(&r.report, r.TLS, r.Live.Spec)
		}
	}

	switch {
	case r.Live != nil && r.bound() && string(r.Live.ID) == r.Binding.Spec.LoadBalancerID:
		r.describeLive()
	case d.Verdict == ownership.None && (d.UnknownID || r.showsShared() || r.showsDeadAddress()),
		d.Verdict == ownership.Lost,
		!r.bound() && r.Binding != nil && r.Binding.Spec.LostID != "":
		r.report.Ingress, r.report.NoLB = &corev1.LoadBalancerStatus{}, true // the address is dead
	case d.Verdict == ownership.None && listed && !r.report.Partial,
		d.Verdict == ownership.Conflict && listed,
		d.Verdict == ownership.Taken:
		r.report.NoLB = true
	}
}

func (r *reconcile) noteProblems(problems annotation.Problems) {
	r.report.Notes = append(r.report.Notes, r.problemNotes(problems)...)
}

func (r *reconcile) problemNotes(problems annotation.Problems) (notes []report.Note) {
	for _, problem := range problems {
		// A certificate is not unknown for the list having failed, which is reported instead.
		aboutCertificate := problem.Key == annotation.CertificateID.Key || problem.Key == annotation.CertificateName.Key
		if !aboutCertificate || !r.certificatesStale() {
			notes = append(notes, report.OfProblem(problem))
		}
	}
	return notes
}

func (r *reconcile) describeNodes() {
	skipped := r.Desired.Skipped
	for _, skip := range skipped[:min(len(skipped), maxSkippedNodes)] {
		r.report.Add(report.Minorf(
			report.NodeSkipped,
			"Node %s is not a backend: %s. The label %s excludes it without a Warning.",
			annotation.Quote(skip.Node),
			skip.Why,
			corev1.LabelNodeExcludeBalancers,
		))
	}
	if more := len(skipped) - maxSkippedNodes; more > 0 {
		r.report.Add(report.Minorf(report.NodeSkipped, "%d more Nodes are not backends.", more))
	}
	if node := r.Desired.Unreached; node != "" {
		by := string(annotation.NodeSelector.Key)
		if r.World.Nodes.ExcludedNames.Has(node) {
			by = "the label " + corev1.LabelNodeExcludeBalancers
		}
		r.report.Add(report.Note{Reason: report.NodeSkipped, ForMembers: true, Cause: "unreached " + by, Text: fmt.Sprintf(
			"No backend has a Pod of this Local Service, so it gets no traffic: every Node that has one is left out, as %s is by %s. Move the Pods, or let those Nodes be backends.",
			annotation.Quote(node),
			by,
		)})
	}
	switch {
	case !r.Desired.NoBackends:
	case r.Live == nil:
		r.report.Add(
			report.Notef(
				report.NodeSkipped,
				"No Node can be a backend, so no load balancer is created. %s.",
				r.Desired.WhyNoBackends,
			),
		)
	default:
		r.report.Add(
			report.Notef(
				report.NodeSkipped,
				"No Node can be a backend, so the load balancer keeps those that it has. %s.",
				r.Desired.WhyNoBackends,
			),
		)
	}
}

func (r *reconcile) describeIDAnnotation() {
	id := r.Settings.Identity.ID
	asked := fmt.Sprintf("%s %s", annotation.KeyID, annotation.Quote(string(id)))
	switch b := r.Binding; {
	case id == "" || b != nil && (string(id) == b.Spec.LoadBalancerID || (string(id) == b.Spec.LostID || string(id) == b.Spec.OutdatedID) && b.Spec.IDAnnotation != "" && r.Policy.Annotate):
	case r.Decision.UnknownID, b != nil && string(id) == b.Spec.LastIDAnnotation && r.World.LBs.Get(id) == nil:
		r.report.Add(
			report.Minorf(
				report.IneffectiveAnnotation,
				"%s names no load balancer in this account, and is passed over. Correct it or remove it.",
				asked,
			),
		)
	case r.Decision.Verdict == ownership.Own && string(id) == b.Spec.LastIDAnnotation:
		r.report.Add(report.Notef(
			report.OwnershipConflict,
			"%s is not this Service's load balancer, which is %s, and is not tried again. Remove the annotation; to take that one, a cluster admin runs: kubectl mooring adopt %s",
			asked,
			b.Spec.LoadBalancerID,
			b.Spec.Service.NamespacedName(),
		))
	}
}

func (r *reconcile) describeTags() {
	tags := fmt.Sprintf("%.200q", fmt.Sprint(r.Policy.LBTags))
	switch _, failure := r.Tagging.LB(r.Live.ID); {
	case failure == nil:
	case failure.Kind == apierr.Invalid:
		r.report.Add(
			report.Minorf(
				report.CloudRefused,
				"The load balancer may lack the tags %s, because DigitalOcean refused to tag it: %s. "+
					"DigitalOcean may take tags only when a load balancer is created. Traffic is not affected, and Mooring asks again when it restarts.",
				tags,
				failure.Reply(),
			),
		)
	default:
		r.report.Add(report.OfFailure("The load balancer lacks the tags "+tags+".", failure))
	}
	shared, failure := r.Tagging.Backends(r.BackendTag)
	if shared {
		r.report.Add(report.Minorf(
			report.OwnershipConflict,
			"Droplets that are not this cluster's carry its tag %s, as after copying a cluster. The tag is left alone, and the load balancer names its Droplets by ID. "+
				"Take the tag off those Droplets, or stop the other cluster's controller.",
			r.BackendTag,
		))
	}
	if failure != nil {
		r.report.Add(
			report.OfFailure("LB_BACKEND_MODE is tag, but the tag cannot be kept on the Nodes' Droplets.", failure),
		)
	}
}

func (r *reconcile) describeLive() {
	lb, b := r.Live, r.Binding
	who := fmt.Sprintf("Load balancer %s (%s)", annotation.Quote(lb.Name), lb.ID)
	if lb.Serving() {
		r.report.Ingress = new(lbspec.Status(r.svc, r.Settings, lb))
		for i := range r.report.Ingress.Ingress {
			if r.shared() { // its status has only addresses
				r.report.Ingress.Ingress[i].IPMode = nil
			}
		}
		r.report.Ready = &report.Readiness{
			Status:  metav1.ConditionTrue,
			Reason:  report.Serving,
			Message: fmt.Sprintf("%s serves at %s.%s", who, lb.IP, r.whyRegional(lb)),
		}
		return
	}
	since := ptr.Deref(b.Spec.ProvisioningSince, metav1.NewTime(r.World.LBs.LBs[lb.ID].AwaitedSince()))
	note := report.Notef(report.Provisioning, "%s is being provisioned.", who)
	switch {
	case lb.Status == model.Errored:
		note = report.Notef(report.Errored, "%s is errored. %s", who, erroredOutlook(b))
	case r.reached(since.Add(stalledAfter)):
		note = report.Notef(report.Stalled, "%s has not been ready for over ten minutes. Ask DigitalOcean's support.", who)
	}
	note.ForMembers = note.Reason != report.Provisioning
	r.report.Add(note)
	r.report.Partial = r.report.Partial || lb.Status == model.New // no update was tried
	r.report.Ready = &report.Readiness{Status: metav1.ConditionFalse, Reason: note.Reason, Message: note.Text}
	if b.Spec.ProvisioningSince != nil || b.Status.IP == "" && lb.Status == model.New {
		r.report.Ingress = &corev1.LoadBalancerStatus{} // any address there is a predecessor's
	}
}

func erroredOutlook(b *binding) string {
	switch {
	case b.Spec.ProvisioningSince == nil:
		return "It is not replaced, because that would lose its IP: ask DigitalOcean's support."
	case b.Spec.Replacements >= maxReplacements:
		return "So were the two before it, and no more are tried: ask DigitalOcean's support, or delete it for another try."
	}
	return "It has never had an IP, and is replaced if it stays errored for five minutes."
}
