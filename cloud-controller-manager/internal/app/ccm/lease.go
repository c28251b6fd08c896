package ccm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	coordination "k8s.io/client-go/kubernetes/typed/coordination/v1"
	clientretry "k8s.io/client-go/util/retry"
	cloudprovider "k8s.io/cloud-provider"
	appconfig "k8s.io/cloud-provider/app/config"
	componentconfig "k8s.io/component-base/config"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"
)

// releaseDeadline bounds the wait for writes in flight, and the release after it.
const releaseDeadline = 5 * time.Second

var errNotLeader = errors.New("not sent, because this process is stopping or does not hold the lease")

// lease lets the process write only while it leads. The framework's elector tells nobody of
// its identity or its renewals, so both are read from the requests that it sends.
type lease struct {
	election componentconfig.LeaderElectionConfiguration
	// client is not fenced.
	client   coordination.LeaseInterface
	running  context.Context
	inFlight *semaphore.Weighted
	term     atomic.Pointer[term]
}

// term is the name under which this process last held the lease, and until when it may write.
type term struct {
	holder string
	end    time.Time
}

// fenceByLease puts the fence in front of the framework's Kubernetes clients, and of those made later from its
// kubeconfig.
func fenceByLease(ctx context.Context, c *appconfig.CompletedConfig) (*lease, error) {
	l := &lease{
		election: c.ComponentConfig.Generic.LeaderElection,
		running:  ctx,
		inFlight: semaphore.NewWeighted(math.MaxInt64),
	}
	l.client = c.Client.CoordinationV1().Leases(l.election.ResourceNamespace)
	l.term.Store(&term{})
	c.Kubeconfig.Wrap(l.fence)
	if c.ComponentConfig.KubeCloudShared.UseServiceAccountCredentials {
		c.ClientBuilder = fencedBuilder{c.ClientBuilder, l}
	}
	var err error
	c.Client, err = kubernetes.NewForConfig(c.Kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("creating the Kubernetes client: %w", err)
	}
	return l, nil
}

// fencedBuilder fences the clients of service accounts, which do not inherit the kubeconfig's transport.
type fencedBuilder struct {
	cloudprovider.ControllerClientBuilder
	lease *lease
}

func (b fencedBuilder) ClientOrDie(name string) kubernetes.Interface {
	config := b.ConfigOrDie(name)
	config.Wrap(b.lease.fence)
	return kubernetes.NewForConfigOrDie(config)
}

// fence wraps the transport of a client, of Kubernetes or of the cloud.
func (l *lease) fence(next http.RoundTripper) http.RoundTripper {
	if !l.election.LeaderElect {
		return next
	}
	return fenced{l, next}
}

type fenced struct {
	*lease
	next http.RoundTripper
}

func (f fenced) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method == http.MethodGet || path.Base(req.URL.Path) == "selfsubjectaccessreviews" {
		return f.next.RoundTrip(req)
	}
	now := time.Now()
	electing := strings.Contains(req.URL.Path, "/apis/"+coordinationv1.GroupName+"/")
	isLeader := !now.After(f.term.Load().end)
	mayWrite := f.running.Err() == nil && (isLeader || electing)
	// TryAcquire fails once release has begun to wait for the writes in flight.
	if !mayWrite || !f.inFlight.TryAcquire(1) {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, errNotLeader
	}
	defer f.inFlight.Release(1)
	resp, err := f.next.RoundTrip(req)
	if electing && err == nil {
		f.observe(req, resp.StatusCode, now)
	}
	return resp, err
}

// observe follows a write of the Lease by the framework's elector. The term is counted from when the write was sent.
// It therefore ends before any standby sees the Lease expire, however long this process is paused.
func (l *lease) observe(req *http.Request, status int, sent time.Time) {
	var written coordinationv1.Lease
	body, err := req.GetBody()
	if err != nil {
		return
	}
	data, _ := io.ReadAll(body) // from memory
	if runtime.DecodeInto(scheme.Codecs.UniversalDecoder(), data, &written) != nil ||
		written.Name != l.election.ResourceName {
		return
	}
	switch status {
	case http.StatusOK, http.StatusCreated:
		l.term.Store(&term{ptr.Deref(written.Spec.HolderIdentity, ""), sent.Add(l.election.RenewDeadline.Duration)})
	case http.StatusConflict: // somebody else has written the lease, and may hold it
		l.term.Store(&term{holder: l.term.Load().holder})
	}
}

// release hands the lease to a standby, once no write is in flight. Failing that, the lease expires as after a crash.
func (l *lease) release() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(l.running), releaseDeadline)
	defer cancel()
	err := l.inFlight.Acquire(ctx, math.MaxInt64)
	holder := l.term.Load().holder
	if err == nil && holder != "" {
		err = clientretry.RetryOnConflict(clientretry.DefaultRetry, func() error {
			current, err := l.client.Get(ctx, l.election.ResourceName, metav1.GetOptions{})
			if err == nil && ptr.Deref(current.Spec.HolderIdentity, "") == holder {
				current.Spec.HolderIdentity = nil
				_, err = l.client.Update(ctx, current, metav1.UpdateOptions{})
			}
			return err
		})
	}
	if err != nil {
		klog.ErrorS(err, "Leaving the lease to expire")
	}
}
