// Package status is what a controller publishes about itself, and what a reader can conclude from that and its Lease.
package status

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Reason says why a controller cannot do its work.
type Reason string

// The reasons. A controller publishes all but Stopped.
const (
	Stopped           Reason = "ControllerStopped"
	NotStarted        Reason = "ControllerNotStarted"
	TokenRefused      Reason = "TokenRefused"
	AccountUnreadable Reason = "AccountUnreadable"
	CannotWatch       Reason = "CannotWatch"
)

// Published lists the reasons that a controller can give for itself.
func Published() []Reason { return []Reason{NotStarted, TokenRefused, AccountUnreadable, CannotWatch} }

// Trouble is something that keeps a controller from its work.
type Trouble struct {
	Reason Reason `json:"reason"`
	// Message is in Mooring's own words, and quotes no reply: every user of the cluster may read it.
	Message string      `json:"message"`
	Since   metav1.Time `json:"since,omitzero"`
}

// Refusal is the trouble of a token that the API answers with 401.
func Refusal() Trouble {
	return Trouble{
		Reason:  TokenRefused,
		Message: "DigitalOcean refuses the controller's token. Put a valid one in its Secret.",
	}
}

// Token is what the API makes of a controller's token. It is empty until the API has said.
type Token string

// The verdicts.
const (
	Accepted Token = "Accepted"
	Refused  Token = "Refused"
)

// Allowance is how much of the hour's API calls is left, in steps so wide that it seldom changes. It is empty until the
// API has said.
type Allowance string

// The steps.
const (
	Ample Allowance = "Ample"
	Low   Allowance = "Low"
)

// After returns the step for the share that is left. The gap between the two thresholds keeps it from flapping.
func (a Allowance) After(share float64) Allowance {
	staysLow := a == Low && share < 0.2
	if share < 0.1 || staysLow {
		return Low
	}
	return Ample
}

// Facts are what a controller says of itself.
type Facts struct {
	Class   string `json:"class,omitempty"`
	Version string `json:"version,omitempty"`
	// Lease is namespace/name, or empty without leader election.
	Lease      string      `json:"lease,omitempty"`
	Token      Token       `json:"token,omitempty"`
	TokenSince metav1.Time `json:"tokenSince,omitzero"`
	Allowance  Allowance   `json:"allowance,omitempty"`
	Troubles   []Trouble   `json:"troubles,omitempty"`
}

// Record is Facts as they are stored.
type Record struct {
	Facts
	// Writer is the Digest of the Lease's holder that wrote it. It shows whether the record is from the present leader.
	Writer string `json:"writer,omitempty"`
}

// Digest stands for a name without revealing it. That of no name is empty.
func Digest(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(name)))
}

// continuing returns the record with the times of the last one for whatever has not changed, even across a restart.
func (r Record) continuing(last Record) Record {
	if r.Token == last.Token {
		r.TokenSince = last.TokenSince
	}
	r.Troubles = slices.Clone(r.Troubles)
	for i, t := range r.Troubles {
		j := slices.IndexFunc(last.Troubles, func(was Trouble) bool { return was.Reason == t.Reason })
		if j >= 0 {
			r.Troubles[i].Since = last.Troubles[j].Since
		}
	}
	return r
}

// DefaultLease names the Lease, in kube-system, that the controller of a class takes unless it is told otherwise.
func DefaultLease(class string) string {
	if class == "" {
		return "cloud-controller-manager"
	}
	return "mooring-" + strings.NewReplacer("/", "-", ".", "-", "_", "-").Replace(strings.ToLower(class))
}
