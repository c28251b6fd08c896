package dosim

import "reflect"

// Quirks has a switch for each behaviour of the API that is guessed, unknown
// or seen both ways. A client must be right under every combination. The zero
// value turns all one way, and [AllQuirks] all the other.
type Quirks struct {
	// NamesIgnoreCase makes LB names that differ only in letter case collide.
	NamesIgnoreCase bool
	// TerseDuplicateName words a collision as MsgNameNotUnique, not MsgNameTaken.
	TerseDuplicateName bool

	// UnevenProvisioning takes between one and two times Config.ProvisionTime.
	UnevenProvisioning bool
	// ShortErrorStatus spells the status "errored" as "error".
	ShortErrorStatus bool
	// NewDuringUpdate makes an updated LB new, and so busy, for Config.UpdateTime. It keeps its IP.
	NewDuringUpdate bool
	// ListLags leaves a new LB out of lists for Config.ListLag, though GET finds it.
	ListLags bool
	// BusyIs422 gives a busy LB's refusal status 422 instead of 403.
	BusyIs422 bool
	// UndeletableWhileNew refuses to delete a new LB.
	UndeletableWhileNew bool
	// UndeletableWhileBusy refuses to delete a busy LB.
	UndeletableWhileBusy bool

	// IgnoreImmutable ignores a change to an immutable field instead of refusing it.
	IgnoreImmutable bool
	// MutablePlacement lets a PUT change type, region, VPC and subnet.
	MutablePlacement bool
	// HourlyResize allows a resize once an hour instead of once a minute.
	HourlyResize bool
	// PUTResetsSize resets an omitted size instead of keeping it.
	PUTResetsSize bool
	// PUTResetsProject resets an omitted project instead of keeping it.
	PUTResetsProject bool
	// PUTResetsCipherPolicy resets an omitted cipher policy instead of keeping it.
	PUTResetsCipherPolicy bool
	// PUTResetsIdleTimeout resets an omitted idle timeout instead of keeping it.
	PUTResetsIdleTimeout bool
	// NetworkLBRefusesIdleTimeout refuses a request for a network LB that has an HTTP idle timeout.
	NetworkLBRefusesIdleTimeout bool
	// RefuseIPv6Sources refuses IPv6 in an LB's allow and deny rules.
	RefuseIPv6Sources bool

	// ReorderRules reverses an LB's forwarding, allow and deny rules in replies.
	ReorderRules bool
	// EmptyFirewallLists shows an empty allow or deny list, in a firewall that is shown, instead of omitting it.
	EmptyFirewallLists bool
	// ShowDefaults shows what a real reply was seen to omit: a firewall without
	// rules, the network EXTERNAL, and a cipher policy that was never set.
	ShowDefaults bool
	// HideNetwork omits network from replies, even INTERNAL.
	HideNetwork bool
	// HideNetworkStack omits network_stack from replies.
	HideNetworkStack bool
	// HideCipherPolicy omits tls_cipher_policy from replies, even one that was set.
	HideCipherPolicy bool
	// HideHealthCheckProxyProtocol omits health_check.proxy_protocol from replies.
	HideHealthCheckProxyProtocol bool

	// IgnoreListFilters ignores ?names= and ?uuids=.
	IgnoreListFilters bool
	// BareValidateOnly answers validate_only with {} instead of the would-be LB.
	BareValidateOnly bool
	// OmitEmptyLinks omits links from a list of one page instead of sending {}.
	OmitEmptyLinks bool

	// OldCertificateResolves lets GET find a renewed certificate's old ID.
	OldCertificateResolves bool
	// StaleCertificateIs404 refuses an LB's unknown certificate with 404 instead of 422.
	StaleCertificateIs404 bool

	// PUTKeepsDroplets keeps an LB's Droplets or tag when a PUT has neither, instead of emptying it.
	PUTKeepsDroplets bool
	// MinuteHeadersOn429 gives the per-minute 429 the minute's limit and reset instead of the hour's.
	MinuteHeadersOn429 bool
	// TagCreateEchoesCase answers the creation of an existing tag with the request's letter case, not the account's.
	TagCreateEchoesCase bool
	// CertificateLingers refuses to delete an upload for CertificateLinger after an LB has let go of it.
	CertificateLingers bool
	// RefuseDuplicateCertificate refuses to upload a leaf that the account has under another name.
	RefuseDuplicateCertificate bool
}

// NoQuirks returns every switch off.
func NoQuirks() Quirks { return Quirks{} }

// AllQuirks returns every switch on.
func AllQuirks() Quirks { return quirksFrom(func() bool { return true }) }

// RandomQuirks returns a mix that depends only on seed.
func RandomQuirks(seed uint64) Quirks {
	r := seeded(seed, 3)
	return quirksFrom(func() bool { return r.IntN(2) == 1 })
}

func quirksFrom(next func() bool) Quirks {
	var q Quirks
	v := reflect.ValueOf(&q).Elem()
	for i := range v.NumField() {
		v.Field(i).SetBool(next())
	}
	return q
}
