package chaos

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// In these tests, the controller sees only a part of an object.

func TestATagInUseIsKeptWhileRepliesLeaveOutTheTag(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_BACKEND_MODE": "tag"})
		tag := c.serve("web").Tag
		c.edit("web", set(annotation.KeyDisown, "true")) // no Service wants the tag, and the load balancer still needs it
		c.cloud.OmitFields("load_balancer.tag")
		time.Sleep(10 * resync)
		c.must(expect(slices.Contains(c.cloud.Tags(), tag), "the tag was deleted"))
	})
}

func TestADeclaredIDStaysThoughTheCacheIsAheadOfTheRead(t *testing.T) {
	for name, declare := range map[string]edit{
		"client-side apply": set(corev1.LastAppliedConfigAnnotation, fmt.Sprintf(`{%q: ""}`, annotation.KeyID)),
		"server-side apply": func(svc *corev1.Service) {
			svc.ManagedFields = []metav1.ManagedFieldsEntry{{
				Operation: metav1.ManagedFieldsOperationApply,
				FieldsV1:  metav1.NewFieldsV1(fmt.Sprintf(`{"f:%s": {}}`, annotation.KeyID)),
			}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				lb := c.serve("web", retained())
				c.edit("web", declare)
				var once sync.Once
				c.onCall(func(call call) error {
					if call.what == "GET services" && call.side == after && !call.collection {
						once.Do(func() {
							c.edit("web", set("example.com/note", "edited"))
							time.Sleep(time.Second) // the watch delivers the edit before the reply arrives
						})
					}
					return nil
				})
				c.edit("web", clusterIP)
				c.settle()
				c.must(expect(valueOf(c.service("web"), annotation.KeyID) == lb.ID, "the declared ID was removed"))
			})
		})
	}
}
