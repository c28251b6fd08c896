package cluster

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func node(label, region, vpc string) *desired.Node {
	return &desired.Node{
		Labels:  map[string]string{corev1.LabelTopologyRegion: label, corev1.LabelTopologyZone: "a-zone"},
		Droplet: model.Droplet{Region: region, VPC: vpc},
	}
}

func TestPlace(t *testing.T) {
	type list = []*desired.Node
	nyc, ams := node("", "nyc3", "n"), node("", "ams3", "a")
	for name, test := range map[string]struct {
		set, recorded   Place
		nodes, excluded list
		hostRegion      string
		want            Place
		fix             string
	}{
		"settings need no Node":       {set: Place{"sfo3", "v"}, want: Place{"sfo3", "v"}},
		"REGION before the label":     {set: Place{Region: "ams3"}, nodes: list{node("nyc3", "nyc3", "n"), ams}, want: Place{"ams3", "a"}},
		"the label before Droplets":   {nodes: list{node("nyc3", "nyc3", "n"), ams}, want: Place{"nyc3", "n"}},
		"Droplets before metadata":    {nodes: list{nyc}, hostRegion: "sfo3", want: Place{"nyc3", "n"}},
		"metadata last":               {set: Place{VPC: "v"}, hostRegion: "sfo3", want: Place{"sfo3", "v"}},
		"the set VPC before Droplets": {set: Place{VPC: "v"}, nodes: list{nyc}, want: Place{"nyc3", "v"}},
		"only excluded Nodes":         {excluded: list{nyc}, want: Place{"nyc3", "n"}},
		"Droplets without a VPC":      {nodes: list{node("", "nyc3", "")}, want: Place{Region: "nyc3"}},
		"the record breaks a tie":     {recorded: Place{"nyc3", "m"}, nodes: list{nyc, ams, node("", "nyc3", "m")}, want: Place{"nyc3", "m"}},
		"a record of elsewhere":       {recorded: Place{"sfo3", "s"}, nodes: list{nyc}, want: Place{"nyc3", "n"}},

		"no answer":             {fix: "set REGION"},
		"unread Droplets":       {set: Place{VPC: "v"}, nodes: list{{Doubtful: true}}, hostRegion: "sfo3", want: Place{VPC: "v"}, fix: "cannot be read"},
		"labels disagree":       {nodes: list{node("nyc3", "nyc3", "n"), node("ams3", "nyc3", "n")}, hostRegion: "nyc3", fix: "set REGION"},
		"Droplets disagree":     {recorded: Place{Region: "sfo3"}, nodes: list{nyc, ams}, fix: "set REGION"},
		"VPCs disagree":         {nodes: list{nyc, node("", "nyc3", "m")}, want: Place{Region: "nyc3"}, fix: "set DO_CLUSTER_VPC_ID"},
		"no Node in the region": {set: Place{Region: "sfo3"}, nodes: list{nyc}, want: Place{Region: "sfo3"}, fix: "correct REGION"},
	} {
		l := Locator{
			Identity: Identity{Info: Info{Place: test.set}, recorded: test.recorded}, hostRegion: test.hostRegion,
			Nodes: func() *desired.Nodes { return &desired.Nodes{Candidates: test.nodes, Excluded: test.excluded} },
		}
		got, err := l.Place()
		if got != test.want || (err == nil) != (test.fix == "") || !strings.Contains(fmt.Sprint(err), test.fix) {
			t.Errorf("%s: got %v, %v; want %v, %q", name, got, err, test.want, test.fix)
		}
		if err == nil {
			test.nodes, test.excluded = list{node("fra1", "fra1", "f")}, nil
			if later, _ := l.Place(); later != got {
				t.Errorf("%s: the place moved to %v", name, later)
			}
		}
	}
}

func TestOnlyARegionIsTakenFromTheMetadataService(t *testing.T) {
	for _, test := range []struct {
		status     int
		body, want string
	}{
		{http.StatusOK, "nyc3\n", "nyc3"},
		{http.StatusOK, "", ""},
		{http.StatusOK, "<html>Sign in</html>", ""},
		{http.StatusOK, strings.Repeat("x", 1000), ""},
		{http.StatusNotFound, "missing", ""},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(test.status)
			fmt.Fprint(w, test.body)
		}))
		got, err := (&Locator{MetadataURL: server.URL}).askMetadata(t.Context())
		if server.Close(); got != test.want || (err == nil) != (test.want != "") {
			t.Errorf("%d %.30q gives %q, %v", test.status, test.body, got, err)
		}
	}
}
