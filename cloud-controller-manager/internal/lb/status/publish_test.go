package status_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
)

// publisher writes the status of Service web as the engine does.
type publisher struct {
	*lbtest.Cluster
	memory     status.Memory
	quietUntil time.Time
	// stores changes a status as the API server would.
	stores func(*corev1.ServiceStatus)
}

// publish returns the write that it has made, or nil.
func (p *publisher) publish() *status.Write {
	f := factsOf(p.Cluster, lbtest.Key("web"))
	r := status.Explain(f, nil).Report
	write, _ := status.Publication{Facts: f, Report: r, Memory: p.memory, QuietUntil: p.quietUntil}.Decide()
	if write == nil {
		return nil
	}
	stored := write.Status.DeepCopy()
	p.stores(stored)
	p.Edit("web", func(svc *corev1.Service) { svc.Status = *stored })
	p.memory = p.memory.After(*write, stored, p.Now)
	return write
}

func (p *publisher) overwrite() { p.Edit("web", lbtest.Showing("203.0.113.9")) }

func TestWhenTheStatusIsWrittenAgain(t *testing.T) {
	invalid := lbtest.Set("size-unit", "two")
	fight := func(p *publisher) {
		for range 2 {
			p.overwrite()
			p.publish()
		}
		p.overwrite()
	}
	for name, tc := range map[string]struct {
		given  func(*publisher)
		writes bool
		events reasons
	}{
		"not if nothing has changed": {given: func(*publisher) {}},
		"after an edit":              {given: func(p *publisher) { p.Edit("web", invalid) }, writes: true},
		"not for the conditions alone, while that is put off": {
			given: func(p *publisher) { p.Edit("web", invalid); p.quietUntil = p.Now.Add(time.Minute) },
		},
		"for a new address even then, and with an event": {
			given:  func(p *publisher) { p.LBs.Get("lb").IP, p.quietUntil = "192.0.2.7", p.Now.Add(time.Minute) },
			writes: true, events: reasons{report.AddressChanged},
		},
		"not for a field that the API server does not store": {
			given: func(p *publisher) {
				p.stores = func(s *corev1.ServiceStatus) { s.LoadBalancer.Ingress[0].IPMode = nil }
				p.Edit("web", invalid)
				p.publish()
			},
		},
		"after somebody else has overwritten it": {
			given: (*publisher).overwrite, writes: true, events: reasons{report.AddressChanged},
		},
		"not at once for the third time in a row": {given: fight},
		"but a little later": {
			given:  func(p *publisher) { fight(p); p.Now = p.Now.Add(5 * time.Second) },
			writes: true, events: reasons{report.AddressChanged},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := newCluster()
			p := &publisher{Cluster: c, stores: func(*corev1.ServiceStatus) {}}
			if p.publish() == nil {
				t.Fatal("the first report is not written")
			}
			tc.given(p)
			write := p.publish()
			lbtest.WantEqual(t, "writes", write != nil, tc.writes)
			if write != nil {
				lbtest.WantEqual(t, "events", lbtest.Reasons(write.Events), tc.events)
			}
		})
	}
}
