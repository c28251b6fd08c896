package traffic

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

const (
	// gatewayIP is on the bridge, in the range of the simulator's private addresses.
	gatewayIP = "10.110.255.254"
	// publicGatewayIP is at the far end of each Node's public interface.
	publicGatewayIP = "192.0.2.254"
	podCIDR         = "10.244.0.0/16"
	// ClientIP is the address that requests come from.
	ClientIP = "192.0.2.1"

	// ackTimeout is how long a TCP packet may go unacknowledged. The kernel both
	// acknowledges and keeps this time, so a busy machine does not run it out.
	ackTimeout = 2 * time.Second
	// replyTimeout is how long a program may take to answer, so it is generous.
	replyTimeout = 30 * time.Second
)

// netns names a network namespace.
type netns string

// outside is the case's own namespace. It has the control plane, the load
// balancers, the client, and the bridge that joins the Nodes' private interfaces.
const outside netns = ""

func buildVPC() error {
	return errors.Join(outside.forward(), outside.ip(
		"link set lo up",
		"address add "+ClientIP+" dev lo",
		// Without a MAC address of its own, a bridge changes it as ports come and go.
		"link add vpc address 02:00:00:00:00:01 up type bridge",
		"address add "+gatewayIP+"/16 dev vpc",
	))
}

func (ns netns) path() string { return "/run/netns/" + string(ns) }

// ip runs commands of ip(8) in the namespace.
func (ns netns) ip(commands ...string) error {
	_, err := ns.ipOutput(commands...)
	return err
}

func (ns netns) ipOutput(commands ...string) (string, error) {
	cmd := exec.Command("ip", "-batch", "-")
	if ns != outside {
		cmd = exec.Command("ip", "-netns", string(ns), "-batch", "-")
	}
	cmd.Stdin = strings.NewReader(strings.Join(commands, "\n"))
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("ip %q in namespace %q: %w: %s", commands, ns, err, out)
	}
	return string(out), nil
}

// forward makes the namespace a router. Call it before adding links, which inherit the settings.
func (ns netns) forward() error {
	return ns.do(func() (err error) {
		for name, value := range map[string]string{
			"ip_forward":              "1",
			"conf/all/send_redirects": "0", "conf/default/send_redirects": "0",
			// Replies come from a network load balancer's IP, to which there is no plain route.
			"conf/all/rp_filter": "0", "conf/default/rp_filter": "0",
		} {
			err = errors.Join(err, os.WriteFile("/proc/sys/net/ipv4/"+name, []byte(value), 0))
		}
		return err
	})
}

// do runs f in the namespace. The sockets that f opens stay there.
func (ns netns) do(f func() error) error {
	if ns == outside {
		return f()
	}
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // Never unlocked, so that the thread ends with the goroutine.
		err := enter(ns.path())
		if err == nil {
			err = f()
		}
		done <- err
	}()
	return <-done
}

// markOf returns the mark that sends a packet to one of a Droplet's two interfaces, whatever
// address it is for. That is what a network load balancer does. It is also the number of a routing table.
func markOf(droplet int, private bool) int {
	if private {
		return 2*droplet + 1
	}
	return 2 * droplet
}

// dial connects from a namespace. The source IP may be empty, and via is 0 or a result of markOf.
func (ns netns) dial(ctx context.Context, network, source, address string, via int) (conn net.Conn, err error) {
	dialer := net.Dialer{Timeout: replyTimeout, LocalAddr: &net.TCPAddr{IP: net.ParseIP(source)}}
	if network == "udp" {
		dialer.LocalAddr = &net.UDPAddr{IP: net.ParseIP(source)}
	}
	dialer.Control = func(_, _ string, raw syscall.RawConn) (err error) {
		controlErr := raw.Control(func(fd uintptr) { err = setSocketOptions(int(fd), network == "tcp", via) })
		return errors.Join(controlErr, err)
	}
	if err := ns.do(func() (err error) {
		conn, err = dialer.DialContext(ctx, network, address)
		return err
	}); err != nil {
		return nil, err
	}
	return conn, conn.SetDeadline(time.Now().Add(replyTimeout))
}

// serve handles each connection, and then closes it, until the listener is closed.
func serve(listener net.Listener, handle func(net.Conn)) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer func() { _ = conn.Close() }()
			handle(conn)
		}()
	}
}

// serveUDP answers each datagram, unless the handler fails, until the socket is closed.
func serveUDP(socket net.PacketConn, handle func(from net.Addr, request []byte) ([]byte, error)) {
	for {
		buffer := make([]byte, 512)
		n, from, err := socket.ReadFrom(buffer)
		if err != nil {
			return
		}
		go func() {
			if reply, err := handle(from, buffer[:n]); err == nil {
				_, _ = socket.WriteTo(reply, from) // The client counts a lost reply.
			}
		}()
	}
}

// exchange sends one datagram, and returns the reply.
func exchange(conn net.Conn, request []byte) ([]byte, error) {
	if _, err := conn.Write(request); err != nil {
		return nil, err
	}
	reply := make([]byte, 512)
	n, err := conn.Read(reply)
	return reply[:n], err
}

// relay copies both ways until the server has finished, and closes its connection.
func relay(client, server net.Conn) {
	defer func() { _ = server.Close() }()
	go func() { _, _ = io.Copy(server, client) }()
	_, _ = io.Copy(client, server)
}

func hostOf(address net.Addr) string {
	host, _, _ := net.SplitHostPort(address.String()) // A socket's address always has a port.
	return host
}
