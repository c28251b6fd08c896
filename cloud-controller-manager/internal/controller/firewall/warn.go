package firewall

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// warning identifies something that a Service has been told.
type warning struct {
	service types.UID
	cause   string
}

// warn gives each Service the Warnings that it has not had lately.
func (k *Keeper) warn(services []*corev1.Service) {
	if time.Since(k.toldSince) >= report.RepeatAfter(k.options.ResyncPeriod) {
		k.told, k.toldSince = nil, time.Now()
	}
	told := sets.New[warning]()
	failureNotes := k.failureNotes(services)
	for _, svc := range services {
		for _, note := range slices.Concat(k.result.notes[svc.UID], failureNotes[svc.UID]) {
			w := warning{svc.UID, cmp.Or(note.Cause, note.Text)}
			told.Insert(w)
			if !k.told.Has(w) {
				k.options.Events.Emit(svc, note)
			}
		}
	}
	k.told = told
}

// failureNotes reports the last failure to the Services whose ports may be wrong because of it.
func (k *Keeper) failureNotes(services []*corev1.Service) map[types.UID][]report.Note {
	if k.failure == nil {
		return nil
	}
	name := annotation.Quote(k.options.Name)
	effect := fmt.Sprintf("The worker firewall %s may not match this Service's ports and sources.", name)
	note := report.OfFailure(effect, k.failure)
	mayPassSoon := note.Reason != report.CloudRefused && k.failures <= patience
	if mayPassSoon {
		return nil
	}
	in := k.input(services)
	notes := map[types.UID][]report.Note{}
	for _, svc := range services {
		if k.mayDiffer(in.needsOf(svc).open) {
			notes[svc.UID] = []report.Note{note}
		}
	}
	return notes
}

// mayDiffer reports whether the live firewall may admit too few or too many clients on some ports.
func (k *Keeper) mayDiffer(needed access) bool {
	for p, peers := range needed {
		open := admitted(k.inbound(), p)
		isTooNarrow := !covers(open, peers)
		isTooWide := k.hasBuilt() && !covers(admitted(k.result.rules, p), open)
		if k.unapplied || isTooNarrow || isTooWide {
			return true
		}
	}
	return false
}
