package agent

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/vishvananda/netlink"
	"github.com/vishvananda/netlink/nl"
	"go4.org/netipx"
	"golang.org/x/sys/unix"
	"k8s.io/klog/v2"
)

const (
	// routeProtocol marks the agent's routes, so that it knows them after a restart. It must never change.
	// The kernel's list of protocols does not assign this number.
	routeProtocol = 77
	// arpAnnounce is IPV4_DEVCONF_ARP_ANNOUNCE, of linux/ip.h.
	arpAnnounce = 18
)

// linux is the network namespace that the process runs in.
type linux struct{}

func newKernel() (kernel, error) { return linux{}, nil }

func (linux) tables() (tables, error) {
	var t tables
	everyTable := &netlink.Route{Table: unix.RT_TABLE_UNSPEC}
	collect := func(route netlink.Route) bool {
		t.take(route)
		return true
	}
	err := netlink.RouteListFilteredIter(netlink.FAMILY_ALL, everyTable, netlink.RT_FILTER_TABLE, collect)
	return t, err
}

// take adds a route if it is of a kind that matters to the agent.
func (t *tables) take(route netlink.Route) {
	if route.Dst == nil {
		return
	}
	to, ok := netipx.FromStdIPNet(route.Dst)
	if !ok {
		return
	}
	link := route.LinkIndex
	if len(route.MultiPath) > 0 {
		link = route.MultiPath[0].LinkIndex
	}
	isLocal := route.Table == unix.RT_TABLE_LOCAL && route.Type == unix.RTN_LOCAL && to.IsSingleIP()
	switch {
	case isLocal && route.Protocol == routeProtocol:
		t.ours = append(t.ours, localRoute{address: to.Addr(), link: link})
	case isLocal:
		t.foreign = append(t.foreign, localRoute{address: to.Addr(), link: link})
	case route.Table == unix.RT_TABLE_MAIN && route.Type == unix.RTN_UNICAST && link != 0:
		t.unicast = append(t.unicast, unicastRoute{to: to, link: link, metric: route.Priority})
	}
}

func (linux) add(route localRoute) error { return netlink.RouteAdd(toNetlink(route)) }

// The request has the protocol, so the kernel cannot remove another program's route for the same address.
func (linux) remove(route localRoute) error { return netlink.RouteDel(toNetlink(route)) }

func toNetlink(route localRoute) *netlink.Route {
	return &netlink.Route{
		Dst:       netipx.AddrIPNet(route.address),
		LinkIndex: route.link,
		Table:     unix.RT_TABLE_LOCAL,
		Type:      unix.RTN_LOCAL,
		Scope:     netlink.SCOPE_HOST,
		Protocol:  routeProtocol,
	}
}

// restrictARP writes through netlink, because /proc/sys is read-only in a container.
func (linux) restrictARP(link int) error {
	device, err := net.InterfaceByIndex(link)
	if err != nil {
		return err
	}
	// Every write is announced to all programs that watch the interfaces, so one that changes nothing is left out.
	value, err := os.ReadFile(filepath.Join("/proc/sys/net/ipv4/conf", device.Name, "arp_announce"))
	if err == nil && strings.TrimSpace(string(value)) == "2" {
		return nil
	}

	message := nl.NewIfInfomsg(unix.AF_UNSPEC)
	message.Index = int32(link)
	settings := nl.NewRtAttr(unix.IFLA_AF_SPEC, nil)
	settings.AddRtAttr(unix.AF_INET, nil).AddRtAttr(unix.IFLA_INET_CONF, nil).AddRtAttr(arpAnnounce, nl.Uint32Attr(2))
	request := nl.NewNetlinkRequest(unix.RTM_SETLINK, unix.NLM_F_ACK)
	request.AddData(message)
	request.AddData(settings)
	if _, err := request.Execute(unix.NETLINK_ROUTE, 0); err != nil {
		return err
	}
	klog.InfoS("Set arp_announce to 2", "interface", device.Name)
	return nil
}

func (linux) watch(ctx context.Context, changed func()) error {
	ctx, unsubscribe := context.WithCancel(ctx)
	defer unsubscribe()
	var failure error
	options := netlink.RouteSubscribeOptions{ErrorCallback: func(err error) { failure = err }}
	updates := make(chan netlink.RouteUpdate, 64)
	if err := netlink.RouteSubscribeWithOptions(updates, ctx.Done(), options); err != nil {
		return err
	}
	changed() // Something may have happened before the subscription.
	for update := range updates {
		if update.Table == unix.RT_TABLE_LOCAL {
			changed()
		}
	}
	changed() // The last updates may have been lost.
	return failure
}
