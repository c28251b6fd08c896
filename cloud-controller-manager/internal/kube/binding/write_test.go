package binding

import (
	"context"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// deleteClient is a Client that can only delete.
type deleteClient struct {
	Client
	beforeReply func()
}

func (c deleteClient) Delete(context.Context, string, metav1.DeleteOptions) error {
	c.beforeReply()
	return nil
}

func TestDropForgetsOnlyTheBindingThatItDeleted(t *testing.T) {
	old := &Binding{ObjectMeta: metav1.ObjectMeta{Name: "shop.web", UID: "old", ResourceVersion: "1"}}
	old.Spec.LoadBalancerID = "lb"
	successor := &Binding{ObjectMeta: metav1.ObjectMeta{Name: "shop.web", UID: "new", ResourceVersion: "3"}}
	successor.Spec.Class = "another"

	for name, test := range map[string]struct {
		// watch is what the watch delivers before the reply to the delete arrives.
		watch func(*Store)
		want  *Binding
	}{
		"nothing":      {func(*Store) {}, nil},
		"the deletion": {func(s *Store) { s.vanish(old.Name, old.UID) }, nil},
		"another controller's new binding": {func(s *Store) {
			s.vanish(old.Name, old.UID)
			s.accept(successor)
		}, successor},
	} {
		t.Run(name, func(t *testing.T) {
			var store *Store
			store = NewStore(deleteClient{beforeReply: func() { store.edit(func() { test.watch(store) }) }}, Options{})
			store.edit(func() { store.accept(old) })
			if err := store.Drop(t.Context(), old); err != nil {
				t.Fatal(err)
			}
			if got := store.Index().Get(old.Name); got != test.want {
				t.Errorf("the store has %v, want %v", got, test.want)
			}
		})
	}
}
