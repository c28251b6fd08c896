package traffic

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"strconv"

	"github.com/digitalocean/godo"
)

// dial opens a client's connection to the load balancer.
//
// A network load balancer changes nothing in a packet: it only chooses the
// Droplet. So the choice is made here, and the client's own packets go there.
func (lb *LB) dial(network string, port int) (net.Conn, error) {
	var via int
	if lb.passThrough {
		route, err := lb.pick(network, port)
		if err != nil {
			return nil, err
		}
		via, port = markOf(route.backend.droplet.ID, lb.internal), route.rule.TargetPort
	}
	return outside.dial(lb.rig.Context(), network, lb.ClientIP(), lb.address(port), via)
}

// ClientIP is the address that requests come from. For an internal load balancer it is in the VPC.
func (lb *LB) ClientIP() string {
	if lb.internal {
		return gatewayIP
	}
	return ClientIP
}

func (lb *LB) address(port int) string { return net.JoinHostPort(lb.IP, strconv.Itoa(port)) }

// listen starts a REGIONAL load balancer's proxy, on the ports that it was created with.
func (lb *LB) listen(rules []godo.ForwardingRule) error {
	if err := outside.ip("address add " + lb.IP + " dev lo"); err != nil {
		return err
	}
	for _, rule := range rules {
		port := rule.EntryPort
		if networkOf(rule) == "udp" {
			socket, err := net.ListenPacket("udp", lb.address(port))
			if err != nil {
				return err
			}
			go serveUDP(socket, func(_ net.Addr, request []byte) ([]byte, error) { return lb.proxyUDP(port, request) })
			continue
		}
		listener, err := net.Listen("tcp", lb.address(port))
		if err != nil {
			return err
		}
		go serve(listener, func(client net.Conn) { lb.proxyTCP(port, client) })
	}
	return nil
}

func (lb *LB) dialBackend(network string, port int) (net.Conn, route, error) {
	route, err := lb.pick(network, port)
	if err != nil {
		return nil, route, err
	}
	address := net.JoinHostPort(route.backend.droplet.PrivateIPv4, strconv.Itoa(route.rule.TargetPort))
	conn, err := outside.dial(lb.rig.Context(), network, "", address, 0)
	return conn, route, err
}

// proxyTCP hangs up on the client if no backend answers.
func (lb *LB) proxyTCP(port int, client net.Conn) {
	server, route, err := lb.dialBackend("tcp", port)
	if err != nil {
		return
	}
	if route.proxyProtocol {
		writeProxyHeader(server, client.RemoteAddr(), client.LocalAddr())
	}
	if config, ok := lb.rig.certificates.Load(route.rule.CertificateID); ok {
		client = tls.Server(client, config.(*tls.Config))
	}
	relay(client, server)
}

func (lb *LB) proxyUDP(port int, request []byte) ([]byte, error) {
	server, _, err := lb.dialBackend("udp", port)
	if err != nil {
		return nil, err
	}
	defer func() { _ = server.Close() }()
	return exchange(server, request)
}

// writeProxyHeader writes version 1 of the PROXY protocol's header.
func writeProxyHeader(w io.Writer, source, destination net.Addr) {
	from, to := source.(*net.TCPAddr), destination.(*net.TCPAddr)
	fmt.Fprintf(w, "PROXY TCP4 %s %s %d %d\r\n", from.IP, to.IP, from.Port, to.Port)
}
