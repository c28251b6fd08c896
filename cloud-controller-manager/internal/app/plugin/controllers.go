package plugin

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
)

// serverClock follows the API server's clock, so that a Lease is not judged by that of the user's machine.
type serverClock struct{ ahead atomic.Int64 }

func (c *serverClock) now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

func (c *serverClock) follow(next http.RoundTripper) http.RoundTripper { return dated{next, c} }

// dated sets a clock by the Date header of each reply.
type dated struct {
	http.RoundTripper
	clock *serverClock
}

func (d dated) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := d.RoundTripper.RoundTrip(req)
	if err != nil {
		return resp, err
	}
	date, dateErr := http.ParseTime(resp.Header.Get("Date"))
	if dateErr == nil {
		d.clock.ahead.Store(int64(time.Until(date)))
	}
	return resp, nil
}

// roster has what the controllers have published, and what has been concluded about each.
type roster struct {
	session *session
	records map[string]*status.Record
	err     error
	judged  map[string]*status.Controller
}

func (s *session) roster(ctx context.Context) *roster {
	r := &roster{session: s, judged: map[string]*status.Controller{}}
	r.records, r.err = status.Read(ctx, s.kube)
	return r
}

// of returns the controller of a class. What cannot be read becomes one of its doubts.
func (r *roster) of(ctx context.Context, class string) *status.Controller {
	if r.judged[class] == nil {
		snapshot := status.Snapshot{Class: class, Record: r.records[class], RecordErr: r.err}.WithLease(ctx, r.session.kube)
		r.judged[class] = new(snapshot.Judge(r.session.clock.now()))
	}
	return r.judged[class]
}

// readAccountOf reads a controller's account. If the API refuses the controller's own token, it adds that to the
// controller's troubles. The controller would notice only at its next call, and v0.1.0 does not report it at all.
func (s *session) readAccountOf(
	ctx context.Context,
	cluster view.Cluster,
	deployments controllerconfig.Controllers,
	c *status.Controller,
) (*view.Account, error) {
	deployment := lookingAfter(deployments, c.Class)
	seen, err := s.readAccount(ctx, cluster, deployment)
	usedItsToken := deployment.Config.Class == c.Class && !s.local.HasToken()
	if usedItsToken && apierr.Is(err, apierr.Unauthorized) && c.Token != status.Refused {
		c.Token, c.TokenSince = status.Refused, metav1.Time{}
		c.Troubles = append(c.Troubles, status.Refusal())
		isAboutToken := func(doubt string) bool { return strings.Contains(doubt, status.TokenDoubt) }
		c.Doubts = slices.DeleteFunc(c.Doubts, isAboutToken)
	}
	return seen, err
}

// looksWell reports whether the conditions, as last written, show no fault.
func (e *entry) looksWell() bool {
	return e.Health == healthy || e.Health == editPending || e.Health == moving
}

// allowForTroubles replaces a good health with the controller's first trouble, if it has one.
// Conditions prove nothing while the controller cannot keep them up to date.
func (e *entry) allowForTroubles(c *status.Controller) {
	if e.looksWell() && len(c.Troubles) > 0 {
		e.Health = string(c.Troubles[0].Reason)
	}
}

// describeTrouble names the class, if there is one, and says how long the trouble has lasted.
func (s *session) describeTrouble(c *status.Controller, t status.Trouble) string {
	if t.Since.IsZero() {
		return ofClass(c, t.Message)
	}
	return ofClass(c, fmt.Sprintf("%s It has been so for %s.", t.Message, s.age(t.Since.Time)))
}

func ofClass(c *status.Controller, text string) string {
	if c.Class == "" {
		return text
	}
	return fmt.Sprintf("Class %s: %s", word(c.Class), text)
}

func (s *session) age(since time.Time) string {
	return duration.HumanDuration(max(0, s.clock.now().Sub(since)))
}
