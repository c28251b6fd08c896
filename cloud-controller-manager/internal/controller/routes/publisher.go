package routes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// pause is the least time between two lists. Every Node receives each write, so a burst of changes is gathered.
	pause = 400 * time.Millisecond
	// requestDeadline frees the loop from a request that hangs.
	requestDeadline = 10 * time.Second
	longestBackoff  = 5 * time.Second
)

// Options are what a Publisher is made from.
type Options struct {
	Kube kubernetes.Interface
	LBs  *inventory.LBs
	// Period is how often the ConfigMap is read again, to undo what others did to it.
	Period time.Duration
	// Changes is raised by the caller when a binding, a Node, the history or a load balancer has changed.
	Changes loop.Signal
}

// Publisher keeps one controller's list in the ConfigMap.
type Publisher struct {
	Options
	prover *prover

	// stored is the ConfigMap as it was last read or written. It has no resourceVersion while there is none.
	stored *corev1.ConfigMap
	readAt time.Time
	// entries is the latest list, once started is set.
	entries []routelist.Entry
	started bool
	// encoded is that list as it is stored.
	encoded string
}

// NewPublisher returns a Publisher. It makes no request.
func NewPublisher(o Options) *Publisher {
	return &Publisher{
		Options: o,
		prover:  &prover{lbs: o.LBs, period: o.Period, wake: loop.NewSignal()},
		stored:  &corev1.ConfigMap{},
	}
}

// Run publishes until the context ends. The bindings, the Nodes and the history must have loaded.
func (p *Publisher) Run(ctx context.Context, source Source) {
	var loops sync.WaitGroup
	defer loops.Wait()
	loops.Go(func() { p.prover.run(ctx) })

	publish := func(failures int) error {
		err := p.publish(ctx, source)
		anotherControllerWrote := apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err)
		if anotherControllerWrote && failures == 0 {
			p.readAt = time.Time{}
			err = p.publish(ctx, source)
		}
		if err != nil && ctx.Err() == nil {
			p.readAt = time.Time{}
			klog.FromContext(ctx).Error(err, "Cannot publish the addresses for the node agent")
		}
		return err
	}
	for loop.UntilSuccess(ctx, loop.Doubling(longestBackoff), publish) == nil {
		loop.Sleep(ctx, pause)
		p.Changes.Wait(ctx, p.nextLook())
	}
}

// nextLook is how long to wait if nothing changes.
func (p *Publisher) nextLook() time.Duration {
	if !p.started {
		return time.Second // The first read of an empty account is not reported as a change.
	}
	return time.Until(p.readAt.Add(p.Period))
}

func (p *Publisher) publish(ctx context.Context, source Source) error {
	ctx, cancel := context.WithTimeout(ctx, requestDeadline)
	defer cancel()
	if time.Since(p.readAt) >= p.Period {
		if err := p.read(ctx); err != nil {
			return err
		}
	}

	s := source.Ownership()
	accountIsUnread := s.LBs.ListedAt.IsZero() && len(s.LBs.LBs) == 0
	if accountIsUnread && !p.started {
		return nil
	}
	key := routelist.Key(s.Class)
	if !p.started {
		var err error
		p.entries, err = routelist.Decode(p.stored.Data[key])
		if err != nil {
			p.entries = lastSeen(s)
		}
		p.started = true
	}
	entries := List(s, source.IsShown, p.entries)
	if p.encoded == "" || !slices.Equal(entries, p.entries) {
		p.entries, p.encoded = entries, routelist.Encode(entries)
	}
	p.prover.lookFor(unseen(s.LBs, p.entries))
	return p.write(ctx, key, p.encoded)
}

func (p *Publisher) read(ctx context.Context) error {
	cm, err := p.Kube.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, routelist.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		// The other controllers' lists come back with ours, or the agents would remove their routes.
		cm = &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: routelist.Name}, Data: p.stored.Data}
	} else if err != nil {
		return fmt.Errorf("reading ConfigMap %s: %w", routelist.Name, err)
	}
	p.stored, p.readAt = cm, time.Now()
	return nil
}

// write stores the list if it differs.
func (p *Publisher) write(ctx context.Context, key, list string) error {
	exists := p.stored.ResourceVersion != ""
	if exists && p.stored.Data[key] == list {
		return nil
	}
	cm := p.stored.DeepCopy()
	cm.Data = map[string]string{}
	maps.Copy(cm.Data, p.stored.Data)
	cm.Data[key] = list

	var err error
	configMaps := p.Kube.CoreV1().ConfigMaps(metav1.NamespaceSystem)
	if exists {
		cm, err = configMaps.Update(ctx, cm, metav1.UpdateOptions{})
	} else {
		cm, err = configMaps.Create(ctx, cm, metav1.CreateOptions{})
	}
	if err != nil {
		return fmt.Errorf("writing ConfigMap %s: %w", routelist.Name, err)
	}
	p.stored = cm
	return nil
}

// Source is what the list is made from.
type Source interface {
	Ownership() ownership.Snapshot
	// IsShown reports whether any owner publishes an IP.
	IsShown(ip string) bool
}
