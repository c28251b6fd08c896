package dosim

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"

	"github.com/digitalocean/godo"
)

// ServeHTTP serves the API under /v2 and the metadata service under /metadata/v1.
func (s *Sim) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	res, err := s.serve(r)
	if err != nil {
		drop(w)
		return
	}
	maps.Copy(w.Header(), res.header)
	w.WriteHeader(res.status)
	_, _ = w.Write(res.body) // A client that has gone is not our error.
}

// drop cuts the connection in mid-reply. Were nothing sent, Go's client would
// quietly repeat a GET and hide the fault.
func drop(w http.ResponseWriter) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n")
	_ = conn.Close()
}

// RoundTrip serves a request in memory, on the caller's goroutine, whatever its host.
func (s *Sim) RoundTrip(r *http.Request) (*http.Response, error) {
	res, err := s.serve(r)
	if err != nil {
		return nil, err
	}
	return &http.Response{
		Status:     fmt.Sprintf("%d %s", res.status, http.StatusText(res.status)),
		StatusCode: res.status,
		Proto:      "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header:        res.header,
		Body:          io.NopCloser(bytes.NewReader(res.body)),
		ContentLength: int64(len(res.body)),
		Request:       r,
	}, nil
}

// Client returns a godo client, without retries, on the in-memory transport.
func (s *Sim) Client(secret string) *godo.Client {
	c := godo.NewClient(&http.Client{Transport: bearer{s, secret}})
	c.BaseURL, _ = url.Parse(URL) // A constant.
	return c
}

type bearer struct {
	next   http.RoundTripper
	secret string
}

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+b.secret)
	return b.next.RoundTrip(r)
}
