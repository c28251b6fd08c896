// Package routelist is the format of the ConfigMap in which controllers tell the node agent which addresses to claim.
// The agent runs on every Node and imports this package, so it must have no large imports.
package routelist

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
)

// Name is that of the ConfigMap, in kube-system.
const Name = "mooring-node-routes"

const keySuffix = ".json"

// Entry is a network load balancer whose addresses the Nodes must claim.
type Entry struct {
	ID   string     `json:"id"`
	IPv4 netip.Addr `json:"ipv4"`
	IPv6 netip.Addr `json:"ipv6,omitzero"`
	// Internal is set if the load balancer is in the VPC.
	Internal bool `json:"internal,omitempty"`
}

// Addresses returns the entry's one or two addresses.
func (e Entry) Addresses() []netip.Addr {
	if e.IPv6.IsValid() {
		return []netip.Addr{e.IPv4, e.IPv6}
	}
	return []netip.Addr{e.IPv4}
}

// Validate returns an error unless the addresses could be those of a load balancer.
func (e Entry) Validate() error {
	if !e.IPv4.Is4() || !e.IPv4.IsGlobalUnicast() {
		return fmt.Errorf("load balancer %q has no usable IPv4 address", e.ID)
	}
	plainIPv6 := e.IPv6.Is6() && !e.IPv6.Is4In6() && e.IPv6.Zone() == "" && e.IPv6.IsGlobalUnicast()
	if e.IPv6.IsValid() && !plainIPv6 {
		return fmt.Errorf("load balancer %q has the unusable IPv6 address %q", e.ID, e.IPv6)
	}
	return nil
}

// Key returns the key of the controller that serves a loadBalancerClass. Controllers learn of a change at
// different times, so they would undo each other's writes if they shared one list.
func Key(class string) string {
	if class == "" {
		return "default" + keySuffix
	}
	return "class." + strings.ReplaceAll(class, "/", "_") + keySuffix
}

// Encode returns one controller's list as a JSON array, with an entry on each line.
func Encode(entries []Entry) string {
	if len(entries) == 0 {
		return "[]\n"
	}
	lines := make([]string, len(entries))
	for i, entry := range entries {
		line, _ := json.Marshal(entry) // None of its fields can fail.
		lines[i] = string(line)
	}
	return "[\n" + strings.Join(lines, ",\n") + "\n]\n"
}

// Decode reads one controller's list.
func Decode(text string) ([]Entry, error) {
	var entries []Entry
	if err := json.Unmarshal([]byte(text), &entries); err != nil {
		return nil, err
	}
	if entries == nil {
		return nil, errors.New("it is not a JSON array")
	}
	for _, entry := range entries {
		if err := entry.Validate(); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// DecodeAll reads the lists of all controllers. With an error, it returns those that it could read.
func DecodeAll(data map[string]string) ([]Entry, error) {
	keys := slices.Sorted(maps.Keys(data))
	keys = slices.DeleteFunc(keys, func(key string) bool { return !strings.HasSuffix(key, keySuffix) })
	if len(keys) == 0 {
		return nil, errors.New("it holds no list")
	}
	var all []Entry
	var failures []error
	for _, key := range keys {
		entries, err := Decode(data[key])
		if err != nil {
			failures = append(failures, fmt.Errorf("key %s: %w", key, err))
		}
		all = append(all, entries...)
	}
	return all, errors.Join(failures...)
}
