package certificates

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// After uploadBurst uploads in a row a Secret gets one each period, so that it cannot use up the API's allowance.
	uploadBurst = 5
	// syncDeadline bounds how long a Service waits without being told why.
	syncDeadline = 30 * time.Second
	// failuresToWarn keeps a passing failure of Kubernetes from raising a Warning.
	failuresToWarn = 3
	// rereadPeriods is how often an uploaded Secret is read again although its watch shows no change.
	rereadPeriods = 10
)

var (
	// errUnread marks a failure of Kubernetes that says nothing about the Secret.
	errUnread    = errors.New("cannot be read")
	errForbidden = errors.New("may not be read by Mooring")
)

// secret is one Secret that is being followed. Keeper.mu guards its state.
type secret struct {
	key     types.NamespacedName
	changes loop.Signal
	stop    context.CancelFunc
	uploads *rate.Limiter
	state   certificate.Secret
}

// watch only tells that a Secret has changed. An informer would keep the key in its cache.
func (k *Keeper) watch(ctx context.Context, s *secret) {
	wait.NonSlidingUntilWithContext(ctx, func(ctx context.Context) {
		// A change may go unseen while there is no watch, so the Secret is then read each period.
		defer s.changes.Raise()
		// Without a resourceVersion, the API server ends the watch with an error if its cache of Secrets is behind etcd.
		// With some versions of etcd it stays behind for as long as no Secret changes.
		fromCache := metav1.SingleObject(metav1.ObjectMeta{Name: s.key.Name, ResourceVersion: "0"})
		events, err := k.Kube.CoreV1().Secrets(s.key.Namespace).Watch(ctx, fromCache)
		if err != nil {
			return
		}
		defer events.Stop()
		for range events.ResultChan() {
			s.changes.Raise()
		}
	}, k.Period)
}

// follow keeps a Secret's present content uploaded.
func (k *Keeper) follow(ctx context.Context, s *secret) {
	untilUploadIsAllowed := func() time.Duration { return time.Duration((1 - s.uploads.Tokens()) * float64(k.Period)) }
	failures := 0
	for loop.Sleep(ctx, untilUploadIsAllowed()) {
		state, err := k.sync(ctx, s.key, s.uploads)
		var pause time.Duration
		failures++
		switch {
		case state.Failure != nil:
			pause = state.Failure.RetryIn(failures, k.Period)
		case errors.Is(err, errUnread):
			pause = apierr.Backoff(failures, k.Period)
		default:
			failures, pause = 0, k.holdsFor(state)
		}
		if errors.Is(err, errForbidden) {
			k.doubtAccess(s)
		}
		if !errors.Is(err, errUnread) || failures >= failuresToWarn {
			k.note(s, state)
		}
		s.changes.Wait(ctx, pause)
	}
}

// holdsFor returns how long a Secret's state holds if its watch shows no change.
func (k *Keeper) holdsFor(state certificate.Secret) time.Duration {
	validFor := time.Until(k.Inventory.Account().CertificateNamed(state.Upload).NotAfter)
	return min(max(validFor, k.Period), rereadPeriods*k.Period)
}

// checkAccess has one uploaded Secret of each namespace read again. A watch stays open when the Role is taken away,
// so only a read shows that.
func (k *Keeper) checkAccess() {
	k.mu.Lock()
	defer k.mu.Unlock()
	checked := sets.New[string]()
	for key, s := range k.secrets {
		if s.state.Upload != "" && !checked.Has(key.Namespace) {
			checked.Insert(key.Namespace)
			s.changes.Raise()
		}
	}
}

// doubtAccess has the other uploaded Secrets of a namespace read again, if one that could be read no longer can.
func (k *Keeper) doubtAccess(refused *secret) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if refused.state.Upload == "" {
		return
	}
	for key, s := range k.secrets {
		if s != refused && s.state.Upload != "" && key.Namespace == refused.key.Namespace {
			s.changes.Raise()
		}
	}
}

func (k *Keeper) note(s *secret, state certificate.Secret) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if s.state != state {
		s.state = state
		k.Changes.Raise()
		k.Changed()
	}
}

