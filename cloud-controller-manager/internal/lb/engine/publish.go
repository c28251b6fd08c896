package engine

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const (
	// quietWait is how long a wait for the allowance is not worth a write of the status.
	quietWait = time.Minute
	// freeRewrites is how often a status that somebody else has overwritten is put right before that is a fight.
	freeRewrites = 2
)

// published is the last write of the Service's status.
type published struct {
	// sent and shown are digests of what was written, and of what the reply then had.
	sent, shown string
	// rewrites counts the writes in a row that undid somebody else's, the last of them at at.
	rewrites int
	at       time.Time
}

func (p published) after(patch PatchService, outcome Outcome) published {
	if patch.Status != nil && outcome.Service != nil {
		p.sent, p.shown = report.Digest(patch.Status), report.Digest(&outcome.Service.Status)
	}
	return p
}

// publish tells the Service how things stand, once no other step is left.
func (r *reconcile) publish() *Step {
	if r.svc == nil {
		return nil
	}
	if r.describe(); r.shared() && r.wanted() {
		r.describeSharing()
	}
	if r.joining() && !r.describeMembership() {
		return nil
	}
	r.describeKeptPorts()
	if r.SecretName.Name != "" &&
		r.Certificate.Pending { // the outcome comes in a moment, and a restart must not make the conditions flap
		return nil
	}
	if r.member.Departing &&
		(len(r.report.Notes) == 0 || r.Decision.Verdict == ownership.Disown && !r.member.HasFinalizer) {
		return nil
	}
	r.describeIPMode()
	last := &r.Memory.status
	if last.rewrites > 0 && r.reached(last.at.Add(2*r.Policy.ResyncPeriod)) {
		last.rewrites = 0
	}
	if last.rewrites > freeRewrites {
		r.report.Add(
			report.Notef(
				report.Contested,
				"Something else keeps rewriting this Service's address or conditions, so Mooring puts them right ever less often. "+
					"Stop the other controller, or give one of the two a loadBalancerClass.",
			),
		)
	}
	blocked := r.mustWait(opStatus)
	r.report.Partial = r.report.Partial || r.Memory.tries[opStatus].err != nil

	var events []report.Note
	events, r.Memory.told = r.report.Tell(r.svc, r.Memory.told, r.Now, report.RepeatAfter(r.Policy.ResyncPeriod))
	if len(events) > 0 {
		return r.take(Announce{}, events...)
	}
	for _, told := range r.Memory.told {
		if told.Again.After(r.Now) {
			r.wakeBy(told.Again)
		}
	}
	if blocked || r.member.ServedElsewhere {
		return nil
	}
	return r.patch()
}

// observation is the record of the Service as a patch leaves it, so that writing the ID annotation takes no second write.
func (r *reconcile) observation(patch PatchService) string {
	revision := r.member.Revision
	if patch.ID != nil {
		revision.ID = *patch.ID
	}
	if !r.bound() {
		return revision.Record("")
	}
	return revision.Record(model.LBID(r.Binding.Spec.LoadBalancerID))
}

func (r *reconcile) patch() *Step {
	var patch PatchService
	if r.wanted() && r.Decision.Verdict == ownership.Own && r.Policy.Annotate &&
		r.Binding.Spec.IDAnnotation == v1alpha1.AnnotationDue &&
		r.mayAnnotate() &&
		r.reached(r.Memory.tries[opAnnotate].until) {
		patch.ID = &r.Live.ID
	}
	if !r.shared() {
		r.report.Observed = r.observation(patch)
	}
	status, last := r.report.Status(r.svc, r.Now), &r.Memory.status
	is := report.Digest(&r.svc.Status)
	overwritten := last.shown != "" && is != last.shown
	switch want := report.Digest(status); {
	case want == is || want == last.sent && !overwritten: // the API server may not store all of it
	case r.wait.Allowance && equality.Semantic.DeepEqual(status.LoadBalancer, r.svc.Status.LoadBalancer) && !r.reached(r.Began.Add(quietWait)):
	case !overwritten:
		patch.Status = status
	case last.rewrites < freeRewrites || r.reached(last.at.Add(apierr.Backoff(last.rewrites, r.Policy.ResyncPeriod))):
		patch.Status, last.rewrites, last.at = status, last.rewrites+1, r.Now
	}
	if r.shared() {
		if use := r.use(); patch.Status != nil || !equality.Semantic.DeepEqual(use, r.member.Object.Status.SharedUse) {
			patch.Status, patch.Use = status, &use
		}
	}
	if patch == (PatchService{}) {
		return nil
	}
	var events []report.Note
	if patch.Status != nil && !r.shared() {
		events = report.OfStatusChange(&r.svc.Status, status)
	}
	return r.take(patch, events...)
}

// explainPending repeats in a binding without a load balancer what its Service has been told.
func (r *reconcile) explainPending() *Step {
	if !r.wanted() || !r.current() || r.Unconfirmed || r.Binding.Phase() != v1alpha1.Pending ||
		ownership.Vanished(r.Binding) {
		return nil
	}
	ready := meta.FindStatusCondition(r.svc.Status.Conditions, report.ConditionReady)
	if ready == nil || ready.Status == metav1.ConditionTrue {
		return nil
	}
	return r.save(explain(r.Binding, *ready), nil)
}
