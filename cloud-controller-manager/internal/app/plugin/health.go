package plugin

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
)

// passesWithin is how long a state that ends by itself may last before it needs a person.
const passesWithin = 15 * time.Minute

// conditionsOf returns those that Mooring writes.
func conditionsOf(svc *corev1.Service) []metav1.Condition {
	conditions := []metav1.Condition{}
	for _, kind := range []string{report.ConditionReady, report.ConditionSynced} {
		if c := meta.FindStatusCondition(svc.Status.Conditions, kind); c != nil {
			conditions = append(conditions, *c)
		}
	}
	return conditions
}

func hasReason(conditions []metav1.Condition, reason report.Reason) bool {
	return slices.ContainsFunc(conditions, func(c metav1.Condition) bool { return c.Reason == string(reason) })
}

func healthOf(svc *corev1.Service) string {
	conditions := conditionsOf(svc)
	for _, c := range conditions {
		if c.Status != metav1.ConditionTrue {
			return c.Reason
		}
	}
	switch {
	case svc.DeletionTimestamp != nil:
		return terminating
	case len(conditions) == 0:
		return unreported
	case report.IsOutdated(svc):
		return editPending
	}
	return healthy
}

// needsPerson reports whether a Service is in a state that does not pass by itself, or should have by now.
func needsPerson(svc *corev1.Service, now time.Time) bool {
	overdue := func(since time.Time) bool { return now.Sub(since) > passesWithin }
	switch healthOf(svc) {
	case unreported, editPending:
		return overdue(editedAt(svc))
	case terminating:
		return overdue(svc.DeletionTimestamp.Time)
	}
	return slices.ContainsFunc(conditionsOf(svc), func(c metav1.Condition) bool {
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
func editedAt(svc *corev1.Service) time.Time {
	at := svc.CreationTimestamp.Time
	for _, entry := range svc.ManagedFields {
		if entry.Subresource == "" && entry.Time != nil && entry.Time.After(at) {
			at = entry.Time.Time
		}
	}
	return at
}
