package engine

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Topics returns the topics of the changes that could give a claim a step to take, sorted.
// It is for a decision to wait.
func (d Decision) Topics() []snapshot.Topic {
	f := d.Facts
	topics := f.Topics(f.Desired.Spec)
	if f.Owner != nil && f.namesCertificate() {
		topics = append(topics, snapshot.Certificates)
		// What is said of a missing certificate depends on how fresh the list is.
		if f.lacksCertificate() {
			topics = append(topics, snapshot.Reads)
		}
	}
	if f.BackendTags != nil {
		topics = append(topics, snapshot.TopicOfLabel(assess.DOKSNodeLabel))
	}
	if slices.ContainsFunc(d.blocked, isObstacle) {
		topics = append(topics, snapshot.Backoffs)
		// A claim that queues for the rate limit is woken when its turn comes.
		if !isRateLimited(d.blocked) {
			topics = append(topics, snapshot.Reads)
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// isObstacle is false for a blocker that only asks for another look at some time.
func isObstacle(blocker report.Blocker) bool {
	return blocker.Note.Reason != "" || blocker.Partial || blocker.Behind || blocker.RateLimited
}

// ChangedSince returns the topics of all that differs from earlier back-offs.
func (a AccountBackoff) ChangedSince(was AccountBackoff) []snapshot.Topic {
	var topics []snapshot.Topic
	isSame := func(x, y try) bool { return x.at.Equal(y.at) && x.until.Equal(y.until) }
	if !isSame(a.creates, was.creates) || !isSame(a.writes, was.writes) || !a.freedAt.Equal(was.freedAt) {
		topics = append(topics, snapshot.Backoffs)
	}
	for _, names := range []map[string]nameRefusal{was.names, a.names} {
		for name := range names {
			if a.names[name] != was.names[name] {
				topics = append(topics, snapshot.TopicsOfName(name)...)
			}
		}
	}
	return topics
}
