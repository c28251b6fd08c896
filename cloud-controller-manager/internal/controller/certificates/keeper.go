// Package certificates uploads the TLS Secrets that Services name, and deletes the uploads that
// nothing needs any more. It never writes to a load balancer, and keeps no private key.
package certificates

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// Options are what a Keeper is made from.
type Options struct {
	API        *doapi.Client
	Inventory  *inventory.Inventory
	Kube       kubernetes.Interface
	Namespaces []string
	Uploader   certificate.Uploader
	Period     time.Duration
	// Bindings returns this controller's bindings.
	Bindings func() []*v1alpha1.LoadBalancerBinding
	// Changes is raised by the caller when a binding, a load balancer or a certificate has changed.
	Changes loop.Signal
	// Changed is called when there is news. It must not block.
	Changed func()
}

// Keeper keeps the account's certificates in step with the Secrets that are wanted.
type Keeper struct {
	Options
	// unneeded has since when each upload has been neither wanted nor used. Only the upkeep touches it.
	unneeded     map[model.CertificateID]time.Time
	wantsChanged loop.Signal

	mu sync.Mutex
	// wants has the Secrets of each claim that has any.
	wants   map[string][]types.NamespacedName
	secrets map[types.NamespacedName]*secret
	// uploads limit how often each Secret is uploaded. A limiter is kept for a while after its Secret is no longer
	// wanted. Otherwise, a Service that names two Secrets in turn would get a new limiter each time.
	uploads   map[types.NamespacedName]*rate.Limiter
	undeleted *apierr.Error
	// unansweredShowsAt is when a list is sure to show the last upload that got no answer, if it took effect.
	unansweredShowsAt time.Time
}

// NewKeeper returns a Keeper. It makes no request.
func NewKeeper(o Options) *Keeper {
	return &Keeper{
		Options: o, wantsChanged: loop.NewSignal(), wants: map[string][]types.NamespacedName{},
		secrets: map[types.NamespacedName]*secret{}, uploads: map[types.NamespacedName]*rate.Limiter{},
	}
}

// Secrets is the engine's view of the Keeper.
func (k *Keeper) Secrets() certificate.Secrets {
	return certificate.Secrets{Namespaces: k.Namespaces, Uploader: k.Uploader}
}

// State says what has come of a Secret.
func (k *Keeper) State(key types.NamespacedName) (state certificate.Secret) {
	k.mu.Lock()
	defer k.mu.Unlock()
	s := k.secrets[key]
	if s != nil {
		state = s.state
	}
	state.Undeleted = k.undeleted
	return state
}

// Want says which Secrets a claim needs.
func (k *Keeper) Want(claim string, keys ...types.NamespacedName) {
	k.mu.Lock()
	defer k.mu.Unlock()
	keys = slices.DeleteFunc(keys, func(key types.NamespacedName) bool { return !k.Secrets().Allows(key.Namespace) })
	if slices.Equal(k.wants[claim], keys) {
		return
	}
	k.wants[claim] = keys
	if len(keys) == 0 {
		delete(k.wants, claim)
	}
	k.wantsChanged.Raise()
}

// Run works until the context ends.
func (k *Keeper) Run(ctx context.Context) {
	var loops sync.WaitGroup
	defer loops.Wait()
	// The upkeep may wait for the allowance, which must not keep a new Secret waiting.
	loops.Go(func() { k.keepUp(ctx) })
	loops.Go(func() {
		for loop.Sleep(ctx, k.Period) {
			k.checkAccess()
		}
	})
	for ctx.Err() == nil {
		k.followWanted(ctx, &loops)
		k.wantsChanged.Wait(ctx, k.Period)
	}
}

// followWanted follows each Secret that is wanted, and no other.
func (k *Keeper) followWanted(ctx context.Context, loops *sync.WaitGroup) {
	k.mu.Lock()
	defer k.mu.Unlock()
	wanted := sets.New(slices.Concat(slices.Collect(maps.Values(k.wants))...)...)
	for key, s := range k.secrets {
		if !wanted.Has(key) {
			s.stop()
			delete(k.secrets, key)
			k.Changes.Raise() // its upload may no longer be needed
		}
	}
	maps.DeleteFunc(k.uploads, func(key types.NamespacedName, l *rate.Limiter) bool {
		return !wanted.Has(key) && l.Tokens() >= uploadBurst
	})
	for key := range wanted.Difference(sets.KeySet(k.secrets)) {
		k.uploads[key] = cmp.Or(k.uploads[key], rate.NewLimiter(rate.Every(k.Period), uploadBurst))
		ctx, stop := context.WithCancel(ctx)
		s := &secret{key: key, changes: loop.NewSignal(), stop: stop, uploads: k.uploads[key]}
		k.secrets[key] = s
		loops.Go(func() { k.watch(ctx, s) })
		loops.Go(func() { k.follow(ctx, s) })
	}
}
