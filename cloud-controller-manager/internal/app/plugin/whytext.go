package plugin

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/forecast"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func (x *explanation) write(w io.Writer, output format) {
	fmt.Fprintf(w, "%s/%s: %s\n", x.Namespace, x.Service, word(x.Health))
	if x.ID != "" && x.Name == "" { // only the binding has the name
		fmt.Fprintf(w, "Load balancer: %s, IP %s\n", word(x.ID), word(x.IP))
	} else if x.ID != "" {
		fmt.Fprintf(w, "Load balancer: %s (%s), IP %s\n", word(x.Name), word(x.ID), word(x.IP))
	}
	if x.Shared != "" && hasReason(x.Conditions, report.SharingRefused) {
		fmt.Fprintf(w, "Asks for ports on: slb/%s\n", word(x.Shared))
	} else if x.Shared != "" {
		fmt.Fprintf(w, "Member of: slb/%s\n", word(x.Shared))
	}
	if len(x.KeptAllow) > 0 {
		fmt.Fprintf(w, "Allows only, by a list that the Service did not set: %s\n", line(strings.Join(x.KeptAllow, ", ")))
	}
	if len(x.KeptDeny) > 0 {
		fmt.Fprintf(w, "Denies, by a list that the Service did not set: %s\n", line(strings.Join(x.KeptDeny, ", ")))
	}
	if len(x.Backends) > 0 {
		writeBackends(w, x.Backends, output)
	} else if x.NoBackends != "" {
		fmt.Fprintf(w, "The backends' health is not known. %s\n", line(x.NoBackends))
	}
	if c := x.Controller; c != nil {
		if c.State == status.Running {
			fmt.Fprintf(w, "Controller: %s, led by %s\n", word(cmp.Or(c.Version, "running")), word(c.Leader))
		}
		for _, doubt := range c.Doubts {
			fmt.Fprintln(w, line(doubt))
		}
		if len(c.Troubles) > 0 && len(x.Conditions) > 0 {
			fmt.Fprintln(w, "The controller cannot do its work, so the conditions may be out of date.")
		}
	}
	// The conditions, the events and the plan often have the same sentence, which is shown once.
	var said string
	for _, c := range x.Conditions {
		fmt.Fprintf(w, "\n%s is %s: %s\n", c.Type, c.Status, word(c.Reason))
		if !strings.Contains(said, c.Message) {
			fmt.Fprintf(w, "  %s\n", paragraph(c.Message, "  "))
		}
		said += c.Message
	}
	heading := "\nRecent warnings:\n"
	for _, event := range x.Warnings {
		if output == formatWide || !strings.Contains(said, event.Message) {
			fmt.Fprintf(
				w,
				"%s  %s ago, %s: %s\n",
				heading,
				duration.HumanDuration(time.Since(event.Time.Time)),
				word(event.Reason),
				line(event.Message),
			)
			heading = ""
		}
	}
	if x.Plan != nil {
		plan := *x.Plan
		plan.Notes = slices.DeleteFunc(slices.Clone(plan.Notes), func(n forecast.Note) bool {
			return output != formatWide && slices.ContainsFunc(x.Conditions, func(c metav1.Condition) bool {
				return c.Reason == string(n.Reason) || strings.Contains(c.Message, n.Message)
			})
		})
		if len(x.Conditions) == 0 || len(plan.Changes)+len(plan.Notes) > 0 {
			fmt.Fprint(w, "\nPlan for ")
			writeOutcome(w, plan, output)
		}
	}
	if len(x.Advice) > 0 {
		fmt.Fprintln(w, "\nWhat to do:")
	}
	for _, advice := range x.Advice {
		fmt.Fprintf(w, "  - %s\n", line(advice))
	}
}
