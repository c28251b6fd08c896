package report

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
)

// OfStatusChange returns the events that go with a write of a Service's status.
func OfStatusChange(before, after *corev1.ServiceStatus) []Note {
	var events []Note
	had, has := Addresses(before.LoadBalancer), Addresses(after.LoadBalancer)
	dropped := slices.DeleteFunc(had, func(address string) bool { return slices.Contains(has, address) })
	if len(dropped) > 0 {
		next := "It has no address now; its conditions say why."
		if len(has) > 0 {
			next = "Point DNS at " + strings.Join(has, ", ") + "."
		}
		events = append(events, Notef(AddressChanged,
			"This Service no longer publishes %s. %s", strings.Join(dropped, ", "), next))
	}
	wasNotReady := meta.IsStatusConditionFalse(before.Conditions, ConditionReady)
	if wasNotReady && meta.IsStatusConditionTrue(after.Conditions, ConditionReady) {
		events = append(events, Notef(Ensured, "Ensured load balancer"))
	}
	return events
}

// Addresses returns the IPs and hostnames in a status.
func Addresses(status corev1.LoadBalancerStatus) []string {
	var all []string
	for _, ingress := range status.Ingress {
		all = append(all, ingress.IP, ingress.Hostname)
	}
	return slices.DeleteFunc(all, func(address string) bool { return address == "" })
}

// Time writes a time in a message.
func Time(at time.Time) string { return at.UTC().Format(time.RFC3339) }
