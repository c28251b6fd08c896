package engine

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// After the API has rejected a create or an update, the cause may be something that changed under the request: a name
// that was taken, a certificate that was renewed, or a Droplet that was destroyed. Those are read again first. Only then
// does package update look for the part of the request that is at fault.

// investigateRejection reads what may have changed under a rejected request.
func investigateRejection(f *Facts) Result {
	suspects := f.Memory.lb.update.Suspects()
	if suspects == nil {
		return Result{}
	}
	var reads []Read
	holder, nameIsTaken := f.refusedName(suspects.Name)
	if suspects.Name != "" && holder == nil {
		reads = append(reads, Read{Source: NamedLBs, Name: suspects.Name, Since: suspects.At})
	}
	if suspects.Certificate {
		reads = append(reads, Read{Source: AllCertificates, Since: suspects.At})
	}
	if suspects.Certificate && f.Live != nil {
		reads = append(reads, Read{Source: OneLB, ID: f.Live.ID, Since: suspects.At})
	}
	if suspects.Droplets && !nameIsTaken {
		reads = append(reads, Read{Source: SomeDroplets, Droplets: f.Desired.Spec.Backends.Droplets, Since: f.Began})
	}
	return f.prefer(reads...)
}

// observeRejection has a rejection resolved once all that can be read about it has been.
func observeRejection(f *Facts) {
	memory := f.Memory.lb.update.InReconcile(f.Began)
	f.Memory.lb.update = memory
	suspects := memory.Suspects()
	if suspects == nil || investigateRejection(f).Step != nil {
		return
	}
	_, nameIsTaken := f.refusedName(suspects.Name)
	f.Memory.lb.update = memory.Resolve(update.Findings{
		NameIsTaken:  nameIsTaken,
		NodesChanged: f.Memory.lb.nodesGeneration != f.Nodes.Generation,
		RetryAfter:   f.Policy.ResyncPeriod,
	})
}
