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
	// intentLife is longer than a request's deadline, and leaves time for its result to show.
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

// Resembles reports whether a load balancer agrees with an intent, as far as the API shows it.
// lacks has the intent's Droplets that it does not have. It is the intent's result if those have been destroyed.
func Resembles(intent v1alpha1.Intent, lb *model.LoadBalancer) (lacks []model.DropletID, ok bool) {
	if !wasCreatedDuring(intent, lb) || !hasSettingsOf(intent, lb) {
		return nil, false
	}
	hasSameCheck := lb.HealthCheck.Probe() == intent.HealthCheck
	if intent.DropletTag != "" {
		// Only this cluster uses that tag. If the reply leaves it out, the health check is all there is to go by.
		return nil, lb.Backends.Tag != "" || hasSameCheck
	}

	// The Droplets tell our load balancer from somebody else's. If it shows none, the health check has to.
	showsNoDroplets := len(lb.Backends.Droplets) == 0
	if showsNoDroplets && !hasSameCheck {
		return nil, false
	}
	if showsNoDroplets && lb.Unknown.Has(model.DropletsField) {
		return nil, true
	}
	for _, id := range intent.DropletIDs {
		if !slices.Contains(lb.Backends.Droplets, model.DropletID(id)) {
			lacks = append(lacks, model.DropletID(id))
		}
	}
	hasNoOthers := len(intent.DropletIDs)-len(lacks) == len(lb.Backends.Droplets)
	return lacks, hasNoOthers
}

// wasCreatedDuring reports whether a load balancer may have been created while an intent's request could take effect.
func wasCreatedDuring(intent v1alpha1.Intent, lb *model.LoadBalancer) bool {
	existedBefore := string(lb.ID) == intent.KnownID
	isTooOld := !lb.Created.IsZero() && lb.Created.Before(intent.Time.Add(-clockSkew))
	isTooNew := lb.Created.After(IntentEnd(intent).Add(clockSkew))
	return !existedBefore && !isTooOld && !isTooNew
}

// hasSettingsOf reports whether a load balancer is as an intent asked. What the API does not show counts as agreeing.
func hasSettingsOf(intent v1alpha1.Intent, lb *model.LoadBalancer) bool {
	agrees := func(shown, asked string) bool { return shown == "" || asked == "" || shown == asked }
	samePlace := agrees(lb.Region, intent.Region) && agrees(lb.VPC, intent.VPC)
	sameType := agrees(string(lb.Type), intent.Type)
	sameTag := lb.Unknown.Has(model.TagField) || lb.Backends.Tag == intent.DropletTag
	samePorts := lb.Unknown.Has(model.RulesField) || slices.Equal(portsOf(lb.Spec), intent.Ports)
	return lb.Name == intent.Name && samePlace && sameType && sameTag && samePorts
}

// ResultOf returns a load balancer that one of a binding's intents created and that no binding holds, or nil.
func (s Snapshot) ResultOf(b *v1alpha1.LoadBalancerBinding) *model.LoadBalancer {
	for _, intent := range b.Spec.Intents {
		for _, lb := range s.LBs.Named(intent.Name) {
			lacks, resembles := Resembles(intent, lb)
			isHeld := string(lb.ID) == b.Spec.LoadBalancerID || s.Bindings.Holder(lb.ID, b.Name) != nil
			if resembles && s.Destroyed.HasAll(lacks...) && !isHeld {
				return lb
			}
		}
	}
	return nil
}

// creatorOf returns another binding whose unanswered request seems to have made a load balancer, or nil.
func (f Facts) creatorOf(lb *model.LoadBalancer) *v1alpha1.LoadBalancerBinding {
	b := f.Bindings.Creator(lb.Name, f.Owner.BindingName())
	if b == nil {
		return nil
	}
	for _, intent := range b.Spec.Intents {
		_, resembles := Resembles(intent, lb)
		if resembles {
			return b
		}
	}
	return nil
}
