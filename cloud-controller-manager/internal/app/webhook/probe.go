package webhook

import (
	"reflect"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// request is what to send with validate_only: an update of live or, without that, a create.
type request struct {
	live *model.LoadBalancer
	spec model.Spec
}

// probe is a question for the API.
type probe struct {
	after request
	// before, if set, is the same question of the Service as it was. A refusal of both is not the edit's fault.
	before *request
	// mayDeny is unset if a refusal could have another cause than the edit.
	mayDeny bool
}

// probeOf returns nil if the edit changes nothing that the API could refuse.
func probeOf(before, after *engine.Facts, nameTaken, certain bool) *probe {
	sameLB := before != nil && isSettled(before) && before.Decision.ID == after.Decision.ID
	fields := slices.DeleteFunc(diff.Fields(), func(f diff.Field) bool {
		// The API refuses a resize that comes too soon after another, and the controller retries it.
		mayFailAnyway := f == diff.Backends || f == diff.Size || f == diff.Name && nameTaken
		isUnedited := sameLB && diff.Value(&before.Desired.Spec, f) == diff.Value(&after.Desired.Spec, f)
		return mayFailAnyway || isUnedited
	})
	p := &probe{after: requestOf(after, fields), mayDeny: certain}
	if before == nil {
		return p
	}
	old := requestOf(before, fields)
	switch {
	case reflect.DeepEqual(old, p.after):
		return nil
	case !isSettled(before) || before.Desired.Problems.Invalid():
		p.mayDeny = false // the edit may only have uncovered the fault
	case before.Live == nil || len(diff.Differing(old.spec, before.Live.Spec)) > 0:
		p.before = &old
	}
	return p
}

// requestOf leaves the backends as they are: a Droplet that has gone is no fault of a Service.
func requestOf(a *engine.Facts, fields []diff.Field) request {
	spec := a.Desired.Spec
	if a.Live == nil {
		spec.Backends = model.Backends{}
		return request{spec: spec}
	}
	return request{
		live: a.Live,
		spec: diff.Apply(a.Live.Spec, spec, append(fields, diff.Unknown(spec, a.Live.Spec)...)...),
	}
}

// ask puts the question through send, and adds the answer to a verdict.
func (p *probe) ask(v *verdict, send func(request) error) {
	err := send(p.after)
	if err == nil {
		return
	}
	if !apierr.Is(err, apierr.Invalid) {
		v.warn(cloudGap(err))
		return
	}
	deny := p.mayDeny && (p.before == nil || send(*p.before) == nil)
	reply := apierr.Of(err).Reply()
	v.find(deny, "DigitalOcean refuses the load balancer. Change the setting that its reply names. "+
		"DigitalOcean said: "+reply+".")
}
