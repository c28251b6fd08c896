// Package apierr says how a call to DigitalOcean failed, what that means, and when to try again.
package apierr

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Kind says why a call failed, and so what to do about it.
type Kind string

// The kinds of failure.
const (
	NotFound     Kind = "not_found"
	Busy         Kind = "busy"
	Quota        Kind = "quota"
	Throttled    Kind = "throttled"
	Unauthorized Kind = "unauthorized"
	MissingScope Kind = "missing_scope"
	Invalid      Kind = "invalid"
	// Unavailable covers all that says nothing about the request: 5xx, timeouts, a proxy's errors and malformed replies.
	Unavailable Kind = "unavailable"
	// Unverified is a write that was not sent, because the token is not known to be of the cluster's account.
	Unverified Kind = "unverified"
)

const maxQuotedMessage = 300

// Error is a failed call.
type Error struct {
	Kind Kind
	// Status is the HTTP status, or zero without a reply.
	Status int
	// Message is the API's own, if it gave one.
	Message    string
	RequestID  string
	RetryAfter time.Duration

	// Operation names the call, and Scope is what its token needs.
	Operation, Scope string
	// Unsent is set if the request never left this process.
	Unsent bool
	// advice, if set, replaces that of the Kind.
	advice string
	// Err is a context's error, or the reason why a write was held back. No other error is kept, because its text may
	// quote the reply.
	Err error
}

// Error says what failed, what to do, and then what the API said.
func (e *Error) Error() string {
	if e.Kind == Unverified {
		return "Nothing is written to DigitalOcean: " + e.Message + "."
	}
	cause, fix := e.explain()
	return fmt.Sprintf("%s %s The call %s failed with %s.", cause, cmp.Or(e.advice, fix), e.Operation, e.Reply())
}

func (e *Error) explain() (cause, fix string) {
	const retried = "Mooring tries again."
	switch e.Kind {
	case NotFound:
		return "DigitalOcean did not find what the request names.", retried
	case Busy:
		return "The load balancer is busy with an earlier action.", retried
	case Quota:
		return "The account has reached its quota.",
			"Delete an unused load balancer. Or ask DigitalOcean to raise the limit."
	case Throttled:
		return "The token has reached its rate limit.", "Mooring tries again; if this lasts, give it a token of its own."
	case Unauthorized:
		return "The token is unauthorized.", "Put a valid token in DO_ACCESS_TOKEN or DO_ACCESS_TOKEN_FILE."
	case MissingScope:
		return "The token lacks a scope.", "Give it " + e.Scope + "."
	case Invalid:
		if e.ResizedTooSoon() {
			return "DigitalOcean limits how often a load balancer is resized.", "Waiting is enough: " + retried
		}
		return "DigitalOcean refused the request as invalid.", e.invalidFix()
	}
	return "DigitalOcean was unavailable.", retried
}

// invalidFix tells the user where to correct a request that was refused as invalid.
func (e *Error) invalidFix() string {
	switch e.Operation {
	case "create_load_balancer", "update_load_balancer", "validate_load_balancer":
		return "Change the setting that its reply names."
	case "create_firewall", "update_firewall":
		return "Check what its reply names: PUBLIC_ACCESS_FIREWALL_NAME, PUBLIC_ACCESS_FIREWALL_TAGS, " +
			"whose tags must exist, or a Service's source ranges."
	case "create_certificate":
		return "Correct the Secret, or have it issued again."
	}
	return "Remove the cause that its reply names; Mooring keeps trying."
}

// Advising returns the failure with other advice, from a caller that knows more of the request.
func (e *Error) Advising(advice string) *Error {
	advised := *e
	advised.advice = advice
	return &advised
}

// Reply quotes the API's message with its status and request ID.
func (e *Error) Reply() string {
	text := quote(e.Message, maxQuotedMessage)
	switch {
	case e.RequestID != "":
		text += fmt.Sprintf(" (HTTP %d, request ID %s)", e.Status, quote(e.RequestID, 64))
	case e.Status != 0:
		text += fmt.Sprintf(" (HTTP %d)", e.Status)
	}
	return text
}

