package report

// Reason is the reason of an event or a condition.
type Reason string

// Reasons for events. The Warnings are also the reasons of conditions.
const (
	Created        Reason = "LoadBalancerCreated"
	Updated        Reason = "LoadBalancerUpdated"
	Renamed        Reason = "LoadBalancerRenamed"
	Adopted        Reason = "LoadBalancerAdopted"
	Retained       Reason = "LoadBalancerRetained"
	Switched       Reason = "LoadBalancerSwitched"
	PolicyRetains  Reason = "DeletionPolicyRetain"
	AddressChanged Reason = "LoadBalancerAddressChanged"
	Ensured        Reason = "EnsuredLoadBalancer"
	Deleted        Reason = "DeletedLoadBalancer"

	NameConflict           Reason = "LoadBalancerNameConflict"
	OwnershipConflict      Reason = "LoadBalancerOwnershipConflict"
	InvalidConfiguration   Reason = "InvalidConfiguration"
	IneffectiveAnnotation  Reason = "IneffectiveAnnotation"
	CloudRefused           Reason = "CloudRefused"
	CloudUnavailable       Reason = "CloudUnavailable"
	Errored                Reason = "LoadBalancerErrored"
	Missing                Reason = "LoadBalancerMissing"
	Drifted                Reason = "LoadBalancerDrifted"
	Contested              Reason = "LoadBalancerContested"
	Orphaned               Reason = "LoadBalancerOrphaned"
	InternalError          Reason = "InternalError"
	Stalled                Reason = "LoadBalancerStalled"
	KubernetesRefused      Reason = "KubernetesRefused"
	CertificateUnavailable Reason = "CertificateUnavailable"
	CertificateExpiring    Reason = "CertificateExpiring"
	SharingRefused         Reason = "SharingRefused"
	NodeSkipped            Reason = "NodeSkipped"
	SettingsReset          Reason = "LoadBalancerSettingsReset"
	LetsEncryptDNSRecords  Reason = "LetsEncryptDNSRecords"
)

// Reasons for conditions only.
const (
	Serving      Reason = "Serving"
	Synced       Reason = "Synced"
	Provisioning Reason = "Provisioning"
	Waiting      Reason = "Waiting"
	Disowned     Reason = "Disowned"
	Observed     Reason = "Observed"
)

// The Service's conditions.
const (
	ConditionReady  = "LoadBalancerReady"
	ConditionSynced = "LoadBalancerSynced"
	// ConditionObserved says which revision of the Service the other two are about.
	ConditionObserved = "LoadBalancerObserved"
)

// EventType is "Normal", "Warning", or empty for a reason that has no event.
type EventType string

// The event types.
const (
	Normal  EventType = "Normal"
	Warning EventType = "Warning"
)

// Declaration documents a reason.
type Declaration struct {
	Reason  Reason
	Event   EventType
	Meaning string
	// Remedy is what to do about it, if anything.
	Remedy string
}

