package traffic

import (
	"cmp"
	"fmt"
	"sync"
	"time"
)

const (
	// Rate is how many requests of each kind a Meter sends in a second.
	Rate = 100
	// patience is how many requests Expect waits for. Only a failing case uses it up.
	patience = 120 * Rate
	// figureMark starts the lines that a case prints even if it passes.
	figureMark = "figure: "
)

// Meter sends requests on a timer, without waiting for earlier ones, and counts those that fail.
type Meter struct {
	rig *Rig

	mu      sync.Mutex
	counts  []Count
	sent    int
	pending map[int]int // unfinished requests, by the value of sent that they began at
	stopped bool
}

// Count is the outcome of one kind of request.
type Count struct {
	Request      Request
	Failed, Sent int
	firstError   error
}

func (c Count) String() string {
	text := fmt.Sprintf("%s: %d of %d failed", c.Request, c.Failed, c.Sent)
	if c.firstError != nil {
		text += fmt.Sprintf(" (the first: %v)", c.firstError)
	}
	return text
}

// StartMeter waits until the requests work by way of every healthy backend, and then starts counting.
func (r *Rig) StartMeter(requests ...Request) *Meter {
	r.t.Helper()
	for _, q := range requests {
		r.Eventually(q.String()+" to work", func() (err error) {
			for i := 0; i < len(r.nodes) && err == nil; i++ { // The backends take turns.
				err = q.send()
			}
			return err
		})
	}
	return r.StartColdMeter(requests...)
}

// StartColdMeter starts counting at once, for requests that are not expected to work.
func (r *Rig) StartColdMeter(requests ...Request) *Meter {
	m := &Meter{rig: r, pending: map[int]int{}}
	for _, q := range requests {
		m.counts = append(m.counts, Count{Request: q})
	}
	go func() {
		for range time.Tick(time.Second / Rate) {
			if !m.sendEach() {
				return
			}
		}
	}()
	return m
}

// sendEach starts one request of each kind, unless the Meter has stopped.
func (m *Meter) sendEach() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stopped || m.rig.Context().Err() != nil {
		return false
	}
	m.sent++
	turn := m.sent
	m.pending[turn] = len(m.counts)
	for i := range m.counts {
		count := &m.counts[i]
		count.Sent++
		go func() {
			err := count.Request.send()
			m.mu.Lock()
			defer m.mu.Unlock()
			if err != nil {
				count.Failed++
				count.firstError = cmp.Or(count.firstError, err)
			}
			if m.pending[turn]--; m.pending[turn] == 0 {
				delete(m.pending, turn)
			}
		}()
	}
	return true
}

func (m *Meter) sentSoFar() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.sent
}

// Send waits until so many more requests of each kind have been sent.
func (m *Meter) Send(count int) {
	m.rig.t.Helper()
	end := m.sentSoFar() + count
	m.rig.Wait("requests to be sent", func() bool { return m.sentSoFar() >= end })
}

// Flush waits for the requests that are under way, as a grace period would.
func (m *Meter) Flush() {
	m.rig.t.Helper()
	end := m.sentSoFar()
	m.rig.Wait("requests to finish", func() bool {
		m.mu.Lock()
		defer m.mu.Unlock()
		for turn := range m.pending {
			if turn <= end {
				return false
			}
		}
		return true
	})
}

// Expect waits until done is true of every load balancer. If that does not
// happen the case fails but goes on, so that its figure shows the cost.
func (m *Meter) Expect(what string, done func(*LB) bool) {
	m.rig.t.Helper()
	end := m.sentSoFar() + patience
	for i := range m.counts {
		lb := m.counts[i].Request.LB
		var happened bool
		m.rig.Wait(what, func() bool {
			happened = done(lb)
			return happened || m.sentSoFar() >= end
		})
		if !happened {
			m.rig.t.Errorf("%s: gave up waiting for %s", lb.Service.Name, what)
		}
	}
}

// Stop sends a last second's worth of requests, and logs and returns the counts.
func (m *Meter) Stop() []Count {
	m.rig.t.Helper()
	m.Send(Rate)
	m.mu.Lock()
	m.stopped = true
	m.mu.Unlock()
	m.Flush()
	for _, count := range m.counts {
		m.rig.t.Log(figureMark + count.String())
	}
	return m.counts
}

// WantNoFailures stops the Meter, and fails the case if any request failed.
func (m *Meter) WantNoFailures() {
	m.rig.t.Helper()
	for _, count := range m.Stop() {
		if count.Failed > 0 {
			m.rig.t.Errorf("%s: no request should fail, and %d did", count.Request, count.Failed)
		}
	}
}
