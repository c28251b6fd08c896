package traffic

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"k8s.io/client-go/util/cert"
)

const podPort = 80

// Server says how an App's Pods listen. They answer HTTP and UDP with the
// client's address, as they see it.
type Server struct {
	// ProxyProtocol makes them demand a PROXY protocol header.
	ProxyProtocol bool
	// TLS, if set, makes them end TLS themselves.
	TLS *tls.Config
	// HostNetwork puts them in their Node's namespace, like many ingress controllers.
	HostNetwork bool
}

func (s Server) listen(podIP string) ([]io.Closer, error) {
	address := fmt.Sprint(":", podPort)
	listener, err := net.Listen("tcp4", address)
	if err != nil {
		return nil, err
	}
	// On the host network, an unbound socket would reply from the public address, which is not the one that was asked.
	socket, err := net.ListenPacket("udp4", podIP+address)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	if s.TLS != nil {
		listener = tls.NewListener(listener, s.TLS)
	}
	go serve(listener, s.answer)
	go serveUDP(socket, func(from net.Addr, _ []byte) ([]byte, error) { return []byte(hostOf(from)), nil })
	return []io.Closer{listener, socket}, nil
}

// answer hangs up on whatever it does not expect, which the client counts as a failure.
func (s Server) answer(conn net.Conn) {
	reader, client := bufio.NewReader(conn), hostOf(conn.RemoteAddr())
	if s.ProxyProtocol {
		line, err := reader.ReadString('\n')
		fields := strings.Fields(line)
		if err != nil || len(fields) != 6 || fields[0] != "PROXY" {
			return
		}
		client = fields[2]
	}
	if _, err := http.ReadRequest(reader); err == nil {
		fmt.Fprintf(conn, "HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n%s", len(client), client)
	}
}

// NewTLS returns a configuration for both ends of a connection: it has a new
// certificate, and trusts only that.
func (r *Rig) NewTLS() *tls.Config {
	r.t.Helper()
	const name = "app.test"
	chain, key, err := cert.GenerateSelfSignedCertKey(name, nil, nil)
	r.Must(err)
	pair, err := tls.X509KeyPair(chain, key)
	r.Must(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(chain)
	return &tls.Config{Certificates: []tls.Certificate{pair}, RootCAs: roots, ServerName: name}
}
