package update

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Refusal tells the owner of a part that stands refused.
func (in Input) Refusal(part Part) report.Blocker {
	refusal := in.Memory.RefusalOf(part.Key)
	note := report.OfFailure(in.consequence(part), in.advised(part, refusal.Failure))
	note.Passing = refusal.Failure.ResizedTooSoon()
	return report.Blocker{Until: refusal.RetryAt, Note: note}
}

// advised replaces the usual advice, which is to change a setting, where no setting is at fault.
func (in Input) advised(part Part, failure *apierr.Error) *apierr.Error {
	if failure.Kind != apierr.Invalid || failure.ResizedTooSoon() {
		return failure
	}
	kind := part.Key.Kind
	switch {
	case kind == JoiningBackend:
		return failure.Advising("Remove the cause that its reply names. " +
			"Or leave the Droplet's Node out, with the label " + corev1.LabelNodeExcludeBalancers + ".")
	case kind == OtherBackends:
		return failure.Advising("Mooring tries again; if this lasts, ask DigitalOcean's support.")
	case kind == WholeLB && in.Desired.IPIsWish && failure.AboutAddress():
		return failure.Advising("Correct or remove spec.loadBalancerIP. Otherwise a load balancer with another IP " +
			"is created after two resync periods, unless one in the account has that IP.")
	}
	return failure
}

// consequence says what a refusal leaves undone.
func (in Input) consequence(part Part) string {
	switch part.Key.Kind {
	case WholeLB:
		return "No load balancer is created."
	case JoiningBackend:
		return fmt.Sprintf("Droplet %d is not added as a backend.", part.Key.Droplet)
	case Name:
		return fmt.Sprintf("%s %s is not applied.", annotation.KeyName, annotation.Quote(part.Value.Name))
	case Size:
		key := annotation.KeySizeUnit
		if in.Settings.Given(annotation.KeySizeSlug) {
			key = annotation.KeySizeSlug
		}
		return fmt.Sprintf("%s %s is not applied yet.", key, annotation.Quote(in.Settings.Text(key)))
	}
	text := "The change of " + diff.List(part.Fields) + " is not applied."
	wasToClose := slices.Contains(part.Fields, diff.Firewall) && len(part.Value.Firewall.Allow) > 0
	if wasToClose && len(in.Live.Firewall.Allow) == 0 {
		text += " THE LOAD BALANCER IS STILL OPEN TO EVERYONE: its allow-list is not in force."
	}
	return text
}
