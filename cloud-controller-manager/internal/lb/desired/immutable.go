package desired

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// kind settles the immutable fields that do not depend on the backends.
func (b *builder) kind() {
	s, spec := b.settings, &b.Spec
	if b.Live == nil {
		spec.Type, spec.Network = b.newType(), annotation.Network.Get(s)
		if !s.States(annotation.Network.Key) {
			spec.Network = cmp.Or(b.Former.Network, spec.Network)
		}
		spec.Region, spec.VPC = b.Cluster.Region, b.Cluster.VPC
		spec.Subnet = annotation.Subnet.Get(s)
		if b.Former.VPC == spec.VPC {
			spec.Subnet = cmp.Or(spec.Subnet, b.Former.Subnet)
		}
		b.refuseNearMisses()
		return
	}
	spec.Type = keep(b, annotation.Type, b.liveType())
	spec.Network = keep(b, annotation.Network, b.Live.Network)
	spec.Region, spec.VPC = cmp.Or(b.Live.Region, b.Cluster.Region), b.Live.VPC
	spec.Subnet = keep(b, annotation.Subnet, b.Live.Subnet)
	b.doubt(s.Guesses(annotation.KeyShared)...)
	if spec.Network != model.Internal {
		b.doubt(s.Guesses(annotation.Network.Key)...)
		for _, unreadable := range s.Problems.About(annotation.Network.Key).Only(annotation.Invalid) {
			b.escalate(unreadable)
		}
		b.inDoubt = b.inDoubt || s.Asks(annotation.Network.Key)
	}
}

// liveType returns the live load balancer's type. If neither the API nor the binding has it, it goes by the rules, and
// then by the Service.
func (b *builder) liveType() model.Type {
	needsProxy := func(r model.Rule) bool {
		isPlain := r.EntryProtocol == model.TCP || r.EntryProtocol == model.UDP
		return r.TargetPort != r.EntryPort || !isPlain
	}
	switch {
	case b.Live.Type != "":
		return b.Live.Type
	case !b.Live.Unknown.Has(model.RulesField) && slices.ContainsFunc(b.Live.Rules, needsProxy):
		return model.Regional
	case !b.settings.Asks(annotation.KeyType):
		b.invalid(annotation.KeyType,
			"is needed, because DigitalOcean does not say of which type the load balancer is; "+
				"set it to the type that the control panel shows")
	}
	return annotation.Type.Get(b.settings)
}

// refuseNearMisses stops a create while a key is misspelt whose setting could not be applied afterwards.
func (b *builder) refuseNearMisses() {
	s := b.settings
	keys := []annotation.Key{
		annotation.KeyType,
		annotation.Network.Key,
		annotation.NetworkStack.Key,
		annotation.IP.Key,
		annotation.Subnet.Key,
		annotation.KeyShared,
	}
	// If nothing names a type, each of these keys would make the load balancer REGIONAL.
	typeIsNamed := cmp.Or(b.Former.Type, annotation.Type.Get(s), b.Cluster.DefaultType) != ""
	if b.isNetwork() && !typeIsNamed {
		keys = append(keys,
			annotation.ProxyProtocol.Key, annotation.StickySessions.Key, annotation.KeyHostname,
			annotation.KeyCertificateID, annotation.KeyCertificateName, annotation.KeyCertificateSecret)
	}
	for _, key := range keys {
		for _, p := range s.Guesses(key) {
			b.escalate(p)
		}
	}
}

// keep returns the live value of a setting that is fixed at creation, and warns if the owner asks for another.
func keep[T ~string](b *builder, a annotation.Annotation[T], live T) T {
	asked, isGiven := a.Lookup(b.settings)
	isKnown := live != "" || a.Key == annotation.Subnet.Key
	if !isGiven || asked == live || !isKnown || b.settings.Inherited(a.Key) {
		return live
	}
	if a.Key == annotation.Subnet.Key {
		b.add(annotation.Unmet, a.Key, "%s", b.fixedAtCreation(string(live)))
		return live
	}
	if b.Replacing {
		return live
	}
	detail := fmt.Sprintf("is not applied, because this is fixed when a load balancer is created, and this one has %s",
		annotation.Quote(string(live)))
	if a.Key == annotation.Network.Key && string(asked) == string(model.Internal) {
		detail = stillOpen + ", because its network is fixed at creation"
	}
	b.add(annotation.Unmet, a.Key, "%s; %s", detail, b.howToReplace(a.Key, string(asked)))
	return live
}

func (b *builder) fixedAtCreation(live string) string {
	return fmt.Sprintf("cannot be applied: this is fixed when a load balancer is created, and this one has %s; "+
		"remove the setting, or create a new %s of another name, which gets a new load balancer",
		annotation.Quote(cmp.Or(live, "none")), b.Owner.Kind)
}

