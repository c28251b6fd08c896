package plugin

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
)

// maxIdle is how many idle load balancers are listed, unless the format is wide.
const maxIdle = 20

func (s *session) writeOverview(w io.Writer, o *overview, output format) {
	output.section(w, []string{"MODE", "VERSION", "STATE", "LEADER", "TOKEN", "FOR", "ALLOWANCE", "LEASE"}, 7,
		s.controllerRows(o.Controllers))

	var services [][]string
	for _, health := range slices.Sorted(maps.Keys(o.Services)) {
		services = append(services, []string{health, strconv.Itoa(o.Services[health])})
	}
	output.section(w, []string{"HEALTH", "SERVICES"}, 2, services)
	o.write(w, output)

	width := screenOf(s.Out)
	for _, c := range o.Controllers {
		for _, doubt := range c.Doubts {
			fmt.Fprintln(w, width.message(ofClass(c, doubt), ""))
		}
	}
	if len(o.Problems) == 0 {
		fmt.Fprintln(w, "Found nothing that needs a person.")
	}
	width.list(w, "Needs a person:", o.Problems)
}

func (s *session) controllerRows(controllers []*status.Controller) [][]string {
	var rows [][]string
	for _, c := range controllers {
		mode, since := "default", ""
		if c.Class != "" {
			mode = "class=" + c.Class
		}
		if !c.TokenSince.IsZero() {
			since = s.age(c.TokenSince.Time)
		}
		version := cmp.Or(c.Version, unknown)
		token, allowance := cmp.Or(string(c.Token), unknown), cmp.Or(string(c.Allowance), unknown)
		rows = append(rows, []string{mode, version, string(c.State), c.Leader, token, since, allowance, c.Lease})
	}
	return rows
}

func (st *statement) write(w io.Writer, output format) {
	if st.Total.LoadBalancers == 0 {
		return
	}
	// The first column says what kind of load balancer a row has. Only the wide format has the last, the ID.
	listing := func(kind string, rows [][]string) {
		header := slices.Concat([]string{kind, "BINDING", "LB NAME", "IP"}, bill.Headers(), []string{"ID"})
		output.section(w, header, len(header)-1, rows)
	}
	if output == formatWide {
		var all [][]string
		for _, e := range st.LoadBalancers {
			all = append(all, e.billRow(string(e.Phase)))
		}
		listing("PHASE", all)
	}
	output.section(w, []string{"NAMESPACE", "LOAD BALANCERS", "SIZE UNITS", "LIST PRICE"}, 4, st.totalRows())

	idle := st.Idle
	if output != formatWide {
		idle = idle[:min(len(idle), maxIdle)]
	}
	listing("MAY BE WASTE", st.wasteRows(idle))
	more := len(st.Idle) - len(idle)
	if more > 0 {
		fmt.Fprintf(w, "%d more are idle; -o wide lists them all.\n", more)
	}
	fmt.Fprintln(w, bill.Footnote)
}

func (st *statement) totalRows() [][]string {
	var rows [][]string
	add := func(label string, t bill.Total) {
		if t.LoadBalancers > 0 {
			price := bill.Dollars(t.MonthlyListPrice)
			rows = append(rows, []string{label, strconv.Itoa(t.LoadBalancers), strconv.Itoa(t.SizeUnits), price})
		}
	}
	for _, u := range st.Namespaces {
		add(u.Namespace, u.Total)
	}
	var suspects bill.Total
	for _, o := range st.Suspects {
		suspects = suspects.Plus(o.Item)
	}
	add("<shared>", st.Shared)
	add("<suspect>", suspects)
	add("<total>", st.Total)
	return rows
}

func (st *statement) wasteRows(idle []entry) [][]string {
	var rows [][]string
	for _, e := range slices.Concat(st.Retained, st.Orphaned) {
		rows = append(rows, e.billRow(string(e.Phase)))
	}
	for _, o := range st.Suspects {
		rows = append(rows, entry{Name: o.Name, IP: o.IP, ID: o.ID, Item: o.Item}.billRow(suspect))
	}
	for _, e := range idle {
		rows = append(rows, e.billRow("Idle"))
	}
	return rows
}

func (e entry) billRow(kind string) []string {
	return slices.Concat([]string{kind, e.Binding, e.Name, e.IP}, e.Cells(), []string{e.ID})
}
