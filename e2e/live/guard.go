package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

// guard is the only way to the account, and alone knows the token. It lets
// reads through, and writes to the load balancers and certificates that this run created. So a
// bug in the controller, or in a probe, cannot touch anything else.
type guard struct {
	next    http.RoundTripper
	options options
	// prefix begins the name of everything that the run creates.
	prefix string

	mu               sync.Mutex
	created, deleted sets.Set[string]
	// uploads are the names of the certificates that were sent.
	uploads sets.Set[string]
	writes  int
	// unanswered is when a create last went without a verdict.
	unanswered time.Time
	refused    []error
}

func newGuard(next http.RoundTripper, o options, prefix string) *guard {
	return &guard{
		next:    next,
		options: o,
		prefix:  prefix,
		created: sets.New[string](),
		deleted: sets.New[string](),
		uploads: sets.New[string](),
	}
}

// RoundTrip sends the request to the account, whatever its host.
func (g *guard) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, r.Host = g.options.api.Scheme, g.options.api.Host, ""
	r.Header.Set("Authorization", "Bearer "+g.options.token)
	if r.Method == http.MethodGet {
		return g.next.RoundTrip(r)
	}
	request, err := peek(&r.Body)
	// A create that is never sent must not make the clean-up wait for its load balancer.
	if err := errors.Join(err, r.Context().Err()); err != nil {
		return nil, err
	}
	if !g.allows(r, request) {
		err := fmt.Errorf("refused to send %s %s: it is not about a load balancer of this run", r.Method, r.URL.Path)
		g.mu.Lock()
		defer g.mu.Unlock()
		g.refused = append(g.refused, err)
		return nil, err
	}

	r.Header.Del("Accept-Encoding") // The reply must be readable here.
	var reply body
	response, err := g.next.RoundTrip(r)
	if err == nil {
		reply, err = peek(&response.Body)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.writes++
	if r.URL.Path == certificatesPath && (err != nil || response.StatusCode != http.StatusForbidden) {
		g.uploads.Insert(request.Name)
	}
	if r.URL.Path == lbsPath && (err != nil || response.StatusCode >= http.StatusInternalServerError) {
		g.unanswered = time.Now()
	}
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode >= http.StatusMultipleChoices:
	case r.URL.Path == lbsPath && reply.LB.ID != "":
		g.created.Insert(reply.LB.ID)
	case r.Method == http.MethodDelete && !strings.HasSuffix(r.URL.Path, "/droplets"):
		g.deleted.Insert(strings.TrimPrefix(r.URL.Path, lbsPath+"/"))
	}
	return response, nil
}

func (g *guard) allows(r *http.Request, request body) bool {
	if r.URL.Path == lbsPath || r.URL.Path == certificatesPath {
		return r.Method == http.MethodPost && g.names(request.Name)
	}
	if strings.HasPrefix(r.URL.Path, certificatesPath+"/") {
		found, err := newAPI(g).call(r.Context(), http.MethodGet, r.URL.Path, nil)
		// One that has gone may be asked to go again.
		return err == nil && r.Method == http.MethodDelete &&
			(g.names(found.Certificate.Name) || found.status == http.StatusNotFound)
	}
	rest, ok := strings.CutPrefix(r.URL.Path, lbsPath+"/")
	id, part, _ := strings.Cut(rest, "/")
	if !ok || part != "" && part != "droplets" || r.Method == http.MethodPut && !g.names(request.Name) {
		return false
	}
	g.mu.Lock()
	known := g.created.Has(id)
	g.mu.Unlock()
	if known {
		return true
	}
	// The reply to its creation may have been lost.
	found, err := newAPI(g).call(r.Context(), http.MethodGet, lbsPath+"/"+id, nil)
	return err == nil && g.names(found.LB.Name)
}

func (g *guard) names(name string) bool { return strings.HasPrefix(name, g.prefix) }

// peek decodes what it can of a body, and leaves it to be read again.
func peek(stream *io.ReadCloser) (decoded body, err error) {
	if *stream == nil || *stream == http.NoBody {
		return decoded, nil
	}
	text, err := io.ReadAll(*stream)
	err = errors.Join(err, (*stream).Close())
	*stream = io.NopCloser(bytes.NewReader(text))
	_ = json.Unmarshal(text, &decoded) // What is not JSON has no name and no ID.
	return decoded, err
}

func (g *guard) writeCount() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.writes
}

func (g *guard) violations() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return errors.Join(g.refused...)
}

// cleanUp deletes the run's load balancers, those whose creation went unanswered too, and then its certificates.
func cleanUp(ctx context.Context, g *guard) error {
	// invisibleFor is how long a new load balancer is allowed to be 404, or unlisted.
	const invisibleFor = time.Minute
	account, start := newAPI(g), time.Now()
	err := poll(ctx, "the clean-up", func(ctx context.Context) error {
		listed, err := account.list(ctx)
		g.mu.Lock()
		for _, lb := range listed {
			if g.names(lb.Name) {
				g.created.Insert(lb.ID)
			}
		}
		left := g.created.Difference(g.deleted)
		if time.Since(g.unanswered) < invisibleFor {
			err = errors.Join(err, errors.New("a create got no reply, and its load balancer may yet show"))
		}
		g.mu.Unlock()

		for id := range left {
			reply, failure := account.call(ctx, http.MethodDelete, lbsPath+"/"+id, nil)
			if failure == nil && !reply.ok() && (reply.status != http.StatusNotFound || time.Since(start) < invisibleFor) {
				failure = fmt.Errorf("deleting %s was %s", id, reply)
			}
			err = errors.Join(err, failure)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("delete the load balancers named %s* yourself, as they are billed: %w", g.prefix, err)
	}
	return cleanUpCertificates(ctx, g)
}
