package plugin

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func TestWhatShouldPassNeedsAPersonOnceItIsOverdue(t *testing.T) {
	then := time.Unix(1e9, 0)
	reported := func(notes ...report.Note) *corev1.Service {
		svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{
			{Time: new(metav1.NewTime(then))}, {Subresource: "status", Time: new(metav1.NewTime(then.Add(time.Hour)))},
		}}}
		ready := &report.Readiness{Status: metav1.ConditionTrue, Reason: report.Serving}
		svc.Status = *report.Report{Notes: notes, Ready: ready, Observed: report.RevisionOf(svc).Record("")}.Status(svc.Status, svc.Generation, then)
		return svc
	}
	edited, unseen, leaving := reported(), reported(), reported()
	edited.Spec.LoadBalancerIP = "192.0.2.1"
	unseen.Status.Conditions = nil
	leaving.DeletionTimestamp = new(metav1.NewTime(then))
	for health, c := range map[string]struct {
		svc         *corev1.Service
		soon, later bool
	}{
		healthy:        {reported(), false, false},
		"Disowned":     {reported(report.Note{Reason: report.Disowned}), false, false},
		editPending:    {edited, false, true},
		unreported:     {unseen, false, true},
		terminating:    {leaving, false, true},
		"Waiting":      {reported(report.Note{Reason: report.Waiting}), false, true},
		"CloudRefused": {reported(report.Note{Reason: report.CloudRefused}), true, true},
	} {
		owner := view.OwnerOf(c.svc)
		soon, later := needsPerson(owner, then.Add(time.Minute)), needsPerson(owner, then.Add(passesWithin+time.Minute))
		if healthOf(owner) != health || soon != c.soon || later != c.later {
			t.Errorf("%s: the health is %s, and it needs a person soon: %t, later: %t", health, healthOf(owner), soon, later)
		}
	}
}
