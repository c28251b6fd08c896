package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
)

// State says whether a controller runs.
type State string

// The states.
const (
	Running    State = "Running"
	NotRunning State = "Stopped"
	Unknown    State = "Unknown"
)

// TokenDoubt is a part of the entry in Doubts that says that the controller's record could not be read.
const TokenDoubt = "whether the controller's token works"

// Controller is what can be told of the controller of one class.
type Controller struct {
	Facts
	State State `json:"state"`
	// Leader is the holder of the Lease.
	Leader string `json:"leader,omitempty"`
	// Doubts say what cannot be told, and why.
	Doubts []string `json:"doubts,omitempty"`
}

// Snapshot is what was read about a controller. Record and Lease are nil if they are absent, or with their error.
type Snapshot struct {
	Class               string
	Record              *Record
	Lease               *coordinationv1.Lease
	RecordErr, LeaseErr error
}

// leaseName is empty for a controller that has said that it takes no Lease.
func (s Snapshot) leaseName() string {
	if s.Record != nil {
		return s.Record.Lease
	}
	return metav1.NamespaceSystem + "/" + DefaultLease(s.Class)
}

// WithLease returns the snapshot with the controller's Lease.
func (s Snapshot) WithLease(ctx context.Context, kube kubernetes.Interface) Snapshot {
	if s.leaseName() == "" {
		return s
	}
	name, err := cache.ParseObjectName(s.leaseName())
	var lease *coordinationv1.Lease
	if err == nil {
		lease, err = kube.CoordinationV1().Leases(name.Namespace).Get(ctx, name.Name, metav1.GetOptions{})
	}
	if err == nil {
		s.Lease = lease
	} else if !apierrors.IsNotFound(err) {
		s.LeaseErr = err
	}
	return s
}

// Judge says what the snapshot shows, at a time by the cluster's clock.
func (s Snapshot) Judge(now time.Time) Controller {
	c := Controller{Facts: Facts{Class: s.Class}, State: Unknown}
	doubt := func(format string, args ...any) {
		c.Doubts = append(c.Doubts, "Cannot tell "+fmt.Sprintf(format, args...)+".")
	}
	lease := ptr.Deref(s.Lease, coordinationv1.Lease{}).Spec
	holder, renewed := ptr.Deref(lease.HolderIdentity, ""), ptr.Deref(lease.RenewTime, metav1.MicroTime{}).Time
	leaseDuration := time.Duration(ptr.Deref(lease.LeaseDurationSeconds, 0)) * time.Second
	isHeld := holder != "" && now.Sub(renewed) <= leaseDuration
	switch {
	case s.leaseName() == "":
		doubt("whether the controller runs: it was started without leader election")
	case s.LeaseErr != nil:
		doubt("whether the controller runs: %s", unread("Lease "+s.leaseName(), s.LeaseErr))
	case s.Lease == nil && s.Record == nil:
		doubt("whether the controller runs: there is no Lease %s", s.leaseName())
	case isHeld:
		c.State, c.Leader, c.Lease = Running, holder, s.leaseName()
	default:
		c.State = NotRunning
	}

	isFromEarlierLeader := s.Record != nil && c.State == Running && s.Record.Writer != Digest(holder)
	switch {
	case s.RecordErr != nil:
		doubt(TokenDoubt+": %s", unread("ConfigMap kube-system/"+Name, s.RecordErr))
	case s.Record == nil || isFromEarlierLeader:
		doubt(TokenDoubt + ": it has published no status, so it has only just started, or is not Mooring v0.2.0 or later")
	default:
		c.Facts = s.Record.Facts
	}

	if c.State == NotRunning {
		c.Lease, c.Doubts = cmp.Or(c.Lease, s.leaseName()), nil
		c.Troubles = slices.Insert(slices.Clone(c.Troubles), 0, Trouble{
			Reason: Stopped,
			Since:  metav1.NewTime(renewed),
			Message: fmt.Sprintf(
				"The controller is not running: nothing holds Lease %s. Look at its Pods and their logs.",
				c.Lease,
			),
		})
	}
	return c
}

func unread(what string, err error) string {
	if apierrors.IsForbidden(err) {
		return "you may not read " + what
	}
	return fmt.Sprintf("reading %s: %v", what, err)
}
