package dosim

import (
	"net/http"
	"slices"
	"time"

	"github.com/digitalocean/godo"
)

// Account is one customer's resources, and the console on them.
type Account struct {
	sim     *Sim
	uuid    string
	project string

	lbs        []*loadBalancer // oldest first
	lbByID     map[string]*loadBalancer
	lbLimit    int
	doomedLBs  int
	totals     Totals
	droplets   []*Droplet // oldest first
	dropletIDs map[int]*Droplet
	certs      []godo.Certificate
	oldCerts   map[string]godo.Certificate
	uploads    map[string]*upload
	tags       []string
	firewalls  []*godo.Firewall
	vpcs       []vpc
	domains    map[string][]godo.DomainRecord

	lastRecordID  int
	failFirewalls bool
}

// token is a key to an account, with an allowance of its own.
type token struct {
	account *Account
	scopes  []string
	calls   []time.Time // of the last hour, oldest first
}

// AddAccount opens another account, which sees nothing of the others.
func (s *Sim) AddAccount(secret string) *Account {
	s.lock()
	defer s.unlock()
	a := &Account{
		sim:        s,
		uuid:       s.newUUID(),
		project:    s.newUUID(),
		lbByID:     map[string]*loadBalancer{},
		lbLimit:    Unlimited,
		dropletIDs: map[int]*Droplet{},
		uploads:    map[string]*upload{},
		domains:    map[string][]godo.DomainRecord{},
		oldCerts:   map[string]godo.Certificate{},
	}
	s.tokens[secret] = &token{account: a, scopes: ScopesWithout()}
	return a
}

// UUID identifies the account, in the API and in the request log.
func (a *Account) UUID() string { return a.uuid }

// DefaultProject is the project of LBs that name none.
func (a *Account) DefaultProject() string { return a.project }

// AddToken gives the account a token with these scopes, or with all if none is
// named. Adding a token again changes its scopes and keeps its allowance.
func (a *Account) AddToken(secret string, scopes ...string) {
	a.sim.lock()
	defer a.sim.unlock()
	t := a.sim.tokens[secret]
	if t == nil {
		t = &token{}
		a.sim.tokens[secret] = t
	}
	t.account, t.scopes = a, slices.Clone(scopes)
	if len(scopes) == 0 {
		t.scopes = ScopesWithout()
	}
}

// RevokeToken makes a token get 401. To rotate, add the new one and revoke the old.
func (s *Sim) RevokeToken(secret string) {
	s.lock()
	defer s.unlock()
	delete(s.tokens, secret)
}

// ScopesWithout returns every scope that the simulator checks, less those given.
func ScopesWithout(denied ...string) []string {
	return slices.DeleteFunc([]string{
		"account:read",
		"monitoring:read",
		"regions:read",
		"vpc:read",
		"certificate:read",
		"certificate:create",
		"certificate:delete",
		"droplet:read",
		"droplet:update",
		"tag:create",
		"tag:read",
		"tag:delete",
		"load_balancer:create",
		"load_balancer:read",
		"load_balancer:update",
		"load_balancer:delete",
		"domain:create",
		"domain:read",
		"domain:update",
		"domain:delete",
		"firewall:create",
		"firewall:read",
		"firewall:update",
		"firewall:delete",
	}, func(scope string) bool { return slices.Contains(denied, scope) })
}

func (c *call) getAccount() (reply, *apiError) {
	return reply{http.StatusOK, object{"account": object{
		"uuid": c.uuid, "name": "Simulated", "email": "owner@example.com", "email_verified": true,
		"status": "active", "status_message": "", "droplet_limit": 10000, "floating_ip_limit": 3,
	}}}, nil
}
