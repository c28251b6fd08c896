package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ProviderName is the scheme of a Node's providerID.
const ProviderName = "digitalocean"

// DropletID identifies a Droplet.
type DropletID int

// ProviderID is how a Node refers to the Droplet.
func (id DropletID) ProviderID() string { return ProviderName + "://" + strconv.Itoa(int(id)) }

// ParseProviderID reads a Node's providerID.
func ParseProviderID(providerID string) (DropletID, error) {
	digits, ok := strings.CutPrefix(providerID, ProviderName+"://")
	id, err := strconv.Atoi(digits)
	if !ok || err != nil || id <= 0 {
		return 0, fmt.Errorf("providerID %q is not %s://<Droplet ID>", providerID, ProviderName)
	}
	return DropletID(id), nil
}

// Droplet is a virtual machine. Any of its addresses may be empty.
// Any other field that no reply has shown yet is empty or nil.
type Droplet struct {
	ID          DropletID
	Name        string
	Off         bool
	Archived    bool // on its way to being destroyed
	Size        string
	Region      string
	VPC         string
	PrivateIPv4 string
	PublicIPv4  string
	PublicIPv6  string
	Tags        []string
	// UnknownIPv4 and UnknownIPv6 are set if no reply has had all the addresses of that family.
	UnknownIPv4, UnknownIPv6 bool
}

// Completed returns the Droplet with what its reply left out taken from an earlier one.
func (d Droplet) Completed(earlier Droplet) Droplet {
	d.Name, d.Size = cmp.Or(d.Name, earlier.Name), cmp.Or(d.Size, earlier.Size)
	d.Region, d.VPC = cmp.Or(d.Region, earlier.Region), cmp.Or(d.VPC, earlier.VPC)
	if d.Tags == nil {
		d.Tags = earlier.Tags
	}
	// A Droplet that had no IPv4 address was still new, so that says nothing of it now.
	if d.UnknownIPv4 && earlier.HasIPv4() {
		d.PrivateIPv4, d.PublicIPv4, d.UnknownIPv4 = earlier.PrivateIPv4, earlier.PublicIPv4, earlier.UnknownIPv4
	}
	if d.UnknownIPv6 && earlier.PublicIPv6 != "" {
		d.PublicIPv6, d.UnknownIPv6 = earlier.PublicIPv6, earlier.UnknownIPv6
	}
	return d
}

// HasIPv4 reports whether the Droplet has a private or a public IPv4 address.
func (d Droplet) HasIPv4() bool { return d.PrivateIPv4 != "" || d.PublicIPv4 != "" }

// HasAddress reports whether ip is one of the Droplet's addresses.
func (d Droplet) HasAddress(ip string) bool {
	return ip != "" && (ip == d.PrivateIPv4 || ip == d.PublicIPv4 || ip == d.PublicIPv6)
}

// AnswersTo reports whether a Node's name is the Droplet's name in any letter case, or one of its addresses.
func (d Droplet) AnswersTo(name string) bool {
	return strings.EqualFold(d.Name, name) || d.HasAddress(name)
}

// Outside reports whether the Droplet is known not to be in a region and VPC, either of which may be unknown.
func (d Droplet) Outside(region, vpc string) bool {
	inOtherRegion := region != "" && d.Region != "" && d.Region != region
	inOtherVPC := vpc != "" && d.VPC != "" && d.VPC != vpc
	return inOtherRegion || inOtherVPC
}

// Without returns those of some IDs that are not among some sorted others.
func Without(ids, sorted []DropletID) []DropletID {
	var rest []DropletID
	next := 0
	for _, id := range ids {
		// The two lists are usually almost the same, and then the next one is the match.
		found := next < len(sorted) && sorted[next] == id
		if !found {
			next, found = slices.BinarySearch(sorted, id)
		}
		if found {
			next++
		} else {
			rest = append(rest, id)
		}
	}
	return rest
}

// Sorted returns some IDs in order, without repeats. If they are like that already, it makes no copy.
func Sorted(ids []DropletID) []DropletID {
	for i := 1; i < len(ids); i++ {
		if ids[i] <= ids[i-1] {
			ids = slices.Clone(ids)
			slices.Sort(ids)
			return slices.Compact(ids)
		}
	}
	return ids
}
