package dosim_test

import (
	"fmt"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestTokensAndAccounts(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		as := func(token string) cloud { return cloud{c.Sim, t, c.Client(token)} }
		id := c.create("web").ID
		other := c.AddAccount("other")
		answered(t, as("other").tryGet(id), 404, "")
		as("other").create("web")
		equal(t, "the other account's calls", len(c.Log().Where(dosim.Match{Account: other.UUID()})), 2)

		c.AddToken("new", dosim.ScopesWithout("tag:create", "load_balancer:delete")...)
		c.RevokeToken(dosim.Token)
		answered(t, c.tryGet(id), 401, "")
		as("new").get(id)
		answered(t, as("new").remove(id), 403, dosim.MsgMissingScope)
		answered(t, as("new").tryCreate("b", func(r *lbRequest) { r.Tags = []string{"a"} }), 403, dosim.MsgMissingScope)
		as("new").create("b")
	})
}

func TestRateLimits(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		reset := time.Now().Add(time.Hour).Unix()
		call := func(api *godo.Client) []any {
			_, res, _ := api.Account.Get(t.Context())
			return []any{res.StatusCode, res.Limit, res.Remaining, res.Reset.Unix() - reset, res.Header.Get("Retry-After")}
		}
		c.SpendAllowance(dosim.Token, 249)
		time.Sleep(10 * time.Second)
		equal(t, "the minute's last", call(c.api), []any{200, 5000, 4750, int64(0), ""})
		equal(t, "one more", call(c.api), []any{429, 5000, 0, int64(0), "50"})
		c.AddToken("second")
		equal(t, "another token", call(c.Client("second"))[0], 200)

		time.Sleep(50 * time.Second)
		equal(t, "after the wait", call(c.api)[0], 200)
		c.SpendAllowance(dosim.Token, 4749)
		equal(t, "the hour spent", call(c.api), []any{429, 5000, 0, int64(0), ""})
		time.Sleep(59 * time.Minute)
		equal(t, "the window slid", call(c.api), []any{200, 5000, 248, int64(10), ""})
		equal(t, "throttled", len(c.Log().Throttled()), 2)

		c.Configure(func(cfg *dosim.Config) { cfg.RatePerMinute, cfg.RatePerHour = dosim.Unlimited, dosim.Unlimited })
		c.SpendAllowance(dosim.Token, 9000)
		equal(t, "unlimited", call(c.api)[0], 200)
	})
}

func TestPaging(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		for i := range 205 {
			_, err := c.CreateLB(lbRequest{Name: fmt.Sprint("lb-", i)})
			ok(t, err)
		}
		page := func(page, size int) []any {
			lbs, res, err := c.api.LoadBalancers.List(t.Context(), &godo.ListOptions{Page: page, PerPage: size})
			ok(t, err)
			current, err := res.Links.CurrentPage()
			ok(t, err)
			return []any{lbs[0].Name, len(lbs), current, res.Links.IsLastPage(), res.Meta.Total}
		}
		equal(t, "by default", page(0, 0), []any{"lb-0", 20, 1, false, 205})
		equal(t, "too many", page(1, 500), []any{"lb-0", 200, 1, false, 205})
		c.DeleteLB(c.LBs()[0].ID)
		equal(t, "a deletion hides lb-200", page(2, 200), []any{"lb-201", 4, 2, true, 204})

		c.Configure(func(cfg *dosim.Config) { cfg.MaxLBPage = 100 })
		_, _, err := c.api.LoadBalancers.List(t.Context(), &godo.ListOptions{PerPage: 101})
		answered(t, err, 500, "")
		equal(t, "a smaller page", page(2, 100), []any{"lb-101", 100, 2, false, 204})
	})
}

func BenchmarkListLargeAccount(b *testing.B) {
	sim := dosim.New(dosim.Config{RatePerMinute: dosim.Unlimited, RatePerHour: dosim.Unlimited})
	var ids []int
	for range 5000 {
		ids = append(ids, sim.AddDroplet(dosim.Droplet{}).ID)
	}
	for i := range 1000 {
		_, err := sim.CreateLB(lbRequest{Name: fmt.Sprint("lb-", i), DropletIDs: ids[:500]})
		ok(b, err)
	}
	for b.Loop() {
		for page := 1; page <= 5; page++ {
			req := httptest.NewRequestWithContext(
				b.Context(),
				"GET",
				fmt.Sprintf("%s?per_page=200&page=%d", dosim.PathLBs, page),
				nil,
			)
			req.Header.Set("Authorization", "Bearer "+dosim.Token)
			res := httptest.NewRecorder()
			if sim.ServeHTTP(res, req); res.Code != 200 {
				b.Fatal(res.Body)
			}
		}
	}
}

func TestLimitOnDropletsByID(t *testing.T) {
	simulate(t, dosim.Config{MaxLBDroplets: 1}, func(t *testing.T, c cloud) {
		ids := []int{c.AddDroplet(dosim.Droplet{}).ID, c.AddDroplet(dosim.Droplet{}).ID}
		answered(t, c.tryCreate("two", func(r *lbRequest) { r.DropletIDs = ids }), 422, "at most 1 droplets")
		_, err := c.api.LoadBalancers.AddDroplets(
			t.Context(),
			c.create("one", func(r *lbRequest) { r.DropletIDs = ids[:1] }).ID,
			ids[1],
		)
		answered(t, err, 422, "at most 1 droplets")
	})
}
