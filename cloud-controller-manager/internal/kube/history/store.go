package history

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// letGoPatience is how long a failure that may pass can hold up letting a load balancer go.
const letGoPatience = 15 * time.Second

// Store is the record as this process knows it. The controllers of a cluster's classes share the ConfigMap.
type Store struct {
	client  kubernetes.Interface
	cluster types.UID
	changed func()
	writing *semaphore.Weighted

	mu sync.Mutex
	// known has all that is on record, and unsaved those of its entries that are not in the ConfigMap yet.
	known, unsaved ownership.Past
	// forgotten has the entries that are no longer on record, and may still be in the ConfigMap.
	forgotten ownership.Past
	// failingSince is when the present run of failed syncs began, or zero.
	failingSince time.Time
}

// NewStore returns a Store that calls changed, which must not block, when it has read news or forgotten an entry. It is
// empty until Load.
func NewStore(client kubernetes.Interface, cluster types.UID, changed func()) *Store {
	return &Store{client: client, cluster: cluster, changed: changed, writing: semaphore.NewWeighted(1)}
}

// Past returns the record.
func (s *Store) Past() ownership.Past {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known
}

// Add takes in entries, for Sync to write.
func (s *Store) Add(more ownership.Past) {
	s.mu.Lock()
	defer s.mu.Unlock()
	news := difference(more, s.known)
	if !isEmpty(news) {
		s.known, s.unsaved = union(s.known, news), union(s.unsaved, news)
		s.forgotten = difference(s.forgotten, news)
	}
}

// Forget drops entries. That counts at once in this process, even if Sync cannot write it.
func (s *Store) Forget(gone ownership.Past) {
	if isEmpty(gone) {
		return
	}
	s.mu.Lock()
	s.known, s.unsaved = difference(s.known, gone), difference(s.unsaved, gone)
	s.forgotten = union(s.forgotten, gone)
	s.mu.Unlock()
	s.changed()
}

// Pending reports whether there is anything for Sync to write.
func (s *Store) Pending() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !isEmpty(s.unsaved) || !isEmpty(s.forgotten)
}

// LetGo records a load balancer as let go, and tries to have that in the ConfigMap before it returns. A ConfigMap
// that is refused, or keeps failing, must block no deletion: the entry then stays in memory until a Sync succeeds.
func (s *Store) LetGo(ctx context.Context, id model.LBID) error {
	s.Add(ownership.Past{LetGo: sets.New(id)})
	s.mu.Lock()
	saved := !s.unsaved.LetGo.Has(id)
	keepsFailing := !s.failingSince.IsZero() && time.Since(s.failingSince) >= letGoPatience
	s.mu.Unlock()
	if saved || keepsFailing {
		return nil
	}
	if err := s.Sync(ctx); !isRefusal(err) {
		return err
	}
	return nil
}

// isRefusal reports whether the same write would fail again.
func isRefusal(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) ||
		apierrors.IsRequestEntityTooLargeError(err)
}

// Sync reads the ConfigMap, and writes it with what is new and without what is forgotten.
// If it is missing, emptied or a copy, it is written anew.
func (s *Store) Sync(ctx context.Context) error {
	if err := s.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.writing.Release(1)
	began := time.Now()
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error { return s.syncOnce(ctx) })
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.failingSince = time.Time{}
	} else if s.failingSince.IsZero() {
		s.failingSince = began
	}
	return err
}

func (s *Store) syncOnce(ctx context.Context) error {
	cm, err := get(ctx, s.client)
	if err != nil {
		return err
	}
	stored := decode(cm.Data, s.cluster)

	s.mu.Lock()
	// If the ConfigMap lacks an entry that was saved, another class's controller has removed it on purpose. But a
	// ConfigMap without any Droplet has been emptied, and gets everything again.
	toAdd := s.unsaved
	if len(stored.Droplets) == 0 {
		toAdd = s.known
	}
	before, next := s.known, difference(union(stored, toAdd), s.forgotten)
	s.mu.Unlock()

	data := encode(next, s.cluster)
	if !maps.Equal(data, cm.Data) {
		cm.Data, cm.BinaryData = data, nil // anything else in it would only use up its room
		err = put(ctx, s.client, cm)
	}

	s.mu.Lock()
	if err == nil { // what was added or forgotten during the write is left for the next
		s.unsaved, s.forgotten = difference(s.unsaved, next), intersection(s.forgotten, next)
	}
	s.known = difference(union(next, s.unsaved), s.forgotten)
	s.mu.Unlock()
	if !isEmpty(difference(next, before)) {
		s.changed()
	}
	return err
}

// Load reads the ConfigMap for the first time.
func (s *Store) Load(ctx context.Context) error {
	cm, err := get(ctx, s.client)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	stored := decode(cm.Data, s.cluster)
	s.known, s.unsaved = union(s.known, stored), difference(s.unsaved, stored)
	return nil
}