func (b *builder) newType() model.Type {
	s := b.settings
	if s.Asks(annotation.KeyType) {
		return annotation.Type.Get(s)
	}
	if s.Unreadable(annotation.KeyType) {
		// Nothing will be created. This is the type for which every other key gets checked.
		return model.Regional
	}
	byDefault := cmp.Or(b.Former.Type, annotation.Type.Get(s), b.Cluster.DefaultType)
	if byDefault != "" {
		return byDefault
	}
	if s.Unreadable(annotation.ProxyProtocol.Key) || s.Unreadable(annotation.StickySessions.Key) {
		return model.Regional // a network load balancer would ignore them, and hide the mistake
	}
	b.RegionalFor = needsRegional(s)
	if b.RegionalFor != "" {
		return model.Regional
	}
	return model.RegionalNetwork
}

// WhyRegional is the sentence on a load balancer that a key made REGIONAL. It is empty without a key.
func WhyRegional(key annotation.Key) string {
	if key == "" {
		return ""
	}
	return fmt.Sprintf("Mooring chose the type REGIONAL to support %s.", key)
}

func needsRegional(s annotation.Settings) annotation.Key {
	switch {
	case annotation.ProxyProtocol.Get(s):
		return annotation.ProxyProtocol.Key
	case certificateKey(s) != "":
		return certificateKey(s)
	case annotation.StickySessions.Get(s) == annotation.StickyCookies:
		return annotation.StickySessions.Key
	case s.Given(annotation.KeyHostname):
		return annotation.KeyHostname
	}
	return ""
}

// stack settles the IP families. ipv4Only names a backend with no public IPv6 address, if there is one.
func (b *builder) stack(ipv4Only string) {
	s, key := b.settings, annotation.NetworkStack.Key
	asked := annotation.NetworkStack.Get(s)
	wantsDual := asksForDualStack(s)
	internal := b.Spec.Network == model.Internal
	lacksIPv6 := b.isNetwork() && !internal && ipv4Only != ""

	if b.Live != nil {
		b.Spec.Stack = b.Live.Stack
		live := stackOf(b.Live)
		if live != "" {
			keep(b, annotation.NetworkStack, live)
		}
		if wantsDual && lacksIPv6 && live != model.IPv4 {
			b.ineffective(key,
				"is only partly met: Node %s has no public IPv6 address; enable IPv6 on its Droplet",
				annotation.Quote(ipv4Only))
		}
		return
	}
	switch {
	case wantsDual && internal:
		b.invalid(key, "is not possible when %s is INTERNAL; use IPV4", annotation.Network.Key)
	case wantsDual && lacksIPv6:
		b.invalid(key, "needs a public IPv6 address on every backend of a network load balancer, and Node %s has none; "+
			"enable IPv6 on the Droplets, or use IPV4", annotation.Quote(ipv4Only))
	}
	b.Spec.Stack = cmp.Or(asked, model.DualStack)
	if !s.States(key) && b.Former.Stack == model.IPv4 {
		b.Spec.Stack = model.IPv4
	}
	// Without backends, it is unknown whether they would have IPv6.
	mayLackIPv6 := b.isNetwork() && b.NoBackends && asked == ""
	if internal || lacksIPv6 || mayLackIPv6 || !offersIPv6(b.Owner, b.Spec.Type) {
		b.Spec.Stack = model.IPv4
	}
}

// stackOf returns a load balancer's stack. If the API does not show it, it goes by the addresses, and is "" until the
// load balancer has some.
func stackOf(lb *model.LoadBalancer) model.Stack {
	switch {
	case lb.Stack != "" || !lb.Serving():
		return lb.Stack
	case lb.IPv6 != "":
		return model.DualStack
	default:
		return model.IPv4
	}
}

// requestedIP settles the address to ask for. The ip annotation must be met. spec.loadBalancerIP is only a wish,
// because it is often left over from another cloud.
func (b *builder) requestedIP() {
	key, text := annotation.IP.Key, b.Owner.Spec.LoadBalancerIP
	byKey, hasKey := annotation.IP.Lookup(b.settings)
	byField, err := annotation.ParseAddress(text)

	if b.Live != nil {
		if hasKey && b.Live.IP != "" && byKey.String() != b.Live.IP {
			b.add(annotation.Unmet, key, "%s", b.fixedAtCreation(b.Live.IP))
		}
		if text != "" && b.Live.IP != "" && byField.String() != b.Live.IP {
			b.field(annotation.Ineffective, fieldIP, text, b.fixedAtCreation(b.Live.IP))
		}
		return
	}
	switch {
	case text != "" && err != nil:
		b.field(annotation.Ineffective, fieldIP, text, err.Error())
	case text != "" && hasKey && byKey != byField:
		b.field(annotation.Ineffective, fieldIP, text, fmt.Sprintf("is overruled by %s; remove one of the two", key))
	case text != "" && !hasKey:
		b.Spec.RequestedIP, b.IPIsWish = byField.String(), true
	}
	if hasKey {
		b.Spec.RequestedIP = byKey.String()
	}
}
