package ownership

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	// intentLife outlasts a request's deadline, with time for its result to show.
	intentLife = 30 * time.Second
	// clockSkew is how far our clock may be from DigitalOcean's.
	clockSkew = 2 * time.Minute
)

// NewIntent describes a create request that is about to be sent.
func NewIntent(now time.Time, spec model.Spec, lbs *model.Account) v1alpha1.Intent {
	intent := v1alpha1.Intent{
		Time: metav1.NewMicroTime(now.Truncate(time.Microsecond)), Name: spec.Name, Region: spec.Region, VPC: spec.VPC,
		Type: string(spec.Type), Ports: portsOf(spec), DropletTag: spec.Backends.Tag, HealthCheck: spec.HealthCheck.Probe(),
	}
	if intent.DropletTag == "" {
		for _, id := range spec.Backends.Droplets {
			intent.DropletIDs = append(intent.DropletIDs, int(id))
		}
	}
	for _, lb := range lbs.Named(spec.Name) {
		if lb.Name == spec.Name {
			intent.KnownID = string(lb.ID)
		}
	}
	return intent
}

// IntentEnd is the time after which a list without a match shows that the request had no effect.
func IntentEnd(intent v1alpha1.Intent) time.Time { return intent.Time.Add(intentLife) }

// AwaitingIntent explains the wait for a create whose outcome is unknown.
func AwaitingIntent(name string) string {
	return fmt.Sprintf("Waiting to learn whether an unanswered request created load balancer %s.", annotation.Quote(name))
}

func portsOf(spec model.Spec) []string {
	ports := make([]string, len(spec.Rules))
	for i, r := range spec.Rules {
		ports[i] = fmt.Sprintf("%s:%d:%d", r.EntryProtocol, r.EntryPort, r.TargetPort)
	}
	slices.Sort(ports)
	return ports
}

// Resembles reports whether a load balancer agrees with an intent, as far as the API shows it. It is
// the intent's result if, besides, the Droplets that it lacks have been destroyed.
func Resembles(intent v1alpha1.Intent, lb *model.LoadBalancer) (lacks []model.DropletID, ok bool) {
	differs := func(shown, asked string) bool { return shown != "" && asked != "" && shown != asked }
	shows := func(field model.Fields) bool { return !lb.Unknown.Has(field) }
	if lb.Name != intent.Name || string(lb.ID) == intent.KnownID ||
		!lb.Created.IsZero() &&
			lb.Created.Before(intent.Time.Add(-clockSkew)) || lb.Created.After(IntentEnd(intent).Add(clockSkew)) ||
		differs(lb.Region, intent.Region) || differs(lb.VPC, intent.VPC) || differs(string(lb.Type), intent.Type) ||
		shows(model.TagField) &&
			lb.Backends.Tag != intent.DropletTag || shows(model.RulesField) && !slices.Equal(portsOf(lb.Spec), intent.Ports) {
		return nil, false
	}
	if intent.DropletTag != "" && lb.Backends.Tag != "" {
		return nil, true
	}
	// It is the Droplets that tell ours from a stranger's. With none to go by, the health check has to.
	if len(lb.Backends.Droplets) == 0 || intent.DropletTag != "" {
		if lb.HealthCheck.Probe() != intent.HealthCheck {
			return nil, false
		}
		if !shows(model.DropletsField) || intent.DropletTag != "" {
			return nil, true
		}
	}
	for _, id := range intent.DropletIDs {
		if !slices.Contains(lb.Backends.Droplets, model.DropletID(id)) {
			lacks = append(lacks, model.DropletID(id))
		}
	}
	return lacks, len(intent.DropletIDs)-len(lacks) == len(lb.Backends.Droplets)
}

// ResultOf returns a load balancer that one of a binding's intents created and that no binding holds, or nil.
func (s Snapshot) ResultOf(b *v1alpha1.LoadBalancerBinding) *model.LoadBalancer {
	for _, intent := range b.Spec.Intents {
		for _, lb := range s.LBs.Named(intent.Name) {
			lacks, ok := Resembles(intent, lb)
			if ok && !slices.ContainsFunc(lacks, func(id model.DropletID) bool { return !s.Destroyed.Has(id) }) &&
				string(lb.ID) != b.Spec.LoadBalancerID && s.Bindings.Holder(lb.ID, b.Name) == nil {
				return lb
			}
		}
	}
	return nil
}

// creatorOf returns another binding whose unanswered request seems to have made a load balancer, or nil.
func (f Facts) creatorOf(lb *model.LoadBalancer) *v1alpha1.LoadBalancerBinding {
	b := f.Bindings.Creator(lb.Name, f.Owner.BindingName())
	if b == nil || !slices.ContainsFunc(b.Spec.Intents, func(intent v1alpha1.Intent) bool {
		_, ok := Resembles(intent, lb)
		return ok
	}) {
		return nil
	}
	return b
}