// quote quotes a text in at most limit bytes. It cuts the text further if escapes make it too long.
func quote(text string, limit int) string {
	for runes := limit; ; runes /= 2 {
		quoted := fmt.Sprintf("%.*q", runes, text)
		if len(quoted) <= limit+2 {
			return quoted
		}
	}
}

// Unwrap exposes a cancelled or expired context, or what stopped a write.
func (e *Error) Unwrap() error { return e.Err }

// NameTaken reports whether the message is a known wording of a duplicate name.
func (e *Error) NameTaken() bool {
	return e.Kind == Invalid && e.Mentions("with that name", "name is not unique")
}

// ResizedTooSoon reports whether the message is about how often a load balancer may be resized, and not about the size.
func (e *Error) ResizedTooSoon() bool {
	isAboutTime := e.Mentions("once", "minute", "hour", "wait", "soon", "recent", "later")
	return e.Kind == Invalid && e.Mentions("resiz") && isAboutTime
}

// RetryIn is how long to wait after so many failures in a row. A refusal lasts until somebody removes its cause, so it
// is retried once a period. A failure that ends by itself is retried sooner.
func (e *Error) RetryIn(failures int, period time.Duration) time.Duration {
	switch e.Kind {
	case Throttled:
		return max(e.RetryAfter, Backoff(failures, period))
	case Busy, Unavailable, NotFound, Unverified:
		return Backoff(failures+1, period)
	}
	return period
}

// AboutTags reports whether leaving the tags out of the request might get it accepted.
func (e *Error) AboutTags() bool {
	refusesTags := e.Kind == Invalid && !e.NameTaken() && tagWord.MatchString(e.Message)
	return e.Kind == MissingScope || refusesTags
}

// tagWord is the word by itself, not a part of a name such as "staging" or "price-tag".
var tagWord = regexp.MustCompile(`(?i)(^|\s)tag(s|ging)?([:,.]?(\s|$)|\[)`)

// AboutCertificate reports whether the request named a certificate that no longer exists.
func (e *Error) AboutCertificate() bool { return e.Mentions("certificate with id") }

// Cause is equal for failures that differ only in passing details, such as the request ID.
func (e *Error) Cause() string {
	if e.Kind == Unavailable || e.Kind == Throttled {
		return string(e.Kind)
	}
	return string(e.Kind) + " " + e.Operation + " " + e.Message
}

// Of returns the failed call in err's chain, or nil.
func Of(err error) *Error {
	failure, _ := errors.AsType[*Error](err)
	return failure
}

// Is reports whether err is a failed call of the given kind.
func Is(err error, kind Kind) bool {
	failure := Of(err)
	return failure != nil && failure.Kind == kind
}

// MayTakeEffect reports whether err is that of a request which was sent and got no clear reply.
func MayTakeEffect(err error) bool {
	failure := Of(err)
	return failure != nil && failure.Kind == Unavailable && !failure.Unsent
}

// Mentions reports whether the API's message has any of some lower-case phrases.
func (e *Error) Mentions(phrases ...string) bool {
	message := strings.ToLower(e.Message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
}

// AboutAddress reports whether a request was refused for the IP that it asks for.
func (e *Error) AboutAddress() bool {
	return e.Kind == Invalid && !e.NameTaken() && addressWord.MatchString(e.Message)
}

var addressWord = regexp.MustCompile(`(?i)(^|\s)(byo)?ip(\s|$)`)

// Backoff is the wait after a number of failures in a row: a second, doubling up to limit.
func Backoff(failures int, limit time.Duration) time.Duration {
	return min(time.Second<<min(max(failures-1, 0), 20), limit)
}

// Unsettled is the failure of a call that the API accepted, and whose reply is not good enough to go on with.
func Unsettled(call, why string) *Error {
	return &Error{Kind: Unavailable, Message: why, Operation: call}
}
