// Package certificate decides which certificate a Service's load balancer should
// serve: one of the account's, through Let's Encrypt renewals, or the upload of a Secret.
package certificate

import (
	"cmp"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Input is what the Service asks for and what is known about it.
type Input struct {
	ID   model.CertificateID // wins over Name
	Name string
	// RememberedName is the name that ID had when it was last seen.
	RememberedName string
	// Known lists the account's certificates.
	Known []model.Certificate
	// Live holds the load balancer's rules, if it exists.
	Live []model.Rule
	// KnownIsNewer says that Known was listed after Live was read, so a live
	// certificate that it lacks is gone rather than just issued.
	KnownIsNewer bool
}

// Result is the certificate to serve.
type Result struct {
	ID model.CertificateID // "" if unknown
	// LetsEncryptName is to be passed back as RememberedName for the same Input.ID.
	LetsEncryptName string
	// Renewed is set if the Service names a certificate by its ID, and this one is its renewal.
	Renewed bool
	// Unlisted is set when ID is the live certificate only because Known lacks
	// it. A newer list will tell whether it is a renewal.
	Unlisted bool
	// Unissued is the state of the certificate that is asked for, if that is why ID is empty.
	Unissued model.CertificateState
	// Foreign is set if ID is empty because the certificate is another namespace's upload.
	Foreign bool
	// Pending is set while a Secret is being read or uploaded, with no outcome yet.
	Pending bool
}

// Resolve finds the current form of the certificate that is asked for. One that
// has not been issued replaces nothing, but is not taken off a load balancer either.
func Resolve(in Input) Result {
	all := in.Known
	withheld := func(c model.Certificate) bool { return c.State.Unissued() && !in.serves(c.ID) }
	if !slices.ContainsFunc(all, withheld) {
		return in.resolve()
	}
	wanted, _ := in.find(in.resolve().ID)
	in.Known = slices.DeleteFunc(slices.Clone(all), withheld)
	result := in.resolve()
	if result.ID == "" {
		result.Unissued = wanted.State
	}
	return result
}

func (in Input) resolve() Result {
	if in.ID != "" {
		return in.byID()
	}
	if in.Name == "" {
		return Result{}
	}
	cert, ok := in.newest(func(c model.Certificate) bool { return c.Name == in.Name })
	if !ok || !cert.LetsEncrypt {
		return Result{ID: cert.ID}
	}
	return in.unlessSuperseded(cert)
}

func (in Input) byID() Result {
	asked, isListed := in.find(in.ID)
	if isListed && !asked.LetsEncrypt {
		return Result{ID: in.ID}
	}
	name := cmp.Or(asked.Name, in.RememberedName)
	if isListed && asked.Name == "" {
		// The list shows no names, so only the load balancer can tell of a renewal.
		asked.Name = name
		return in.unlessSuperseded(asked)
	}

	// A renewal has a new ID, and keeps the name.
	latest, exists := in.newest(func(c model.Certificate) bool { return name != "" && c.LetsEncrypt && c.Name == name })
	if exists {
		result := in.unlessSuperseded(latest)
		result.Renewed = result.ID != in.ID
		return result
	}
	if in.serves(in.ID) {
		return Result{ID: in.ID, LetsEncryptName: name}
	}
	return Result{LetsEncryptName: name}
}

// newest picks the latest match. In a tie the one being served stays.
func (in Input) newest(match func(model.Certificate) bool) (best model.Certificate, found bool) {
	for _, c := range in.Known {
		if !match(c) {
			continue
		}
		winsTie := c.Created.Equal(best.Created) && !in.serves(best.ID)
		if !found || c.Created.After(best.Created) || winsTie {
			best, found = c, true
		}
	}
	return best, found
}

// unlessSuperseded guards against a list that predates a renewal. DigitalOcean
// repoints the load balancer itself, so a live certificate that the list lacks
// may be cert's successor, and stays until a newer list says otherwise.
func (in Input) unlessSuperseded(cert model.Certificate) Result {
	live := Served(in.Live)
	_, isListed := in.find(live)
	isUnknown := live != "" && !isListed && live != in.ID
	if !isUnknown || in.KnownIsNewer {
		return Result{ID: cert.ID, LetsEncryptName: cert.Name}
	}
	return Result{ID: live, LetsEncryptName: cert.Name, Unlisted: true}
}

func (in Input) find(id model.CertificateID) (model.Certificate, bool) {
	i := slices.IndexFunc(in.Known, func(c model.Certificate) bool { return c.ID == id })
	if i < 0 {
		return model.Certificate{}, false
	}
	return in.Known[i], true
}

func (in Input) serves(id model.CertificateID) bool {
	return slices.ContainsFunc(in.Live, func(r model.Rule) bool { return r.Certificate == id })
}

// Served returns the certificate that the rules serve, or "". If they serve
// several, it is that of the lowest port, whatever order the API lists them in.
func Served(rules []model.Rule) model.CertificateID {
	var lowest model.Rule
	for _, r := range rules {
		if r.Certificate != "" && (lowest.Certificate == "" || r.EntryPort < lowest.EntryPort) {
			lowest = r
		}
	}
	return lowest.Certificate
}
