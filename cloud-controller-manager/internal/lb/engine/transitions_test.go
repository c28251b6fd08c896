package engine

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

func TestTransitionsChangeOnlyWhatTheyAreFor(t *testing.T) {
	type spec = v1alpha1.BindingSpec
	web, namesake := claim.Filter{}.Service(lbtest.Service("web")), claim.Filter{}.Service(lbtest.Service("web"))
	namesake.UID = "another"
	own, other := &model.LoadBalancer{ID: "own"}, &model.LoadBalancer{ID: "other"}
	bound := bind(nil, web, "", own, false)
	bound.Spec.LastName, bound.Spec.IDAnnotation = "shop", v1alpha1.AnnotationWritten
	retained := markReleased(bound, web, ownership.Parting{Kept: v1alpha1.Retained})

	for name, c := range map[string]struct {
		from       *binding
		transition func(*binding) *binding
		want       func(*spec)
	}{
		"a deletion is recorded":      {bound, markDeleting, func(s *spec) { s.Deleting = true }},
		"orphan calls off a deletion": {markDeleting(bound), markOrphaned, func(s *spec) { s.Released, s.Deleting = v1alpha1.Orphaned, false }},
		"retain calls off a deletion": {
			markDeleting(bound), func(b *binding) *binding { return markReleased(b, web, ownership.Parting{Kept: v1alpha1.Retained}) },
			func(s *spec) {
				s.Released, s.Deleting, s.IDAnnotation = v1alpha1.Retained, false, v1alpha1.AnnotationDue
			},
		},
		"a namesake inherits the load balancer, and not the name": {
			retained, func(b *binding) *binding { return bind(b, namesake, "", own, false) },
			func(s *spec) { s.Service.UID, s.Released, s.LastName = "another", "", "" },
		},
		"an adoption displaces, and retains": {
			bound, func(b *binding) *binding { return bind(b, web, "", other, true) },
			func(s *spec) {
				s.LoadBalancerID, s.DisplacedID, s.Adopted, s.DeletionPolicy, s.IDAnnotation = "other", "own", true, v1alpha1.Retain, v1alpha1.AnnotationDue
				s.Displaced = &v1alpha1.DisplacedLB{DeletionPolicy: v1alpha1.Delete}
			},
		},
		"being taken uses up a grant": {
			addGrant(bound, web, "", own), func(b *binding) *binding { return markTaken(b, true) },
			func(s *spec) { s.Taken, s.Grant = true, nil },
		},
		"a loss is remembered": {
			bound, func(b *binding) *binding { return markLost(b, web, "") },
			func(s *spec) { s.LoadBalancerID, s.LostID, s.IDAnnotation = "", "own", "" },
		},
		"an answer settles one intent of two": {
			addIntent(addIntent(takeOver(nil, web, ""), v1alpha1.Intent{Name: "first"}), v1alpha1.Intent{Name: "second"}),
			func(b *binding) *binding { return fulfilIntent(b, 1, own) },
			func(s *spec) {
				s.LoadBalancerID, s.Intents, s.ProvisioningSince = "own", s.Intents[:1], &metav1.Time{}
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			was, want := c.from.DeepCopy(), c.from.DeepCopy().Spec
			c.want(&want)
			if d := cmp.Diff(want, c.transition(c.from).Spec); d != "" {
				t.Errorf("-want +got:\n%s", d)
			}
			if d := cmp.Diff(was, c.from); d != "" {
				t.Errorf("the original changed:\n%s", d)
			}
		})
	}
}