// Declarations lists every reason.
func Declarations() []Declaration {
	return []Declaration{
		{Created, Normal, "An LB was created.", ""},
		{Updated, Normal, "The fields named were changed.", ""},
		{Renamed, Normal, "It was renamed, and keeps its ID and IP.", ""},
		{Adopted, Normal, "An existing one was bound, on the evidence named.", ""},
		{Retained, Normal, "It was left running; the event says why.", ""},
		{Ensured, Normal, "It serves. Without a class, the framework records this too, after `EnsuringLoadBalancer`.", ""},
		{Deleted, Normal, "It was deleted.", ""},
		{Switched, Normal, "The Service has moved to another LB. " +
			"The event has both addresses, and the end of the overlap.", "Point DNS at the new address."},
		{PolicyRetains, Normal, "The deletion policy in force has turned to `retain`, as after an adoption, " +
			"so the LB outlives its Service and stays billed.", "Set `deletion-policy: delete` if that is not meant."},
		{
			AddressChanged,
			Normal,
			"The Service no longer publishes an address that it had.",
			"Point DNS at the new address.",
		},
		{
			NameConflict,
			Warning,
			"Another LB in the account has the name.",
			"Choose another name, or do as the message says.",
		},
		{
			OwnershipConflict,
			Warning,
			"The LB asked for is in use or somebody else's, another cluster has taken the Service's own, " +
				"or its previous one is left running.",
			"Do as the message says, or remove the annotation that asks.",
		},
		{
			InvalidConfiguration,
			Warning,
			"A setting is [unreadable, contradictory or over a limit](annotations.md#when-a-setting-is-wrong).",
			"Correct the key or setting named.",
		},
		{
			IneffectiveAnnotation,
			Warning,
			"A key is unknown, has no effect here, or asks for what this LB cannot give. The rest is applied.",
			"Correct or remove it, or [replace the LB](../guides/change-type-or-network.md).",
		},
		{
			CloudRefused,
			Warning,
			"DigitalOcean refused a request: invalid, over quota, unauthorized or out of the token's scope.",
			"Remove the cause named; it is [retried](../explanation/repair.md#when-the-api-fails). " +
				"For a resize that came too soon, wait.",
		},
		{
			CloudUnavailable,
			Warning,
			"DigitalOcean failed, did not answer, or throttled the token.",
			"Wait. If it lasts, give DigitalOcean's support the request ID.",
		},
		{
			Errored,
			Warning,
			"DigitalOcean reports the LB as errored.",
			"One that never had an IP is replaced after five minutes, at most twice. Otherwise ask DigitalOcean's support.",
		},
		{Missing, Warning, "The LB was deleted outside Kubernetes, and is being replaced.", "Point DNS at the new IP."},
		{Drifted, Warning, "The LB was edited outside Kubernetes.", "Make the change on the Service instead."},
		{
			Contested,
			Warning,
			"The same repair was needed a third time in an hour, so repairs have stopped; " +
				"or something keeps rewriting the Service's address, or removing its finalizer.",
			"Stop the other tool. Any change to the Service resumes repairs.",
		},
		{
			Orphaned,
			Warning,
			"A Service or SharedLoadBalancer vanished without clean-up, and its LB is still billed. " +
				"This event is on the binding.",
			"Create the Service again, or run `kubectl mooring delete-orphan`.",
		},
		{
			InternalError,
			Warning,
			"A bug in Mooring keeps it from managing this LB, which is left as it is. " +
				"Other Services and the Nodes are not affected.",
			"Undo the last edit, and report the bug with the stack trace from the controller's log.",
		},
		{Stalled, Warning, "DigitalOcean has been building the LB for over ten minutes.", "Ask DigitalOcean's support."},
		{
			KubernetesRefused,
			Warning,
			"A policy, a webhook or a finalizer blocks Mooring's write.",
			"Remove the cause named; it is retried.",
		},
		{
			CertificateUnavailable,
			Warning,
			"The Secret in `certificate-secret` is missing, invalid or unreadable. The last good certificate serves; " +
				"without one, TLS ports wait.",
			"Wait for the issuer, or remove the cause named.",
		},
		{
			CertificateExpiring,
			Warning,
			"A served certificate ends within 14 days, or within the last sixth of a shorter life.",
			"Renew it.",
		},
		{
			SharingRefused,
			Warning,
			"A SharedLoadBalancer is missing, does not admit the Service, has given a port to another member, " +
				"or is full; or its deletion waits for its members.",
			"Do as the message says.",
		},
		{
			NodeSkipped,
			Warning,
			"A Node cannot be a backend, none can, or no backend has a Pod of a `Local` Service.",
			"See to the Droplet, label, taint or selector named, or move the Pods.",
		},
		{
			SettingsReset,
			Warning,
			"An adoption resets settings that the Service does not state.",
			"Set the keys named. `kubectl mooring plan -f` shows them beforehand.",
		},
		{
			LetsEncryptDNSRecords,
			Warning,
			"A Let's Encrypt certificate is being added, so DigitalOcean points its apex domain at the LB.",
			"Set `disable-lets-encrypt-dns-records`: `true` prevents it, `false` accepts it.",
		},
		{Serving, "", "The LB is active and has an address.", ""},
		{Synced, "", "All that the Service asks for is applied.", ""},
		{Provisioning, "", "DigitalOcean is still building the LB.", "Wait a minute or two."},
		{Waiting, "", "Mooring waits for what the message names, such as a busy LB.", "Wait."},
		{Disowned, "", "No LB is managed for the Service.", "Remove `disown`."},
		{Observed, "", "The only reason of `LoadBalancerObserved`.", ""},
	}
}

// NeedsPerson reports whether waiting alone does not end a condition that has this reason.
func (r Reason) NeedsPerson() bool {
	switch r {
	case InvalidConfiguration,
		IneffectiveAnnotation,
		NameConflict,
		OwnershipConflict,
		SharingRefused,
		CloudRefused,
		KubernetesRefused,
		Drifted,
		Contested,
		Disowned:
		return true
	}
	return false
}

// EventType returns the type of the reason's events.
func (r Reason) EventType() EventType {
	for _, d := range Declarations() {
		if d.Reason == r {
			return d.Event
		}
	}
	return ""
}
