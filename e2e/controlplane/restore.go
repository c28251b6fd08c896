package controlplane

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Restore writes an object straight into etcd, as the restore of an etcd snapshot does.
// The API server would give it a new UID and new timestamps.
func (p *Plane) Restore(ctx context.Context, object *unstructured.Unstructured) error {
	folder, known := map[string]string{
		"Namespace": "namespaces", "Node": "minions", "ConfigMap": "configmaps", "Service": "services/specs",
		"Secret": "secrets", "LoadBalancerBinding": "mooring.dev/loadbalancerbindings",
		"SharedLoadBalancer": "mooring.dev/sharedloadbalancers",
	}[object.GetKind()]
	if !known {
		return fmt.Errorf("restore %s: the etcd key of a %s is not known", object.GetName(), object.GetKind())
	}
	key := path.Join("/registry", folder, object.GetNamespace(), object.GetName())
	value, err := object.MarshalJSON()
	if err != nil {
		return fmt.Errorf("restore %s: %w", key, err)
	}
	if _, err := p.callEtcd(ctx, "put", map[string][]byte{"key": []byte(key), "value": value}); err != nil {
		return fmt.Errorf("restore %s: %w", key, err)
	}
	return nil
}

// callEtcd calls a method of etcd's key-value service, and returns the revision after it.
func (p *Plane) callEtcd(ctx context.Context, method string, arguments any) (revision string, err error) {
	body, err := json.Marshal(arguments)
	if err != nil {
		return "", err
	}
	url := p.env.ControlPlane.Etcd.URL.JoinPath("v3/kv", method).String()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("etcd answered %s", response.Status)
	}
	var reply struct{ Header struct{ Revision string } }
	err = json.NewDecoder(response.Body).Decode(&reply)
	return reply.Header.Revision, err
}
