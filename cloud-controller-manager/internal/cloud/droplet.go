package cloud

import (
	"fmt"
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
}

// HasAddress reports whether ip is one of the Droplet's addresses.
func (d Droplet) HasAddress(ip string) bool {
	return ip != "" && (ip == d.PrivateIPv4 || ip == d.PublicIPv4 || ip == d.PublicIPv6)
}
