package forecast

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestApply(t *testing.T) {
	const liveText = `
metadata:
  name: web
  uid: live
  annotations:
    mine: "1"
    others: "1"
    kubectl.kubernetes.io/last-applied-configuration: '{"metadata":{"name":"web","annotations":{"mine":"1"}},"spec":{"type":"LoadBalancer","externalTrafficPolicy":"Local","ports":[{"name":"a","port":80}]}}'
spec: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 31000, ports: [{name: a, port: 80, nodePort: 30080}]}
status: {loadBalancer: {ingress: [{ip: 203.0.113.1}]}}`
	var live corev1.Service
	if err := yaml.UnmarshalStrict([]byte(liveText), &live); err != nil {
		t.Fatal(err)
	}
	for spec, want := range map[string]string{
		"externalTrafficPolicy: Local, ports: [{name: a, port: 80}]":                         "live, others 1, nodePorts [30080], check 31000, addresses 1",
		"ports: [{name: a, port: 8080}]":                                                     "live, others 1, nodePorts [30080], check 0, addresses 1",
		"ports: [{name: renamed, port: 80}, {name: b, port: 443}]":                           "live, others 1, nodePorts [30080 -1], check 0, addresses 1",
		"ports: [{name: a, port: 81}, {name: b, port: 82, nodePort: 30080}]":                 "live, others 1, nodePorts [-1 30080], check 0, addresses 1",
		"allocateLoadBalancerNodePorts: false, ports: [{name: b, port: 443}]":                "live, others 1, nodePorts [0], check 0, addresses 1",
		"loadBalancerClass: a/b, externalTrafficPolicy: Local, ports: [{name: a, port: 80}]": "<uid>, others , nodePorts [-1], check -1, addresses 0",
	} {
		manifest, err := yaml.YAMLToJSON([]byte("{metadata: {name: web, uid: exported}, status: {loadBalancer: {}}, spec: {type: LoadBalancer, " + spec + "}}"))
		if err != nil {
			t.Fatal(err)
		}
		step, err := Apply(manifest, "default", &live, time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		svc, nodePorts := step.After, []int32{}
		for _, port := range svc.Spec.Ports {
			nodePorts = append(nodePorts, port.NodePort)
		}
		got := fmt.Sprintf("%s, others %s%s, nodePorts %v, check %d, addresses %d",
			svc.UID, svc.Annotations["mine"], svc.Annotations["others"], nodePorts, svc.Spec.HealthCheckNodePort, len(svc.Status.LoadBalancer.Ingress))
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", spec, got, want)
		}
	}
}
