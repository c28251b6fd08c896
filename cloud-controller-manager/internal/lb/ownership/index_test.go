package ownership_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

func TestAnEditedIndexAnswersAsANewOneDoes(t *testing.T) {
	const few = 4
	dice := rand.New(rand.NewPCG(1, 1))
	anyBinding := func() *v1alpha1.LoadBalancerBinding {
		return &v1alpha1.LoadBalancerBinding{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(dice.IntN(few))},
			Spec: v1alpha1.BindingSpec{
				LoadBalancerID: fmt.Sprint(dice.IntN(few)),
				Holders:        []v1alpha1.PortHolder{{Service: fmt.Sprint("shop/", dice.IntN(few))}},
			},
		}
	}
	answers := func(x *ownership.Index) string {
		text := fmt.Sprint(x.All())
		for i := range few {
			sharing := x.Sharing(claim.ServiceKey("shop", fmt.Sprint(i)))
			text += fmt.Sprintf(" %p %d", x.Holder(model.LBID(fmt.Sprint(i)), ""), len(sharing))
		}
		return text
	}

	index := ownership.NewIndex()
	for step := range 500 {
		before, b := answers(index), anyBinding()
		reserved := anyBinding()
		reserving := index.Reserving(reserved)
		id, member := model.LBID(reserved.Spec.LoadBalancerID), claim.HolderKey(reserved.Spec.Holders[0])
		if reserving.Holder(id, "") == nil || !slices.Contains(reserving.Sharing(member), reserved) {
			t.Fatalf("step %d: a binding that is being written does not count as a holder", step)
		}
		next := reserving.With(b)
		if step%3 == 0 {
			next = index.Without(b.Name)
		}
		if got, want := answers(next), answers(ownership.NewIndex(next.All()...)); got != want {
			t.Fatalf("step %d: got %s, want %s", step, got, want)
		}
		if answers(index) != before {
			t.Fatalf("step %d changed the earlier index", step)
		}
		want := []*v1alpha1.LoadBalancerBinding{next.Get(b.Name), index.Get(b.Name)}
		want = slices.DeleteFunc(want, func(b *v1alpha1.LoadBalancerBinding) bool { return b == nil })
		if got := next.Changed(index); !slices.Equal(got, want) {
			t.Fatalf("step %d: %v have changed, want %v", step, got, want)
		}
		index = next
	}
}
