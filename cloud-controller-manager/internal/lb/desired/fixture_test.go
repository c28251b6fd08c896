package desired

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// TestMain fixes the seed. Pass -rapid.seed=0 for a random one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const siteCert = "11111111-1111-4111-8111-111111111111"

func tcp(port int32) corev1.ServicePort {
	return corev1.ServicePort{Protocol: corev1.ProtocolTCP, Port: port, NodePort: 30000 + port%1000}
}

func udp(port int32) corev1.ServicePort {
	return corev1.ServicePort{Protocol: corev1.ProtocolUDP, Port: port, NodePort: 31000 + port%1000}
}

func ports(p ...corev1.ServicePort) []corev1.ServicePort { return p }

// service takes annotations as "key=value; key=value", with short or full keys.
// Its ports are 80 and 443 unless others are given.
func service(annotations string, servicePorts ...corev1.ServicePort) *corev1.Service {
	if len(servicePorts) == 0 {
		servicePorts = ports(tcp(80), tcp(443))
	}
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:   "shop",
			Name:        "web",
			UID:         "12345678-9abc-def0-1234-56789abcdef0",
			Annotations: map[string]string{},
		},
		Spec: corev1.ServiceSpec{Ports: servicePorts},
	}
	for pair := range strings.SplitSeq(annotations, "; ") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			if !strings.Contains(key, "/") {
				key = annotation.Prefix + key
			}
			svc.Annotations[key] = value
		}
	}
	return svc
}

func owner(svc *corev1.Service) *claim.Owner { return claim.Filter{}.Service(svc) }

func node(id model.DropletID, pool string) *Node {
	name := fmt.Sprint("node-", id)
	return &Node{
		Name:    name,
		Labels:  map[string]string{corev1.LabelHostname: name, "pool": pool},
		Droplet: model.Droplet{ID: id, Region: "fra1", VPC: "vpc", PrivateIPv4: "10.0.0.1", PublicIPv4: "192.0.2.1"},
	}
}

// input puts the Service in a cluster of two IPv4 Nodes, whose account has one certificate.
func input(svc *corev1.Service, defaults string) Input {
	d, err := annotation.ParseDefaults(defaults)
	if err != nil {
		panic(err)
	}
	in := Input{
		Owner:   claim.Filter{Defaults: d}.Service(svc),
		Cluster: Cluster{Region: "fra1", VPC: "vpc"},
		Nodes:   []*Node{node(2, "edge"), node(1, "web")},
	}
	id, name := in.Owner.Settings.Certificate()
	in.Certificate = certificate.Resolve(certificate.Input{
		ID: id, Name: name, Known: []model.Certificate{{ID: siteCert, Name: "site-cert"}},
	})
	return in
}

func stored(spec model.Spec) *model.LoadBalancer {
	spec.RequestedIP = ""
	return &model.LoadBalancer{Spec: spec, ID: "lb", Status: model.Active, IP: "203.0.113.1"}
}

// edited is the input after the annotations of a live Service were replaced.
func edited(before, after string) Input {
	in := input(service(after), "")
	was := Build(input(service(before), ""))
	in.Live, in.Lists = stored(was.Spec), Lists{}.Record(was.Spec.Firewall, was)
	return in
}

// wantProblems takes each problem as "severity key: part of its message", in order.
func wantProblems(t *testing.T, got annotation.Problems, want ...string) {
	t.Helper()
	ok := len(got) == len(want)
	for i := 0; ok && i < len(got); i++ {
		head, part, _ := strings.Cut(want[i], ": ")
		ok = head == got[i].Severity.String()+" "+got[i].Key.Short() && strings.Contains(got[i].String(), part)
	}
	if !ok {
		t.Errorf("problems:\n got %q\nwant %q", got, want)
	}
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(Joins{}, Join{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
