package dosim

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/digitalocean/godo"
)

// Request is an entry of the log, made when the request arrives and completed
// as it is served. Its Query and Body are shared: do not change them.
type Request struct {
	// ID is the request ID that the reply carries.
	ID     string
	Time   time.Time
	Method string
	Path   string
	Query  url.Values
	Body   []byte
	// Token is the bearer token as sent, and Account its account's UUID, if any.
	Token, Account string
	// ResourceID is the ID or tag in the path, or that of the resource created.
	ResourceID string
	// Write is set for a POST, PUT or DELETE that is not ValidateOnly, even if refused.
	Write, ValidateOnly bool
	// Effect is set once a write has been applied, whatever the client was told.
	Effect bool
	// Throttled is set for the rate limiter's 429, not for the quota's or a fault's.
	Throttled bool
	// Faulted is set if a fault other than a hook hit the request.
	Faulted bool
	// Status is what the client got: 0 while in flight, or if it got no reply.
	Status int
	// Message is that of an error reply.
	Message string
}

// LB decodes the body of a request to create or update an LB.
func (r Request) LB() (godo.LoadBalancerRequest, error) {
	var lb godo.LoadBalancerRequest
	if err := json.Unmarshal(r.Body, &lb); err != nil {
		return lb, fmt.Errorf("decoding %s %s: %w", r.Method, r.Path, err)
	}
	return lb, nil
}

// String describes the request on one line, without its token.
func (r Request) String() string {
	target := url.URL{Path: r.Path, RawQuery: r.Query.Encode()}
	text := fmt.Sprintf("%s %s %s -> %d", r.Time.Format("15:04:05.000"), r.Method, &target, r.Status)
	if r.ValidateOnly {
		text += " (validate only)"
	}
	if r.Effect {
		text += " (applied to " + r.ResourceID + ")"
	}
	if r.Faulted {
		text += " (fault)"
	}
	return strings.TrimSpace(text + " " + r.Message)
}

// Match selects requests. An unset field matches all.
type Match struct {
	Method string
	// Path is a pattern in which * is one segment, such as [PathLB].
	Path string
	// Token and Account are compared with the request's.
	Token, Account string
	// Writes selects real writes only.
	Writes bool
	// If is a further test. It may call the Sim.
	If func(Request) bool
}

func (m Match) matches(r Request) bool {
	return (m.Method == "" || m.Method == r.Method) &&
		(m.Path == "" || pathMatches(m.Path, r.Path)) &&
		(m.Token == "" || m.Token == r.Token) &&
		(m.Account == "" || m.Account == r.Account) &&
		(!m.Writes || r.Write) &&
		(m.If == nil || m.If(r))
}

func pathMatches(pattern, p string) bool {
	ok, err := path.Match(pattern, p)
	if err != nil {
		panic(fmt.Sprintf("dosim: path pattern %q: %v", pattern, err))
	}
	return ok
}

// Log is a list of requests in order of arrival.
type Log []Request

// Mark is a position in the log.
type Mark int

// Mark returns the present end of the log.
func (s *Sim) Mark() Mark {
	s.lock()
	defer s.unlock()
	return Mark(len(s.log))
}

// Log returns all requests, of every account and to the metadata service.
func (s *Sim) Log() Log { return s.Since(0) }

// Since returns the requests that arrived after a mark.
func (s *Sim) Since(m Mark) Log {
	s.lock()
	defer s.unlock()
	out := make(Log, 0, len(s.log)-int(m))
	for _, r := range s.log[m:] {
		out = append(out, *r)
	}
	return out
}

// Where keeps the requests that match.
func (l Log) Where(m Match) Log { return filter(l, m.matches) }

// Count counts requests by method and path pattern, either of which may be empty.
func (l Log) Count(method, pattern string) int {
	return len(l.Where(Match{Method: method, Path: pattern}))
}

// Writes keeps real writes, accepted or not.
func (l Log) Writes() Log { return l.Where(Match{Writes: true}) }

// Effective keeps the writes that were applied.
func (l Log) Effective() Log { return filter(l, func(r Request) bool { return r.Effect }) }

// Throttled keeps the requests that the rate limiter refused.
func (l Log) Throttled() Log { return filter(l, func(r Request) bool { return r.Throttled }) }

// For keeps the requests about one resource.
func (l Log) For(id string) Log { return filter(l, func(r Request) bool { return r.ResourceID == id }) }

// WithStatus keeps the requests that got a status.
func (l Log) WithStatus(status int) Log {
	return filter(l, func(r Request) bool { return r.Status == status })
}

// String lists the requests, one a line.
func (l Log) String() string {
	var b strings.Builder
	for _, r := range l {
		b.WriteString(r.String() + "\n")
	}
	return b.String()
}
