package dosim

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/digitalocean/godo"
)

// defaultTTL is the API's, in seconds.
const defaultTTL = 1800

// AddDomain adds a DNS zone without records. Mooring makes none, but Terraform does.
func (a *Account) AddDomain(name string) {
	a.sim.lock()
	defer a.sim.unlock()
	a.domains[name] = nil
}

// Records returns a domain's records, oldest first.
func (a *Account) Records(domain string) []godo.DomainRecord {
	a.sim.lock()
	defer a.sim.unlock()
	return slices.Clone(a.domains[domain])
}

func (c *call) createRecord() (reply, *apiError) {
	domain := c.req.ResourceID
	if err := c.require("domain:update"); err != nil {
		return reply{}, err
	}
	if _, exists := c.domains[domain]; !exists {
		return reply{}, notFound()
	}
	record, err := c.editRecord(godo.DomainRecord{})
	if err != nil {
		return reply{}, err
	}
	c.lastRecordID++
	record.ID = c.lastRecordID
	c.domains[domain] = append(c.domains[domain], record)
	return reply{http.StatusCreated, object{"domain_record": record}}, nil
}

// serveRecord reads, updates or deletes one record.
func (c *call) serveRecord() (reply, *apiError) {
	records := c.domains[c.req.ResourceID]
	i := slices.IndexFunc(records, func(r godo.DomainRecord) bool {
		return strings.HasSuffix(c.req.Path, "/"+strconv.Itoa(r.ID))
	})
	switch {
	case i < 0:
		return reply{}, notFound()
	case c.req.Method == http.MethodDelete:
		c.domains[c.req.ResourceID] = slices.Delete(records, i, i+1)
		return noContent()
	case c.req.Method == http.MethodPut:
		record, err := c.editRecord(records[i])
		if err != nil {
			return reply{}, err
		}
		records[i] = record
	}
	return reply{http.StatusOK, object{"domain_record": records[i]}}, nil
}

// editRecord returns the record with the fields that the request gives.
func (c *call) editRecord(record godo.DomainRecord) (godo.DomainRecord, *apiError) {
	id := record.ID
	if err := c.decode(&record); err != nil {
		return record, err
	}
	record.ID, record.TTL = id, cmp.Or(record.TTL, defaultTTL)
	addr, err := netip.ParseAddr(record.Data)
	switch {
	case record.Type == "" || record.Name == "" || record.Data == "":
		return record, invalid("a record needs a type, a name and data")
	case record.Type == "A" && (err != nil || !addr.Is4()):
		return record, invalid("the data of an A record must be an IPv4 address")
	}
	return record, nil
}
