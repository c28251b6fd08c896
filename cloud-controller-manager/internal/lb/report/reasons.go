package report

import "sync"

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

// Declarations lists every reason. An event is sent only if its reason is declared here.
// The manual is made from this list, so run make generate after a change.
func Declarations() []Declaration {
	return []Declaration{
		{Created, Normal, "Mooring created a load balancer.", ""},
		{
			Updated, Normal,
			"Mooring changed the settings that the event lists. For a new certificate, the event names its Secret" +
				" and its end date.",
			"",
		},
		{Renamed, Normal, "The load balancer has a new name. It keeps its ID and its IP.", ""},
		{
			Adopted, Normal,
			"The Service now uses a load balancer that existed already. The event says why it may.",
			"",
		},
		{
			Retained, Normal,
			"The Service no longer uses a load balancer, which keeps running and is still billed. The event says " +
				"why.",
			"",
		},
		{
			Ensured, Normal,
			"The load balancer is ready. For a Service without a `loadBalancerClass`, Kubernetes records this " +
				"event too, after `EnsuringLoadBalancer`.",
			"",
		},
		{Deleted, Normal, "Mooring deleted the load balancer.", ""},
		{
			Switched, Normal,
			"The Service has moved to another load balancer. The event has both addresses, and says until when " +
				"the old one works.",
			"Point DNS at the new address.",
		},
		{
			PolicyRetains, Normal,
			"The deletion policy is now `retain`, as it is after an adoption. When the Service is deleted, its " +
				"load balancer keeps running and is still billed.",
			"Set `deletion-policy: delete` if you do not want that.",
		},
		{
			AddressChanged, Normal,
			"The Service no longer publishes an address that it had.",
			"Point DNS at the new address.",
		},
		{
			NameConflict, Warning,
			"Another load balancer in the DigitalOcean account has the name. Mooring leaves that one alone.",
			"Choose another name, or free this one. Mooring continues by itself when the name is free.",
		},
		{
			OwnershipConflict, Warning,
			"The Service asks for a load balancer that is in use or belongs to somebody else. It can also mean " +
				"that another cluster has taken the Service's load balancer, or that an earlier one is still running.",
			"Do what the message says. If you did not mean to ask for that load balancer, remove the annotation " +
				"that the message names.",
		},
		{
			InvalidConfiguration, Warning,
			"A setting [cannot be read, contradicts another, or is over a " +
				"limit](annotations.md#when-a-setting-is-wrong).",
			"Correct the setting that the message names.",
		},
		{
			IneffectiveAnnotation, Warning,
			"An annotation is unknown, has no effect here, or asks for something that this load balancer cannot " +
				"do. The other settings are applied.",
			"Correct or remove the annotation. Some settings need you to [replace the load " +
				"balancer](../guides/change-type-or-network.md).",
		},
		{
			CloudRefused, Warning,
			"DigitalOcean refused a request. The request was invalid, the account has reached its quota, or the " +
				"token is wrong or lacks a scope.",
			"Remove the cause that the message names. Mooring [tries " +
				"again](../explanation/repair.md#when-the-api-fails) by itself. If a resize came too soon after " +
				"another, wait.",
		},
		{
			CloudUnavailable, Warning,
			"DigitalOcean's API failed or did not answer, or the token has reached its rate limit.",
			"Wait. If it lasts, give DigitalOcean's support the request ID from the message.",
		},
		{
			Errored, Warning,
			"DigitalOcean gives the load balancer the status `errored`.",
			"If it never had an IP, wait: Mooring replaces it after five minutes, at most twice. Otherwise ask " +
				"DigitalOcean's support.",
		},
		{
			Missing, Warning,
			"Somebody deleted the load balancer outside Kubernetes. Mooring creates a new one, which has a new " +
				"IP.",
			"Point DNS at the new IP.",
		},
		{
			Drifted, Warning,
			"Somebody changed the load balancer outside Kubernetes. Mooring undoes the change, unless " +
				"`LB_DRIFT_POLICY` is `report`.",
			"Make the change on the Service instead.",
		},
		{
			Contested, Warning,
			"Another tool keeps undoing Mooring's work. If it changes the same setting of the load balancer three" +
				" times in an hour, Mooring stops repairing that setting. If it rewrites the Service's address or " +
				"removes its finalizer, Mooring slows down.",
			"Stop the other tool. Any change to the Service starts the repairs again.",
		},
		{
			Orphaned, Warning,
			"A Service or SharedLoadBalancer was removed before Mooring could clean up. Its load balancer keeps " +
				"running and is still billed. This event is on the LoadBalancerBinding.",
			"Create the object again to use the load balancer, or delete it with `kubectl mooring delete-orphan`.",
		},
		{
			InternalError, Warning,
			"Because of a bug, Mooring cannot manage this load balancer, and leaves it as it is. Other Services " +
				"and the Nodes are not affected.",
			"Undo the last edit, and report the bug with the stack trace from the controller's log.",
		},
		{
			Stalled, Warning,
			"DigitalOcean has been building the load balancer for more than ten minutes.",
			"Ask DigitalOcean's support.",
		},
		{
			KubernetesRefused, Warning,
			"Mooring cannot write an object in Kubernetes, because a policy, a webhook or a finalizer blocks it.",
			"Remove the cause that the message names. Mooring tries again by itself.",
		},
		{
			CertificateUnavailable, Warning,
			"The Secret that `certificate-secret` names is missing or invalid, or Mooring may not read it. The " +
				"last good certificate stays in use. If there is none, the TLS ports are not opened yet.",
			"Wait until the certificate is issued, or remove the cause that the message names.",
		},
		{
			CertificateExpiring, Warning,
			"A certificate in use expires within 14 days. For a short-lived certificate, the Warning begins in " +
				"the last sixth of its life.",
			"Renew the certificate.",
		},
		{
			SharingRefused, Warning,
			"The Service cannot use a SharedLoadBalancer. That object does not exist, does not admit the Service," +
				" has given the port to another Service, or is full. It can also mean that its deletion waits for its" +
				" members to leave.",
			"Do what the message says.",
		},
		{
			NodeSkipped, Warning,
			"A Node cannot be a backend, or no Node can. It can also mean that a Service with " +
				"`externalTrafficPolicy: Local` has no Pod on any backend.",
			"Correct the Droplet, label, taint or selector that the message names, or move the Pods.",
		},
		{
			SettingsReset, Warning,
			"The Service adopts a load balancer, and the settings that it does not state go back to their " +
				"defaults.",
			"To keep them, set the annotations that the message names. `kubectl mooring plan -f` lists them " +
				"before you apply.",
		},
		{
			LetsEncryptDNSRecords, Warning,
			"The load balancer gets a Let's Encrypt certificate, so DigitalOcean points the DNS record of the " +
				"certificate's apex domain at it.",
			"Set `disable-lets-encrypt-dns-records` to `true` to prevent that, or to `false` to accept it.",
		},
		{Serving, "", "The load balancer is active and has an address.", ""},
		{Synced, "", "Everything that the Service asks for is applied.", ""},
		{Provisioning, "", "DigitalOcean is still building the load balancer.", "Wait a minute or two."},
		{
			Waiting, "",
			"Mooring waits for something that should end by itself, such as a busy load balancer. The message " +
				"says what.",
			"Wait.",
		},
		{
			Disowned, "",
			"The Service has the annotation `disown`, so Mooring manages no load balancer for it.",
			"Remove `disown` to have one managed.",
		},
		{Observed, "", "The condition `LoadBalancerObserved` always has this reason.", ""},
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
	return eventTypes()[r]
}

var eventTypes = sync.OnceValue(func() map[Reason]EventType {
	types := map[Reason]EventType{}
	for _, d := range Declarations() {
		types[d.Reason] = d.Event
	}
	return types
})
