package ccm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version"
)

const (
	maxStatusPeriod = 10 * time.Second
	// startsWithin is how long a new leader may take to read the cluster and the account before that is a trouble.
	startsWithin = 30 * time.Second
	startPoll    = 200 * time.Millisecond
)

// publishStatus looks at the leader's health until the context ends, and publishes each change.
func (p *process) publishStatus(ctx context.Context) {
	for began := time.Now(); !p.controller.Started() && time.Since(began) < startsWithin; {
		if !loop.Sleep(ctx, startPoll) {
			return
		}
	}
	record := status.Record{Facts: status.Facts{Class: p.config.Class, Version: version.Version()}}
	election := p.lease.election
	if election.LeaderElect {
		record.Lease = election.ResourceNamespace + "/" + election.ResourceName
		record.Writer = status.Digest(p.lease.term.Load().holder)
	}
	var seen []status.Trouble
	var logged string
	for ctx.Err() == nil {
		now := metav1.Now()
		found, token, watchErr := p.examine(ctx)
		if token != "" && token != record.Token {
			record.Token, record.TokenSince = token, now
		}
		share, isShareKnown := p.api.AllowanceShare()
		if isShareKnown {
			record.Allowance = record.Allowance.After(share)
		}
		if record.Token == status.Refused { // it stays so through an outage
			found = slices.Insert(found, 0, status.Refusal())
		}
		last, known := p.currentTroubles()
		seen, record.Troubles = lasting(seen, found, known && len(last) == 0, now)
		p.troubles.Store(new(record.Troubles))

		bounded, cancel := context.WithTimeout(ctx, doapi.Deadline)
		err := errors.Join(watchErr, status.Publish(bounded, p.kube, record))
		if err == nil {
			logged = ""
		} else if ctx.Err() == nil && err.Error() != logged {
			logged = err.Error()
			klog.FromContext(ctx).Error(err, "Cannot watch the cluster, or publish the controller's status")
		}
		cancel()
		loop.Sleep(ctx, min(p.config.ResyncPeriod, maxStatusPeriod))
	}
}

// lasting gives each trouble the time when it began, and picks those to publish. One failed call is not worth
// publishing. So if the controller was well, a trouble must be found twice in a row, unless it is a refused token.
func lasting(before, found []status.Trouble, wasWell bool, now metav1.Time) (seen, published []status.Trouble) {
	for _, t := range found {
		i := slices.IndexFunc(before, func(was status.Trouble) bool { return was.Reason == t.Reason })
		wasFoundBefore := i >= 0
		t.Since = now
		if wasFoundBefore {
			t.Since = before[i].Since
		}
		seen = append(seen, t)
		if wasFoundBefore || !wasWell || t.Reason == status.TokenRefused {
			published = append(published, t)
		}
	}
	return seen, published
}

// examine returns what is wrong now, what the API last made of the token, and why a watch fails.
func (p *process) examine(ctx context.Context) (found []status.Trouble, token status.Token, watchErr error) {
	if !p.controller.Started() {
		return []status.Trouble{
			{
				Reason: status.NotStarted,
				Message: "The controller has not finished starting, and manages no load balancer yet. " +
					"Its log says what it waits for.",
			},
		}, "", nil
	}
	resource, watchErr := p.unwatchable(ctx)
	if watchErr != nil {
		found = append(found, watchTrouble(resource, watchErr))
	}
	ctx, cancel := context.WithTimeout(ctx, doapi.Deadline)
	defer cancel()
	token, why := judgeAccount(p.controller.AccountError(ctx))
	if why != "" {
		found = append(found, status.Trouble{
			Reason:  status.AccountUnreadable,
			Message: "The controller cannot read the DigitalOcean account: " + why + ".",
		})
	}
	return found, token, watchErr
}

func watchTrouble(resource string, err error) status.Trouble {
	fix := "It keeps trying; its log has the error."
	if apierrors.IsForbidden(err) {
		fix = "Apply its RBAC objects again."
	} else if apierrors.IsNotFound(err) {
		fix = "Apply its CRDs again."
	}
	return status.Trouble{
		Reason:  status.CannotWatch,
		Message: fmt.Sprintf("The controller cannot watch %s, so it misses their changes. %s", resource, fix),
	}
}

// judgeAccount returns what a read of the account says of the token, if anything, and any other cause of its failure.
func judgeAccount(err error) (token status.Token, why string) {
	switch {
	case err == nil:
		return status.Accepted, ""
	case apierr.Is(err, apierr.Unauthorized):
		return status.Refused, ""
	case errors.Is(err, inventory.ErrWrongAccount):
		return status.Accepted, "its token sees none of this cluster's Droplets or load balancers. " +
			"Give it a token of the cluster's account"
	case apierr.Is(err, apierr.MissingScope):
		return status.Accepted, "its token lacks a scope. Give it " + apierr.Of(err).Scope
	case apierr.Is(err, apierr.Throttled):
		return "", "its token's allowance is used up. If that lasts, give Mooring a token of its own"
	}
	return "", "the API fails or does not answer. It keeps trying; its log has the error"
}

// unwatchable returns the first resource on which a new watch fails. An informer would not tell:
// it retries for ever, and serves what it last saw.
func (p *process) unwatchable(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, doapi.Deadline)
	defer cancel()
	for _, resource := range []schema.GroupVersionResource{
		corev1.SchemeGroupVersion.WithResource("nodes"),
		corev1.SchemeGroupVersion.WithResource("services"),
		discoveryv1.SchemeGroupVersion.WithResource("endpointslices"),
		v1alpha1.GroupVersion().WithResource(v1alpha1.Resource),
		v1alpha1.GroupVersion().WithResource(v1alpha1.SharedResource),
	} {
		// The selector spares the API server from sending any object.
		watch, err := p.crds.Resource(resource).
			Watch(ctx, metav1.ListOptions{ResourceVersion: "0", FieldSelector: "metadata.name=" + status.Name})
		if err == nil {
			watch.Stop()
		}
		err = cmp.Or(err, ctx.Err()) // After a timeout, the client returns an empty watch and no error.
		if err != nil {
			return resource.Resource, err
		}
	}
	return "", nil
}

// currentTroubles returns what was last published. A standby does not know.
func (p *process) currentTroubles() (troubles []status.Trouble, known bool) {
	current := p.troubles.Load()
	if current != nil {
		return *current, true
	}
	return nil, false
}
