package hops

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Health is what DigitalOcean's health check makes of a backend.
type Health string

// The values of Health.
const (
	Healthy   Health = "Healthy"
	Unhealthy Health = "Unhealthy"
	Unsampled Health = "Unknown"
)

// Backend is a Droplet behind a load balancer.
type Backend struct {
	Node    string          `json:"node,omitempty"`
	Droplet model.DropletID `json:"droplet,omitempty"`
	// Server is DigitalOcean's name for a backend that could not be matched to a Droplet.
	Server string `json:"server,omitempty"`
	Health Health `json:"health"`
}

// Name is that of the Node, if there is one.
func (b Backend) Name() string { return cmp.Or(b.Node, b.Server, fmt.Sprint("Droplet-", b.Droplet)) }

// Backends matches the samples to the load balancer's Droplets, and so drops those of backends that have left.
// It returns none if there are no samples.
func (f Facts) Backends() []Backend {
	if f.LB == nil || len(f.Samples) == 0 {
		return nil
	}
	nodeOf := map[model.DropletID]string{}
	for name, node := range f.Nodes {
		nodeOf[node.Droplet.ID] = name
	}
	var backends []Backend
	for _, id := range f.LB.Backends.Droplets {
		// The API does not document how it names a backend, so each likely form is tried.
		droplet := f.Nodes[nodeOf[id]].Droplet
		health := f.sampled(fmt.Sprint("node-", id), fmt.Sprint(id), droplet.Name, droplet.PrivateIPv4, droplet.PublicIPv4)
		backends = append(backends, Backend{Node: nodeOf[id], Droplet: id, Health: health})
	}
	noFormFits := len(backends) > 0 && countHealth(backends, Unsampled) == len(backends)
	if noFormFits {
		for _, server := range slices.Sorted(maps.Keys(f.Samples)) {
			backends = append(backends, Backend{Server: server, Health: f.sampled(server)})
		}
	}
	slices.SortFunc(backends, func(a, b Backend) int { return cmp.Compare(a.Name(), b.Name()) })
	return backends
}

// sampled goes by the first of the names that has a sample.
func (f Facts) sampled(names ...string) Health {
	for _, name := range names {
		passes, found := f.Samples[name]
		if passes {
			return Healthy
		}
		if found {
			return Unhealthy
		}
	}
	return Unsampled
}

func namesOf(backends []Backend, health Health) []string {
	var names []string
	for _, b := range backends {
		if b.Health == health {
			names = append(names, b.Name())
		}
	}
	return names
}

func countHealth(backends []Backend, health Health) int { return len(namesOf(backends, health)) }
