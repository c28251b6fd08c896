package plugin

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/hops"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func (x *explanation) write(w io.Writer, output format, width screen) {
	fmt.Fprintf(w, "%s/%s: %s\n", x.Namespace, x.Service, word(x.Health))
	writeHops(w, x.Hops)
	notes := x.notes(output)
	if len(notes) > 0 {
		fmt.Fprintf(w, "\n%s\n", width.message(strings.Join(notes, "\n"), ""))
	}
	shown := shownLines{}
	x.writeConditions(w, output, width, shown)
	x.writeWarnings(w, output, width, shown)
	x.writePlan(w, output, width, shown)
	width.list(w, "\nWhat to do:", x.Advice)
}

func writeHops(w io.Writer, path hops.Path) {
	if len(path) > 0 {
		fmt.Fprintln(w)
	}
	first := path.First(hops.Broken)
	for _, hop := range path {
		lines := strings.Split(hop.Detail, "\n")
		switch {
		case hop.State == hops.Broken && hop.Name == first.Name:
			lines[0] += "   <- requests stop here"
		case hop.State == hops.Broken:
			lines[0] += "   <- also broken"
		case hop.State == hops.Differs:
			lines[0] += "   <- differs from what is asked for"
		case hop.State == hops.Unchecked && hop.Detail == "":
			lines[0] = "not checked"
		}
		label := hop.Name
		for _, text := range lines {
			fmt.Fprintf(w, "%-14s %s\n", label, line(text))
			label = ""
		}
	}
}

// notes are the lines that follow the hops.
func (x *explanation) notes(output format) []string {
	var notes []string
	add := func(format string, args ...any) { notes = append(notes, line(fmt.Sprintf(format, args...))) }
	if x.ID != "" {
		add("Load balancer ID: %s", word(x.ID))
	}
	if x.Name == "" && x.IP != "" {
		add("Address: %s", word(x.IP))
	}
	notes = append(notes, x.moveNotes()...)
	if x.Shared != "" && hasReason(x.Conditions, report.SharingRefused) {
		add("Asks for ports on: slb/%s", word(x.Shared))
	} else if x.Shared != "" {
		add("Member of: slb/%s", word(x.Shared))
	}
	if len(x.KeptAllow) > 0 {
		add("Allows only, by a list that the Service did not set: %s", strings.Join(x.KeptAllow, ", "))
	}
	if len(x.KeptDeny) > 0 {
		add("Denies, by a list that the Service did not set: %s", strings.Join(x.KeptDeny, ", "))
	}
	if output == formatWide {
		for _, b := range x.Backends {
			add("Backend %s: %s", b.Name(), b.Health)
		}
	}
	c := x.Controller
	if c != nil {
		if c.State == status.Running {
			add("Controller: %s, led by %s", word(cmp.Or(c.Version, "running")), word(c.Leader))
		}
		notes = append(notes, c.Doubts...)
		if len(c.Troubles) > 0 && len(x.Conditions) > 0 {
			add("The controller cannot do its work, so the conditions may be out of date.")
		}
	}
	return append(notes, uncheckedNotes(x.Hops)...)
}

// uncheckedNotes names the hops that were not checked, with one line for each reason.
func uncheckedNotes(path hops.Path) []string {
	var reasons, notes []string
	names := map[string][]string{}
	for _, hop := range path {
		if hop.Unread == "" {
			continue
		}
		if names[hop.Unread] == nil {
			reasons = append(reasons, hop.Unread)
		}
		names[hop.Unread] = append(names[hop.Unread], string(hop.Name))
	}
	for _, reason := range reasons {
		notes = append(notes, fmt.Sprintf("Not checked: %s. %s", strings.Join(names[reason], ", "), line(reason)))
	}
	return notes
}

// writeConditions shows a message that both conditions have only once.
func (x *explanation) writeConditions(w io.Writer, output format, width screen, shown shownLines) {
	for _, c := range x.Conditions {
		// The hops and the notes say all that this condition would, unless the binding may not be read.
		if c.Reason == string(report.Serving) && x.Binding != "" && output != formatWide {
			continue
		}
		fmt.Fprintf(w, "\n%s is %s: %s\n", c.Type, c.Status, word(c.Reason))
		if !shown.has(c.Message) {
			fmt.Fprintf(w, "  %s\n", width.message(c.Message, "  "))
		}
		shown.add(c.Message)
	}
	for _, other := range x.Others {
		fmt.Fprintf(w, "  %s\n", width.message(other, "  "))
	}
}

// shownLines are the lines of the messages that have been printed. The events and the plan often repeat one.
type shownLines map[string]bool

func (s shownLines) add(message string) {
	for text := range strings.SplitSeq(message, "\n") {
		s[text] = true
	}
}

func (s shownLines) has(message string) bool {
	return !slices.ContainsFunc(strings.Split(message, "\n"), func(text string) bool { return !s[text] })
}

func (x *explanation) writeWarnings(w io.Writer, output format, width screen, shown shownLines) {
	var warnings []string
	for _, event := range x.Warnings {
		if output == formatWide || !shown.has(event.Message) {
			age := duration.HumanDuration(time.Since(event.Time.Time))
			warnings = append(warnings, fmt.Sprintf("%s ago, %s: %s", age, word(event.Reason), event.Message))
		}
	}
	width.list(w, "\nRecent warnings:", warnings)
}

func (x *explanation) writePlan(w io.Writer, output format, width screen, shown shownLines) {
	if x.Plan == nil {
		return
	}
	outcome := *x.Plan
	if output != formatWide {
		outcome.Notes = slices.DeleteFunc(slices.Clone(outcome.Notes), func(n plan.Note) bool {
			return hasReason(x.Conditions, n.Reason) || shown.has(n.Message)
		})
	}
	if len(x.Conditions) == 0 || len(outcome.Changes)+len(outcome.Notes) > 0 {
		fmt.Fprint(w, "\nPlan for ")
		writeOutcome(w, outcome, output, width)
	}
}