// sync reads a Secret, and uploads it unless the account has it. The error is that of reading.
func (k *Keeper) sync(
	ctx context.Context,
	key types.NamespacedName,
	uploads *rate.Limiter,
) (certificate.Secret, error) {
	ctx, cancel := context.WithTimeout(doapi.WithPriority(ctx, model.ForUsers), syncDeadline)
	defer cancel()
	pair, err := k.read(ctx, key)
	if err != nil {
		return certificate.Secret{Problem: err.Error()}, err
	}
	name := k.Uploader.Name(key, pair)
	if k.Inventory.Account().CertificateNamed(name).ID == "" {
		uploads.Reserve()
		if err := k.upload(ctx, name, pair); err != nil {
			failure := apierr.Of(err)
			if failure == nil {
				failure = apierr.Unsettled("list_certificates", err.Error())
			}
			advice := k.Uploader.DuplicateAdvice(key, pair, k.Inventory.Account().Certificates)
			if failure.Kind == apierr.Invalid && advice != "" {
				failure = failure.Advising(advice)
			}
			return certificate.Secret{Failure: failure}, nil
		}
	}
	return certificate.Secret{Upload: name, NotBefore: pair.NotBefore}, nil
}

// upload looks for the name before it uploads, and again after a refusal. An earlier request may have taken effect
// although its reply was lost.
func (k *Keeper) upload(ctx context.Context, name string, pair model.KeyPair) error {
	listed := func(since time.Time) (bool, error) {
		err := k.Inventory.Certificates.List(ctx, since)
		return k.Inventory.Account().CertificateNamed(name).ID != "", err
	}
	found, err := listed(k.listBeforeUpload())
	if found || err != nil {
		return err
	}
	made, err := k.API.UploadCertificate(ctx, name, pair)
	switch {
	case err == nil:
		k.Inventory.Certificates.Wrote(made)
	case apierr.Is(err, apierr.Invalid):
		found, _ := listed(time.Now()) // If the list fails, the refusal is the better answer.
		if found {
			return nil
		}
	case apierr.MayTakeEffect(err):
		// The upload may have taken effect. If the Secret is deleted before the retry, only a later list can find it.
		k.mu.Lock()
		k.unansweredShowsAt = time.Now().Add(model.ShowsWithin)
		k.mu.Unlock()
		k.Changes.Raise()
	}
	return err
}

// listBeforeUpload returns how fresh the list must be that an upload goes by. The API refuses a name that it has, so a
// recent list will do, unless an upload may have taken effect unseen. A list for each upload would cost more calls than
// the uploads themselves.
func (k *Keeper) listBeforeUpload() (since time.Time) {
	k.mu.Lock()
	defer k.mu.Unlock()
	since = time.Now().Add(-k.Period)
	if k.unansweredShowsAt.After(since) {
		return time.Now()
	}
	return since
}

// read fetches and checks a Secret. Its error completes a sentence about it.
func (k *Keeper) read(ctx context.Context, key types.NamespacedName) (model.KeyPair, error) {
	// A stream, because at a high verbosity client-go logs the body of any other reply.
	var s corev1.Secret
	body, err := k.Kube.CoreV1().
		RESTClient().
		Get().
		Namespace(key.Namespace).
		Resource("secrets").
		Name(key.Name).
		SetHeader("Accept", runtime.ContentTypeJSON).
		Stream(ctx)
	if err == nil {
		err = errors.Join(json.NewDecoder(body).Decode(&s), body.Close())
	}
	switch {
	case apierrors.IsNotFound(err):
		return model.KeyPair{}, errors.New("does not exist; wait for its issuer, or correct the name")
	case apierrors.IsForbidden(err):
		return model.KeyPair{}, fmt.Errorf(
			"%w; have the operator give it a Role with get and watch on secrets in %s (in the chart, certificates.namespaces)",
			errForbidden,
			key.Namespace,
		)
	case err != nil:
		return model.KeyPair{}, fmt.Errorf("%w (%w); it will be retried", errUnread, err)
	case s.Type != corev1.SecretTypeTLS && s.Type != corev1.SecretTypeOpaque:
		return model.KeyPair{}, fmt.Errorf(
			"is not of the type %s or Opaque; create it with kubectl create secret tls",
			corev1.SecretTypeTLS,
		)
	case len(s.Data[corev1.TLSCertKey]) == 0:
		return model.KeyPair{}, errors.New("has no certificate in tls.crt; wait for its issuer, or put it under that key")
	}
	pair, err := certificate.Read(s.Data[corev1.TLSCertKey], s.Data[corev1.TLSPrivateKeyKey], time.Now())
	if errors.Is(err, certificate.ErrTemporary) {
		return pair, fmt.Errorf("%w, which no client trusts; wait for its issuer", err)
	}
	if err != nil {
		return pair, fmt.Errorf("cannot be used: %w; correct it, or have it issued again", err)
	}
	return pair, nil
}
