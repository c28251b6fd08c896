package desired

import (
	"fmt"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// This file is about the settings that only a new load balancer can bring: its type, its network and its network stack.

// FixedSettings returns those of the three that an owner itself states, by their short keys.
func FixedSettings(owner *claim.Owner) map[string]string {
	s, stated := owner.Settings, map[string]string{}
	add := func(key annotation.Key, value string) {
		if s.States(key) && !s.Unreadable(key) {
			stated[key.Short()] = value
		}
	}
	add(annotation.Type.Key, string(annotation.Type.Get(s)))
	add(annotation.Network.Key, string(annotation.Network.Get(s)))
	add(annotation.NetworkStack.Key, string(annotation.NetworkStack.Get(s)))
	return stated
}

// FixedSettingsOf returns the three as a load balancer has them. One that DigitalOcean does not show is empty.
func FixedSettingsOf(lb *model.LoadBalancer) map[string]string {
	return map[string]string{
		annotation.Type.Key.Short():         string(lb.Type),
		annotation.Network.Key.Short():      string(lb.Network),
		annotation.NetworkStack.Key.Short(): string(stackOf(lb)),
	}
}

// former is what a new load balancer keeps of the one before it. It is empty if there is a live one.
func (b *builder) former() model.Spec {
	if b.Live != nil {
		return model.Spec{}
	}
	return b.Former
}

// howToReplace is the fix for a setting that the live load balancer cannot be given.
func (b *builder) howToReplace(key annotation.Key, value string) string {
	switch {
	case b.Owner.IsShared():
		return "create another SharedLoadBalancer that has this setting, and move the members to it"
	case b.WhyNotReplaced != "":
		return b.WhyNotReplaced
	}
	return fmt.Sprintf(`to replace it with a new one, which has a new IP, set both %s: %s and %s: 1h`,
		key, value, annotation.ReplacementOverlap.Key)
}

// TemporaryName is the name of a new load balancer while the one that it replaces still has the real name.
func TemporaryName(name string, replaced model.LBID) string {
	return withSuffix(name, TemporarySuffix(replaced))
}

// TemporarySuffix ends a TemporaryName.
func TemporarySuffix(replaced model.LBID) string { return "-next-" + shortHash(string(replaced)) }

// PreviousName is the name that a load balancer gets when its Service's next one needs its name.
func PreviousName(lb *model.LoadBalancer) string { return previousName(lb.Name, lb.ID) }

// HasGivenUp reports whether a load balancer has the PreviousName that it got for a name.
func HasGivenUp(lb *model.LoadBalancer, name string) bool {
	return strings.Contains(lb.Name, previousMark) && lb.Name == previousName(name, lb.ID)
}

const previousMark = "-previous-"

func previousName(name string, id model.LBID) string {
	return withSuffix(name, previousMark+shortHash(string(id)))
}

func withSuffix(name, suffix string) string {
	return name[:min(len(name), annotation.MaxNameLength-len(suffix))] + suffix
}
