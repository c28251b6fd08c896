package status

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// stalledAfter is several times as long as provisioning ordinarily takes.
const stalledAfter = 10 * time.Minute

// describeLive reports on the load balancer that the owner has.
func (e *explanation) describeLive() {
	lb := e.Live
	who := fmt.Sprintf("Load balancer %s (%s)", annotation.Quote(lb.Name), lb.ID)
	if lb.Serving() {
		e.Ingress = new(desired.Status(e.Owner, lb))
		if e.Owner.IsShared() { // its status has only addresses
			for i := range e.Ingress.Ingress {
				e.Ingress.Ingress[i].IPMode = nil
			}
		}
		e.Ready = serving(fmt.Sprintf("%s serves at %s.", who, lb.IP))
		return
	}

	note := e.whyNotServing(who)
	e.Add(note)
	e.Ready = &report.Readiness{Status: metav1.ConditionFalse, Reason: note.Reason, Message: note.Text}
	// No update is tried on a new load balancer, so nothing is known of what the API would refuse.
	e.Partial = e.Partial || lb.Status == model.New
	hasNeverServed := e.Binding.Spec.ProvisioningSince != nil || e.Binding.Status.IP == "" && lb.Status == model.New
	if hasNeverServed {
		e.Ingress = &corev1.LoadBalancerStatus{} // any address that the owner shows is an earlier load balancer's
	}
}

func serving(message string) *report.Readiness {
	return &report.Readiness{Status: metav1.ConditionTrue, Reason: report.Serving, Message: message}
}

func (e *explanation) whyNotServing(who string) report.Note {
	if e.Live.Status == model.Errored {
		return report.Notef(report.Errored, "%s is errored. %s", who, erroredOutlook(e.Binding)).AlsoForMembers()
	}
	since := e.LBs.LBs[e.Live.ID].AwaitedSince()
	created := e.Binding.Spec.ProvisioningSince
	if created != nil {
		since = created.Time
	}
	stallsAt := since.Add(stalledAfter)
	if e.Now.Before(stallsAt) {
		e.recheckAt(stallsAt)
		return report.Notef(report.Provisioning, "%s is being provisioned.", who)
	}
	return report.Notef(report.Stalled,
		"%s has not been ready for over ten minutes. Ask DigitalOcean's support.", who).AlsoForMembers()
}

func erroredOutlook(b *v1alpha1.LoadBalancerBinding) string {
	switch {
	case b.Spec.ProvisioningSince == nil:
		return "It is not replaced, because that would lose its IP. Ask DigitalOcean's support."
	case b.Spec.Replacements >= model.MaxErroredRetries:
		return "So were the two before it, and no more are tried. " +
			"Ask DigitalOcean's support. Or delete it for another try."
	}
	return "It has never had an IP, and is replaced if it stays errored for five minutes."
}
