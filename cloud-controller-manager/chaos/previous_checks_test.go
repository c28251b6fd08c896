package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// This file checks what is done to a load balancer that a Service is moving away from, or has left.

// noteFirstAddress records until when each address was the one that a Service sends its clients to.
func (p *past) noteFirstAddress(was, is *corev1.Service) {
	for _, svc := range []*corev1.Service{was, is} {
		if svc != nil && len(addressesOf(svc)) > 0 {
			p.lastFirst[addressesOf(svc)[0]] = time.Now()
		}
	}
}

// noteDisplaced records the binding that holds each load balancer beside its own.
func (p *past) noteDisplaced(was, is *binding.Binding) {
	if was != nil {
		delete(p.displaced, was.Spec.DisplacedID)
	}
	if is != nil && is.Spec.DisplacedID != "" {
		p.displaced[is.Spec.DisplacedID] = is
	}
}

// overlapsOf returns the values of replacement-overlap that a controller may believe a Service to have.
func (p *past) overlapsOf(uid types.UID) []time.Duration {
	var overlaps []time.Duration
	for _, svc := range recent(p.versions[uid]) {
		if overlap, err := time.ParseDuration(valueOf(svc, annotation.ReplacementOverlap.Key)); err == nil {
			overlaps = append(overlaps, overlap)
		}
	}
	return overlaps
}

func deletesLB(r dosim.Request) bool { return r.Method == http.MethodDelete && !removesDroplets(r) }

// isUnpublishedReplacement reports whether a bound load balancer is to replace another, and has had no clients yet.
func (p *past) isUnpublishedReplacement(lb godo.LoadBalancer, holder *binding.Binding) bool {
	_, wasPublished := p.lastFirst[lb.IP]
	replacement := holder.Spec.Replacement
	return replacement != nil && replacement.LoadBalancerID == holder.Spec.DisplacedID && !wasPublished
}

// checkPreviousDeletion says why the load balancer of a released binding must not be deleted.
func (c *site) checkPreviousDeletion(lb godo.LoadBalancer, b *binding.Binding) error {
	uid := b.Spec.Service.UID
	if b.Spec.Overlap == nil || lb.ID == "" {
		return expect(lb.ID == "", "no Service has left it with an overlap")
	}
	versions := recent(c.past.versions[uid])
	allowsDeletion := func(svc *corev1.Service) bool {
		return valueOf(svc, annotation.KeyDeletionPolicy) != "retain" && !isDisowned(svc)
	}
	if !slices.ContainsFunc(versions, allowsDeletion) {
		return errors.New("its Service wants it kept")
	}
	if c.past.madeFor[lb.ID] != uid && !c.past.saidDelete.Has(uid) {
		return errors.New("it was not made for its Service")
	}
	if c.past.leftUnretained.Has(uid) {
		return nil
	}

	overlaps, addresses := c.past.overlapsOf(uid), addressesOf(c.past.latest(uid))
	switch {
	case len(overlaps) == 0:
		return errors.New("its Service has no replacement-overlap")
	case len(addresses) > 0 && addresses[0] == lb.IP:
		return errors.New("its Service still sends clients there")
	}
	// The overlap counts from a record that is written at most three seconds before the status.
	const precision = 3 * time.Second
	since := time.Since(c.past.lastFirst[lb.IP])
	return expect(since >= slices.Min(overlaps)-precision, "its Service left it only %v ago", since)
}

// onlyRenames reports whether a request gives a load balancer a name that says that its Service has left it.
func onlyRenames(request godo.LoadBalancerRequest, lb godo.LoadBalancer) bool {
	saysSo := strings.HasPrefix(request.Name, lb.Name+"-previous-")
	request.Name = lb.Name
	keepsBackends := request.Tag == lb.Tag && (lb.Tag != "" || slices.Equal(request.DropletIDs, lb.DropletIDs))
	return saysSo && keepsBackends && keepsSettings(request, lb)
}

// noServiceIsMoving says which Services have yet to switch, or to finish an overlap.
func (w *world) noServiceIsMoving() error {
	var errs []error

	for _, c := range w.clusters {
		for _, b := range c.bindings() {
			if b.Spec.Overlap != nil && time.Since(b.Spec.Overlap.EndsAt.Time) < churnResync {
				errs = append(errs, fmt.Errorf("%s: the overlap of %s has not ended", c.name, b.Name))
			}
			if b.Spec.Released == "" && slices.ContainsFunc(b.Spec.Holders, hasSwitched) {
				errs = append(errs, fmt.Errorf("%s: a Service that has left %s holds its ports", c.name, b.Name))
			}
		}
		for _, svc := range c.services() {
			if strings.Contains(condition(svc, report.ConditionSynced).Message, "switches to") {
				errs = append(errs, fmt.Errorf("%s: %s has yet to switch", c.name, svc.Name))
			}
		}
	}
	return errors.Join(errs...)
}

// isHeldUpInAMove reports whether a Service cannot switch to its next load balancer until a person acts: because a
// setting is invalid or unclear, or because another cluster has taken that load balancer.
func (c *site) isHeldUpInAMove(svc *corev1.Service) bool {
	b := c.binding(svc.Name)
	if b == nil || b.Spec.Displaced == nil || !b.Spec.Displaced.Published {
		return false
	}
	isInvalid := condition(svc, report.ConditionSynced).Reason == string(report.InvalidConfiguration)
	isUnclear := !isPlain(svc, b.Status.Network)
	return isInvalid || isUnclear || b.Spec.Taken && len(c.ownersOf(b.Spec.LoadBalancerID)) > 1
}

func (w *world) noteMove() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lastMove = time.Now()
}

// hasMovedLately reports whether the last create, adoption or move is too recent for all that follows from it to be over.
func (w *world) hasMovedLately() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return time.Since(w.lastMove) < recovery
}

func hasSwitched(holder v1alpha1.PortHolder) bool { return holder.SwitchedAt != nil }
