package doapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
)

const defaultRetryAfter = 5 * time.Second

var errMalformed = errors.New("the reply is malformed")

func classify(op operation, resp *godo.Response, err error) *apierr.Error {
	e := &apierr.Error{
		Kind:      apierr.Unavailable,
		Message:   err.Error(),
		Operation: op.name,
		Scope:     op.scope,
		Unsent:    errors.Is(err, errTokenChanged),
	}
	if resp != nil {
		e.Status = resp.StatusCode
	}
	reply, ok := errors.AsType[*godo.ErrorResponse](err)
	if !ok || resp == nil {
		for _, cause := range []error{context.Canceled, context.DeadlineExceeded} {
			if errors.Is(err, cause) {
				e.Err = cause
			}
		}
		return e
	}

	e.Message, e.RequestID = reply.Message, reply.RequestID
	status := e.Status
	switch {
	case e.Message == "":
		e.Message = "the reply is not the API's own; check DO_OVERRIDE_URL and any proxy"
		if status == http.StatusTooManyRequests {
			e.RetryAfter = retryAfter(resp)
		}
	case status < 400 || status >= 500 || status == http.StatusRequestTimeout:
		// It stays Unavailable.
	case e.Mentions("processes previous actions"),
		e.Mentions("certificate is not in use", "being used by one or more load balancers"):
		e.Kind = apierr.Busy
	case e.AboutCertificate():
		e.Kind = apierr.Invalid // even as a 404, it is not the load balancer that is missing
	case status == http.StatusNotFound:
		e.Kind = apierr.NotFound
	case status == http.StatusUnauthorized:
		e.Kind = apierr.Unauthorized
	case e.Mentions("reached your load balancer limit", "maximum allowed") && status != http.StatusUnprocessableEntity:
		e.Kind = apierr.Quota
	case e.Mentions("resiz"):
		// The limit on resizing concerns one load balancer, whatever its status code.
		e.Kind = apierr.Invalid
	case status == http.StatusForbidden:
		e.Kind = apierr.MissingScope
	case status == http.StatusTooManyRequests:
		e.Kind, e.RetryAfter = apierr.Throttled, retryAfter(resp)
	default:
		e.Kind = apierr.Invalid
	}
	return e
}

func retryAfter(resp *godo.Response) time.Duration {
	seconds, err := strconv.Atoi(resp.Header.Get("Retry-After"))
	if err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 3600)) * time.Second
	}
	rate := hourlyRate(resp)
	if rate.Limit > 0 && rate.Remaining == 0 {
		return min(max(time.Until(resp.Reset.Time), time.Second), time.Hour)
	}
	return defaultRetryAfter
}

// confirmed checks a write whose reply has no body. Any status but 204 may come from a proxy, and proves nothing.
func confirmed(resp *godo.Response, err error) (*godo.Response, error) {
	if err == nil && resp.StatusCode != http.StatusNoContent {
		err = fmt.Errorf("%w: such a write is confirmed by 204", errMalformed)
	}
	return resp, err
}
