package plugin

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// The values of health, besides the reasons of conditions.
const (
	healthy     = "Healthy"
	unreported  = "Unreported"
	terminating = "Terminating"
	unknown     = "Unknown"
	noService   = "NoService"
	editPending = "EditPending"
	moving      = "Moving"
)

// passesWithin is how long a state that ends by itself may last before it needs a person.
const passesWithin = 15 * time.Minute

// conditionsOf returns those that Mooring writes.
func conditionsOf(owner *claim.Owner) []metav1.Condition {
	conditions := []metav1.Condition{}
	for _, kind := range []string{report.ConditionReady, report.ConditionSynced} {
		c := owner.Condition(kind)
		if c != nil {
			conditions = append(conditions, *c)
		}
	}
	return conditions
}

func hasReason(conditions []metav1.Condition, reason report.Reason) bool {
	return slices.ContainsFunc(conditions, func(c metav1.Condition) bool { return c.Reason == string(reason) })
}

func healthOf(owner *claim.Owner) string {
	conditions := conditionsOf(owner)
	for _, c := range conditions {
		if c.Status != metav1.ConditionTrue {
			return c.Reason
		}
	}
	switch {
	case isGoing(owner):
		return terminating
	case len(conditions) == 0:
		return unreported
	case owner.StatusIsOutdated():
		return editPending
	}
	return healthy
}

// needsPerson reports whether a Service is in a state that does not pass by itself, or should have by now.
func needsPerson(owner *claim.Owner, now time.Time) bool {
	overdue := func(since time.Time) bool { return now.Sub(since) > passesWithin }
	switch healthOf(owner) {
	case unreported, editPending:
		return overdue(editedAt(owner))
	case terminating:
		return overdue(owner.DeletedAt)
	}
	return slices.ContainsFunc(conditionsOf(owner), func(c metav1.Condition) bool {
		reason := report.Reason(c.Reason)
		switch {
		case c.Status == metav1.ConditionTrue || reason == report.Disowned:
			return false
		case reason == report.Provisioning || reason == report.Waiting || reason == report.CloudUnavailable:
			return overdue(c.LastTransitionTime.Time)
		}
		return true
	})
}

// editedAt is when anything but a Service's status was last written, as far as the API server has recorded.
func editedAt(owner *claim.Owner) time.Time {
	at := owner.Created
	for _, entry := range owner.Object().GetManagedFields() {
		if entry.Subresource == "" && entry.Time != nil && entry.Time.After(at) {
			at = entry.Time.Time
		}
	}
	return at
}

// isGoing reports whether an owner is being deleted. A SharedLoadBalancer goes on serving while it has members.
func isGoing(owner *claim.Owner) bool {
	hasMembers := owner.IsShared() && owner.SharedLB.Status.Members > 0
	return owner.IsDeleting() && !hasMembers
}
