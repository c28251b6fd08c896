package doapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

const maxErrorBody = 64 << 10

// genuine404 fails a 404 whose body is not the API's error. A proxy's says nothing about
// the resource, whatever its headers claim, and godo does not let the two be told apart.
type genuine404 struct{ http.RoundTripper }

func (g genuine404) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := g.RoundTripper.RoundTrip(req)
	if err != nil || resp.StatusCode != http.StatusNotFound {
		return resp, err
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody))
	_ = resp.Body.Close()
	var reply struct{ ID, Message string }
	if err != nil || json.Unmarshal(body, &reply) != nil || reply.ID == "" || reply.Message == "" {
		return nil, fmt.Errorf("%w: a 404 that is not the API's own; check DO_OVERRIDE_URL and any proxy", errMalformed)
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}
