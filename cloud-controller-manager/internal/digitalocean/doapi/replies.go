package doapi

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
)

const (
	maxErrorBody = 64 << 10
	// maxBody holds a full page of load balancers that have thousands of Droplets each.
	maxBody = 32 << 20
)

// checkedReplies limits the size of replies, and empties the body of an error that does not come from the API itself.
// A proxy's error says nothing about the request, whatever its status, and godo cannot tell it from the API's.
type checkedReplies struct{ http.RoundTripper }

func (c checkedReplies) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := c.RoundTripper.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode < http.StatusMultipleChoices {
		resp.Body = http.MaxBytesReader(nil, resp.Body, maxBody)
		return resp, nil
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody))
	_ = resp.Body.Close()
	var reply struct {
		ID, Message string
		RequestID   string `json:"request_id"`
	}
	isJSON := err == nil && json.Unmarshal(body, &reply) == nil
	isFromTheAPI := isJSON && reply.ID != "" && reply.Message != ""
	if !isFromTheAPI {
		body = nil
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}
