package inventory

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
)

// proofGap is the least time between the two 404s that prove absence.
const proofGap = 5 * time.Second

// maxMisses bounds the record, as users can type any number of IDs. The oldest goes, and is proved again if need be.
const maxMisses = 2000

// misses counts the 404s for each resource since it was last seen.
type misses[ID comparable] struct {
	mu   sync.Mutex
	byID map[ID]miss
}

type miss struct {
	token  doapi.Generation
	first  time.Time // when the first 404 arrived
	proved bool
}

func (m *misses[ID]) get(id ID, token doapi.Generation) miss {
	m.mu.Lock()
	defer m.mu.Unlock()
	found := m.byID[id]
	if found.token == token {
		return found
	}
	return miss{}
}

func (m *misses[ID]) all(token doapi.Generation) map[ID]miss {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := maps.Clone(m.byID)
	maps.DeleteFunc(all, func(_ ID, found miss) bool { return found.token != token })
	return all
}

func (m *misses[ID]) forget(id ID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.byID, id)
}

// add counts a 404 for a request sent at asked.
func (m *misses[ID]) add(id ID, token doapi.Generation, asked time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byID == nil {
		m.byID = map[ID]miss{}
	}
	found := m.byID[id]
	if found.token != token {
		found = miss{token: token, first: time.Now()}
	}
	found.proved = found.proved || asked.Sub(found.first) >= proofGap
	m.byID[id] = found
	if len(m.byID) > maxMisses {
		byAge := func(a, b ID) int { return m.byID[a].first.Compare(m.byID[b].first) }
		delete(m.byID, slices.MinFunc(slices.Collect(maps.Keys(m.byID)), byAge))
	}
}

// prove takes the next step that is due towards proving a resource absent. check vouches for the
// token. get must make a live request, and reports whether it found the resource.
func (m *misses[ID]) prove(
	api *doapi.Client,
	id ID,
	check func(doapi.Generation) error,
	get func() (bool, error),
) error {
	token := api.TokenGeneration()
	earlier := m.get(id, token)
	if earlier.proved || time.Since(earlier.first) < proofGap {
		return nil
	}
	if err := check(token); err != nil {
		return err
	}
	asked := time.Now()
	found, err := get()
	// If the token has changed meanwhile, it is unknown whose account gave the 404.
	if err == nil && !found && api.TokenGeneration() == token {
		m.add(id, token, asked)
	}
	return err
}
