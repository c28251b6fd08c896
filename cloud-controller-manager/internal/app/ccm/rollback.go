package ccm

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
)

const rollbackPeriod = 2 * time.Second

var errRolledBack = errors.New(
	"etcd seems to have been restored from a snapshot; exiting, to restart on the objects that it has now",
)

var errMaybeRolledBack = errors.New(
	"cannot tell whether etcd was restored from a snapshot or only out of reach for long; " +
		"exiting, to restart on the objects that it has now",
)

// rollbackDetector notices that etcd has gone back in time, which informers do not.
type rollbackDetector struct {
	kube kubernetes.Interface
	// newest is the Service that changed last: a restore that undoes any change to a Service undoes that one.
	newest atomic.Pointer[corev1.Service]

	last checkpoint
	// interrupted is set from a failed check until the next that works.
	interrupted bool
}

// checkpoint is the resourceVersion that a Service had at a revision of etcd, or "" if it did not exist.
type checkpoint struct {
	service           cache.ObjectName
	version, revision string
}

// exitOnRollback ends the process after a restore of etcd. The informer need not run, as on a standby.
func (p *process) exitOnRollback(ctx context.Context, services cache.SharedInformer) error {
	d := &rollbackDetector{kube: p.kube}
	d.newest.Store(&corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "kubernetes", ResourceVersion: "1"},
	})
	_, err := services.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    d.observe,
		UpdateFunc: func(_, obj any) { d.observe(obj) },
		DeleteFunc: d.observe,
	})
	if err != nil {
		return fmt.Errorf("watching Services for a restore of etcd: %w", err)
	}
	go wait.UntilWithContext(ctx, func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, 5*rollbackPeriod)
		defer cancel()
		err := d.check(ctx)
		if errors.Is(err, errRolledBack) {
			p.exit(err)
		}
		d.interrupted = err != nil
		if d.interrupted {
			klog.FromContext(ctx).V(2).Info("Cannot check for a restore of etcd", "err", err)
		}
	}, rollbackPeriod)
	return nil
}

func (d *rollbackDetector) observe(obj any) {
	svc, ok := obj.(*corev1.Service)
	if ok && isBefore(d.newest.Load().ResourceVersion, svc.ResourceVersion) {
		d.newest.Store(svc)
	}
}

// check takes a checkpoint, and returns errRolledBack if the last one is no longer in etcd's past.
func (d *rollbackDetector) check(ctx context.Context) error {
	last := d.last
	now, err := d.read(ctx, cache.MetaObjectToName(d.newest.Load()), metav1.ListOptions{})
	if err != nil {
		return err
	}
	if isBefore(now.revision, last.revision) {
		return fmt.Errorf("%w (its revision went from %s back to %s)", errRolledBack, last.revision, now.revision)
	}
	// After a restore the revision may have caught up again, or been raised on purpose.
	mayHaveMissedRestore := d.interrupted || now.service != last.service || now.version != last.version
	if last.revision != "" && mayHaveMissedRestore {
		if err := d.checkPast(ctx, last); err != nil {
			return err
		}
	}
	d.last = now
	return nil
}

// checkPast reads a Service as it was at a checkpoint. Only a restore can change that.
func (d *rollbackDetector) checkPast(ctx context.Context, last checkpoint) error {
	exactly := metav1.ListOptions{ResourceVersion: last.revision, ResourceVersionMatch: metav1.ResourceVersionMatchExact}
	then, err := d.read(ctx, last.service, exactly)
	switch {
	case apierrors.IsResourceExpired(err):
		return d.checkCompacted(ctx, last)
	case err != nil:
		return err
	case then.version != last.version:
		return fmt.Errorf("%w (Service %s is not as it was at revision %s)", errRolledBack, last.service, last.revision)
	}
	return nil
}

// checkCompacted judges a checkpoint whose revision etcd no longer has. A restore can discard it, and
// so does ordinary compaction during an outage of some minutes. Only the Service as it is now can tell.
func (d *rollbackDetector) checkCompacted(ctx context.Context, last checkpoint) error {
	now, err := d.read(ctx, last.service, metav1.ListOptions{})
	if err != nil {
		return err
	}
	exists := now.version != ""
	if exists && now.version == last.version {
		return nil
	}
	// Any change since the checkpoint would have given it a later version.
	verdict := errMaybeRolledBack
	if exists && !isBefore(last.revision, now.version) {
		verdict = errRolledBack
	}
	return fmt.Errorf("%w (it no longer has revision %s)", verdict, last.revision)
}

// read lists one Service, because only a list tells the revision.
func (d *rollbackDetector) read(
	ctx context.Context,
	service cache.ObjectName,
	options metav1.ListOptions,
) (checkpoint, error) {
	options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, service.Name).String()
	list, err := d.kube.CoreV1().Services(service.Namespace).List(ctx, options)
	if err != nil {
		return checkpoint{}, fmt.Errorf("reading Service %s: %w", service, err)
	}
	c := checkpoint{service: service, revision: list.ResourceVersion}
	if len(list.Items) > 0 {
		c.version = list.Items[0].ResourceVersion
	}
	return c, nil
}

// isBefore is false if the resourceVersions cannot be compared.
func isBefore(a, b string) bool {
	order, err := resourceversion.CompareResourceVersion(a, b)
	return err == nil && order < 0
}
