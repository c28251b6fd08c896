package traffic

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
)

// Request is one kind of request to a load balancer. Each is a new connection.
type Request struct {
	LB *LB
	// Network is "tcp" or "udp".
	Network string
	Port    int
	// TLS, if set, makes it HTTPS.
	TLS *tls.Config
	// From, if set, sends it from that Pod instead of from ClientIP.
	From *Pod
	// WantClient, if set, is the address that the server must see it come from.
	WantClient string

	// follower, if set, chooses the load balancer in the place of LB.
	follower *Follower
}

// HTTP is a plain request to port 80.
func (lb *LB) HTTP() Request { return Request{LB: lb, Network: "tcp", Port: 80} }

func (q Request) String() string {
	text := fmt.Sprintf("%s, %s port %d", q.LB.Service.Name, q.Network, q.Port)
	if q.From != nil {
		text += ", from a Pod"
	}
	if q.follower != nil {
		text += ", following the status"
	}
	return text
}

func (q Request) send() error {
	conn, err := q.dial()
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	var client []byte
	switch {
	case q.Network == "udp":
		client, err = exchange(conn, []byte("hello"))
	case q.TLS != nil:
		client, err = get(tls.Client(conn, q.TLS), "/")
	default:
		client, err = get(conn, "/")
	}
	if err == nil && q.WantClient != "" && string(client) != q.WantClient {
		return fmt.Errorf("the server saw the client %s, not %s", client, q.WantClient)
	}
	return err
}

func (q Request) dial() (net.Conn, error) {
	if q.follower != nil {
		current, err := q.follower.Current()
		if err != nil {
			return nil, err
		}
		q.LB = current
	}
	if q.From != nil {
		return q.From.ns.dial(q.LB.rig.Context(), q.Network, "", q.LB.address(q.Port), 0)
	}
	return q.LB.dial(q.Network, q.Port)
}

// get makes an HTTP request, and returns the body of a 200.
func get(conn net.Conn, path string) ([]byte, error) {
	if _, err := fmt.Fprintf(conn, "GET %s HTTP/1.0\r\n\r\n", path); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the reply is %s", response.Status)
	}
	return io.ReadAll(response.Body)
}
