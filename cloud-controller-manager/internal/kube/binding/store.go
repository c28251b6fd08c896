// Package binding stores LoadBalancerBindings, and sees to it that a load balancer has one holder.
package binding

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Options configure a Store.
type Options struct {
	// Class picks the bindings that this process looks after. It sees those of every class.
	Class string
	// Changed is called when a binding has changed. It must not block.
	Changed func()
	// MissingCRD is called when a write finds no CRD. It reinstalls it, or says why not.
	MissingCRD func(context.Context) error
}

// Store is a cache of all bindings that shows this process's writes at once.
type Store struct {
	client  Client
	options Options
	synced  chan struct{}

	mu    sync.Mutex
	known map[string]*Binding
	// indexed is the last index that was made. unindexed has the changes since then, with nil for a removal.
	indexed   *ownership.Index
	unindexed map[string]*Binding
	// isIndexed is set while indexed shows all changes and reservations.
	isIndexed bool
	// unconfirmed are writes that are under way, or whose outcome is unknown. They count as holders.
	unconfirmed map[string]*Binding
	// dropped are deleted bindings, whose earlier updates may still be on their way through the watch.
	dropped sets.Set[types.UID]
	// crdLost is when the CRD was last found missing. Bindings that go around then went with it, and were not released.
	crdLost time.Time
}

// NewStore returns a Store, which is empty until it runs.
func NewStore(client Client, o Options) *Store {
	if o.Changed == nil {
		o.Changed = func() {}
	}
	return &Store{
		client: client, options: o, synced: make(chan struct{}),
		known: map[string]*Binding{}, unconfirmed: map[string]*Binding{}, dropped: sets.New[types.UID](),
		indexed: ownership.NewIndex(), unindexed: map[string]*Binding{},
	}
}

// Run follows the bindings until the context ends.
func (s *Store) Run(ctx context.Context) {
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ObjectType: &Binding{},
		ListerWatcher: cache.ToListWatcherWithWatchListSemantics(&cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
				opts.ResourceVersion = "" // a cached list could lack the previous leader's last claim
				return s.client.List(ctx, opts)
			},
			WatchFuncWithContext: s.client.Watch,
		}, plainLists{}),
		Transform: func(obj any) (any, error) {
			obj.(*Binding).ManagedFields = nil
			return obj, nil
		},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    func(obj any) { s.noteSeen(obj.(*Binding)) },
			UpdateFunc: func(_, obj any) { s.noteSeen(obj.(*Binding)) },
			DeleteFunc: func(obj any) {
				tombstone, ok := obj.(cache.DeletedFinalStateUnknown)
				if ok {
					obj = tombstone.Obj
				}
				s.noteDeleted(ctx, obj.(*Binding))
			},
		},
	})
	go func() {
		if cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
			close(s.synced)
		}
	}()
	informer.RunWithContext(ctx)
}

func (s *Store) noteSeen(b *Binding) {
	// The watch also brings this process's own writes, which are known already.
	if !s.has(b) {
		s.edit(func() { s.accept(b) })
	}
}

func (s *Store) noteDeleted(ctx context.Context, b *Binding) {
	wentWithCRD := s.wouldForget(b) && errors.Is(probeBriefly(ctx, s.client), ErrNoCRD)
	s.edit(func() {
		if wentWithCRD {
			s.crdLost = time.Now()
		}
		s.vanish(b.Name, b.UID)
		s.dropped.Delete(b.UID)
	})
}

// plainLists keeps the informer to List, where its consistency is ours to choose.
type plainLists struct{}

func (plainLists) IsWatchListSemanticsUnSupported() bool { return true }

// Synced is closed once all bindings are loaded.
func (s *Store) Synced() <-chan struct{} { return s.synced }

// Index returns the bindings of every class as they are known now.
func (s *Store) Index() *ownership.Index {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.index()
}

// index is made once after each change. The caller holds mu.
func (s *Store) index() *ownership.Index {
	if !s.isIndexed {
		s.indexed = s.indexed.Edited(s.unindexed).Reserving(slices.Collect(maps.Values(s.unconfirmed))...)
		s.unindexed, s.isIndexed = map[string]*Binding{}, true
	}
	return s.indexed
}

// Unconfirmed reports whether it is unknown if the last write of a binding took effect.
func (s *Store) Unconfirmed(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unconfirmed[name] != nil
}

func (s *Store) has(b *Binding) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known[b.Name] != nil && s.known[b.Name].ResourceVersion == b.ResourceVersion
}

func (s *Store) edit(change func()) {
	s.mu.Lock()
	change()
	s.isIndexed = false
	s.mu.Unlock()
	s.options.Changed()
}

// accept takes in a binding unless a later version is known. The caller holds mu.
func (s *Store) accept(b *Binding) {
	if s.dropped.Has(b.UID) {
		return
	}
	known := s.known[b.Name]
	if known != nil && !ownership.Vanished(known) && Newer(known, b) {
		return
	}
	s.set(b.Name, b)
}

// set replaces a binding, or removes it if b is nil. The caller holds mu.
func (s *Store) set(name string, b *Binding) {
	s.unindexed[name] = b
	if b == nil {
		delete(s.known, name)
	} else {
		s.known[name] = b
	}
}

// vanish handles a deletion that was not ours. A binding in use goes on holding
// its load balancer until it is written again. The caller holds mu.
func (s *Store) vanish(name string, uid types.UID) {
	known := s.known[name]
	if known == nil || known.UID != uid {
		return
	}
	if known.Spec.Class != s.options.Class || s.deletionReleases(known) {
		s.set(name, nil)
		return
	}
	remembered := known.DeepCopy()
	remembered.ObjectMeta = metav1.ObjectMeta{Name: name, Labels: remembered.Labels, Annotations: remembered.Annotations}
	s.set(name, remembered)
}

// crdLossLasts is how long after the loss of the CRD the news of its bindings' deletion may still arrive.
const crdLossLasts = 30 * time.Second

// deletionReleases reports whether the deletion of a binding counts as somebody's decision to release its load
// balancer. It does not if the binding is in use, or may have gone with the CRD. The caller holds mu.
func (s *Store) deletionReleases(b *Binding) bool {
	isInUse := b.Spec.Released == "" && len(ownership.Exclusives(b)) > 0
	return !isInUse && time.Since(s.crdLost) > crdLossLasts
}

// wouldForget reports whether the deletion of one of this controller's bindings would release its load balancer.
func (s *Store) wouldForget(b *Binding) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.known[b.Name]
	isOurs := known != nil && known.UID == b.UID && known.Spec.Class == s.options.Class
	return isOurs && s.deletionReleases(known)
}

func probeBriefly(ctx context.Context, client Client) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return Probe(ctx, client)
}

// Newer reports whether a is known to be a later version of an object than b.
func Newer(a, b metav1.Object) bool {
	order, err := resourceversion.CompareResourceVersion(a.GetResourceVersion(), b.GetResourceVersion())
	return err == nil && order > 0
}
