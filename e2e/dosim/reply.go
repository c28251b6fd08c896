package dosim

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strconv"
)

// The API's own words, for tests that expect them to be passed on.
const (
	MsgNameTaken     = "There is already a load balancer with that name"
	MsgNameNotUnique = "name is not unique"
	MsgBusy          = "Load Balancer can't be updated while it processes previous actions"
	MsgMissingScope  = "You are not authorized to perform this operation"
	MsgOtherVPC      = "some of the specified target droplets don't belong to the same VPC as the Load Balancer"
)

type object = map[string]any

// reply is a success. A nil body is sent as no body.
type reply struct {
	status int
	body   any
}

func noContent() (reply, *apiError) { return reply{status: http.StatusNoContent}, nil }

// apiError is a refusal, in the API's form.
type apiError struct {
	status    int
	ID        string `json:"id"`
	Message   string `json:"message"`
	RequestID string `json:"request_id"`
}

func (e *apiError) Error() string { return fmt.Sprintf("%d %s", e.status, e.Message) }

// statusError is the API's usual error for a status.
func statusError(status int) *apiError {
	e := &apiError{status: status, ID: "server_error", Message: http.StatusText(status)}
	switch status {
	case http.StatusBadRequest:
		e.ID = "bad_request"
	case http.StatusUnauthorized:
		e.ID, e.Message = "unauthorized", "Unable to authenticate you."
	case http.StatusForbidden:
		e.ID, e.Message = "forbidden", MsgMissingScope
	case http.StatusNotFound:
		e.ID, e.Message = "not_found", "The resource you requested could not be found."
	case http.StatusMethodNotAllowed:
		e.ID = "method_not_allowed"
	case http.StatusConflict:
		e.ID = "conflict"
	case http.StatusUnprocessableEntity:
		e.ID = "unprocessable_entity"
	case http.StatusTooManyRequests:
		e.ID, e.Message = "too_many_requests", "API rate limit exceeded."
	}
	return e
}

func refuse(status int, format string, args ...any) *apiError {
	e := statusError(status)
	e.Message = fmt.Sprintf(format, args...)
	return e
}

func invalid(format string, args ...any) *apiError {
	return refuse(http.StatusUnprocessableEntity, format, args...)
}

func notFound() *apiError { return statusError(http.StatusNotFound) }

func mustJSON(v any) []byte {
	b, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("dosim: encoding %T: %v", v, err))
	}
	return b
}

// deepCopy copies a wire type, so that no memory is shared with a test.
func deepCopy[T any](v T) T {
	var out T
	if err := json.Unmarshal(mustJSON(v), &out); err != nil {
		panic(fmt.Sprintf("dosim: copying %T: %v", v, err))
	}
	return out
}

// orEmpty makes a nil slice encode as [].
func orEmpty[T any](s []T) []T {
	if s == nil {
		return []T{}
	}
	return s
}

// window is the part of a list that a request asks for.
type window struct{ page, lastPage, from, to int }

func (c *call) window(total int) window {
	number := func(key string, fallback int) int {
		if n, err := strconv.Atoi(c.req.Query.Get(key)); err == nil && n > 0 {
			return n
		}
		return fallback
	}
	page, size := number("page", 1), min(number("per_page", 20), 200)
	from := min(min(page-1, total)*size, total)
	return window{page: page, lastPage: (total + size - 1) / size, from: from, to: min(from+size, total)}
}

// list replies with one page of items, by offset. Only that page is rendered.
func list[T any](c *call, key string, items []T, render func(T) any) (reply, *apiError) {
	w := c.window(len(items))
	shown := make([]any, 0, w.to-w.from)
	for _, item := range items[w.from:w.to] {
		shown = append(shown, render(item))
	}
	link := func(page int) string {
		q := maps.Clone(c.req.Query)
		q.Set("page", strconv.Itoa(page))
		return c.origin + c.req.Path + "?" + q.Encode()
	}
	pages := object{}
	if w.page > 1 {
		pages["first"], pages["prev"] = link(1), link(w.page-1)
	}
	if w.page < w.lastPage {
		pages["next"], pages["last"] = link(w.page+1), link(w.lastPage)
	}
	body := object{key: shown, "meta": object{"total": len(items)}}
	if len(pages) > 0 {
		body["links"] = object{"pages": pages}
	} else if !c.quirks().OmitEmptyLinks {
		body["links"] = object{}
	}
	return reply{http.StatusOK, body}, nil
}

func asIs[T any](v T) any { return v }

// filter returns a new slice of the items to keep.
func filter[T any](items []T, keep func(T) bool) []T {
	var out []T
	for _, item := range items {
		if keep(item) {
			out = append(out, item)
		}
	}
	return out
}
