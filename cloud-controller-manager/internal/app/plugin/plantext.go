package plugin

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
)

// maxValue is how much of a field's value is shown, unless the format is wide.
const maxValue = 300

func writePlan(w io.Writer, result planResult, output format, width screen) {
	for _, o := range result.Items {
		writeOutcome(w, o, output, width)
		fmt.Fprintln(w)
	}
	for _, change := range result.Kept {
		writeKept(w, change, output, width)
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, width.message(planSummary(result), ""))
	if result.DeletionsIgnored {
		const text = "Deletions were not considered. " +
			"To see what a removed or renamed Service loses, add --prune -l SELECTOR."
		fmt.Fprintln(w, width.message(text, ""))
	}
}

func planSummary(result planResult) string {
	if len(result.Items) == 0 && len(result.Kept) == 0 {
		return "No Services of type LoadBalancer."
	}
	actions := map[plan.Action]int{}
	var written, endangered int
	for _, o := range result.Items {
		actions[o.Action]++
		if foundIPLoss.isIn(o) {
			endangered++
		}
		changesLB := slices.ContainsFunc(o.Changes, func(c plan.Change) bool { return !c.OfStatus() })
		if changesLB || o.Action == plan.Delete {
			written++
		}
	}
	for _, change := range result.Kept {
		actions[change.Action]++
		written++
	}
	var counts []string
	for _, action := range slices.Sorted(maps.Keys(actions)) {
		counts = append(counts, fmt.Sprintf("%d to %s", actions[action], action))
	}
	return fmt.Sprintf("Plan: %s. %s written to, %s lost or at risk.",
		strings.Join(counts, ", "), count(written, "load balancer"), count(endangered, "IP"))
}

func writeOutcome(w io.Writer, o plan.Outcome, output format, width screen) {
	fmt.Fprintf(w, "%s: %s%s\n", word(o.Key().String()), o.Action, fateSuffix(o.IP))
	if o.Pruned {
		fmt.Fprintln(w, "  Deleted, because it is not in the input.")
	}
	if o.LoadBalancer != nil {
		writeLB(w, o.LoadBalancer)
	}
	if o.Shared != "" {
		fmt.Fprintf(w, "  Member of slb/%s\n", word(o.Shared))
	}
	if o.Reason != "" {
		writeNote(w, strings.TrimSpace(o.Reason), width)
	}
	for _, c := range o.Changes {
		isNewLB := o.LoadBalancer.ID == ""
		writeChange(w, c, isNewLB, output)
	}
	for _, n := range o.Notes {
		writeNote(w, fmt.Sprintf("%s (%s): %s", severityOf(!n.Blocking), n.Reason, n.Message), width)
	}
	for _, text := range o.Unchecked {
		writeNote(w, text, width)
	}
}

func writeKept(w io.Writer, change plan.KeptChange, output format, width screen) {
	fmt.Fprintf(w, "LoadBalancerBinding %s: %s%s\n", word(change.Binding), change.Action, fateSuffix(plan.Kept))
	writeLB(w, change.LoadBalancer)
	writeNote(w, change.Reason, width)
	for _, c := range change.Changes {
		writeChange(w, c, false, output)
	}
}

func writeLB(w io.Writer, lb *plan.LoadBalancer) {
	facts := []string{string(lb.ID), string(lb.Type), lb.IP}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	fmt.Fprintf(w, "  Load balancer %s (%s)\n", word(lb.Name), line(strings.Join(facts, ", ")))
}

// writeNote writes a message under an outcome. It is wrapped in a terminal, and on one line in a pipe.
func writeNote(w io.Writer, text string, width screen) {
	fmt.Fprintf(w, "  %s\n", width.message(line(text), "    "))
}

func fateSuffix(fate plan.Fate) string {
	switch fate {
	case plan.Kept:
		return ", IP kept"
	case plan.New:
		return ", new IP"
	case plan.Lost:
		return ", IP LOST"
	case plan.AtRisk:
		return ", IP AT RISK"
	}
	return ""
}

func writeChange(w io.Writer, c plan.Change, isNewLB bool, output format) {
	if isNewLB {
		fmt.Fprintf(w, "  + %s: %s\n", c.Field, fieldValue(c.To, output))
		return
	}
	fmt.Fprintf(w, "  ~ %s", c.Field)
	if c.Drift {
		fmt.Fprint(w, ", which was changed outside Kubernetes")
	}
	fmt.Fprintf(w, "\n      - %s\n      + %s\n", fieldValue(c.From, output), fieldValue(c.To, output))
}

func fieldValue(text string, output format) string {
	if len(text) > maxValue && output != formatWide {
		return line(strings.ToValidUTF8(text[:maxValue], "")) + "... (-o wide shows all)"
	}
	return line(cmp.Or(text, "unset"))
}
