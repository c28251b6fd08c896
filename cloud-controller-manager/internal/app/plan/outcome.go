package plan

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Action sums up what a controller would do for a Service.
type Action string

// The actions.
const (
	Create Action = "create"
	Adopt  Action = "adopt"
	Rename Action = "rename"
	Update Action = "update"
	Keep   Action = "keep"
	// Replace creates a load balancer in the place of the one that the Service has.
	Replace Action = "replace"
	// Join and Leave are a member's. One that leaves for a load balancer of its own has Create.
	Join  Action = "join"
	Leave Action = "leave"
	// Refuse leaves some or all of what is asked for undone. The Changes are still made.
	Refuse Action = "refuse"
	Wait   Action = "wait"
	Disown Action = "disown"
	Retain Action = "retain"
	Delete Action = "delete"
	// Park and Narrow are for a retained or orphaned load balancer.
	Park   Action = "park"
	Narrow Action = "narrow"
	// Ignore is for a Service of a class that no controller serves.
	Ignore Action = "ignore"
)

// Fate is what becomes of a Service's IP.
type Fate string

// The fates.
const (
	Kept Fate = "kept"
	// New is the first IP of a Service that has none.
	New  Fate = "new"
	Lost Fate = "lost"
	// AtRisk is kept only if a Note is seen to first.
	AtRisk Fate = "at-risk"
	NoIP   Fate = "none"
)

// Outcome is what would become of one Service or SharedLoadBalancer. It is the plugin's JSON.
type Outcome struct {
	Namespace string `json:"namespace"`
	Service   string `json:"service"`
	Class     string `json:"class,omitempty"`
	// Shared is the SharedLoadBalancer that the Service would be a member of.
	Shared string `json:"shared,omitempty"`
	Action Action `json:"action"`
	IP     Fate   `json:"ip"`
	// Recreated is set if the Service must be deleted and created again.
	Recreated bool `json:"recreated,omitempty"`
	// Pruned is set if it is deleted because the manifests no longer have it.
	Pruned       bool          `json:"pruned,omitempty"`
	Reason       string        `json:"reason,omitempty"`
	LoadBalancer *LoadBalancer `json:"loadBalancer,omitempty"`
	Changes      []Change      `json:"changes"`
	Notes        []Note        `json:"notes"`
	// Unchecked says what only the controller can check.
	Unchecked []string `json:"unchecked,omitempty"`
}

// Key names the owner that the outcome is for.
func (o *Outcome) Key() claim.Key {
	return claim.FromQualified(types.NamespacedName{Namespace: o.Namespace, Name: o.Service})
}

// LoadBalancer is the one that a Service has or would get. One that is yet to be created has no ID.
type LoadBalancer struct {
	ID   model.LBID `json:"id,omitempty"`
	Name string     `json:"name"`
	Type model.Type `json:"type"`
	IP   string     `json:"ip,omitempty"`
}

// Change is a field that would be written.
type Change struct {
	Field diff.Field `json:"field"`
	From  string     `json:"from"`
	To    string     `json:"to"`
	// Drift is set if the load balancer was edited, rather than the Service.
	Drift bool `json:"drift,omitempty"`
}

// Note is something that the controller would report.
type Note struct {
	// Blocking notes stand between the Service and what it asks for.
	Blocking bool          `json:"blocking"`
	Reason   report.Reason `json:"reason"`
	Message  string        `json:"message"`
}

func (o *Outcome) blocked() bool {
	return slices.ContainsFunc(o.Notes, func(n Note) bool { return n.Blocking })
}

func (o *Outcome) block(reason report.Reason, format string, args ...any) {
	o.Notes = append(o.Notes, Note{Blocking: true, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

func (o *Outcome) warn(reason report.Reason, format string, args ...any) {
	o.Notes = append(o.Notes, Note{Reason: reason, Message: fmt.Sprintf(format, args...)})
}

func describe(lb *model.LoadBalancer) *LoadBalancer {
	if lb == nil {
		return nil
	}
	if IsUnbuilt(lb) {
		return &LoadBalancer{Name: lb.Name, Type: lb.Type, IP: lb.RequestedIP}
	}
	return &LoadBalancer{ID: lb.ID, Name: lb.Name, Type: lb.Type, IP: lb.IP}
}

func outcomeOf(s Step) Outcome {
	return Outcome{
		Namespace: s.After.Qualified().Namespace,
		Service:   s.After.Name,
		Class:     s.Class(),
		Recreated: s.Recreated,
		Pruned:    s.Pruned,
		IP:        NoIP,
		Changes:   []Change{},
		Notes:     []Note{},
	}
}

// Ignored is the outcome for a Service that no controller serves.
func Ignored(s Step, reason string) Outcome {
	o := outcomeOf(s)
	o.Action, o.Reason = Ignore, reason
	if (s.Recreated || s.Pruned) && addressed(s.Before) {
		o.IP = AtRisk
	}
	return o
}
