package kubesim

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// Target is what a request's path names.
type Target struct{ Resource, Namespace, Name, Subresource string }

// TargetOf reads a request's path.
func TargetOf(r *http.Request) Target {
	path := strings.TrimPrefix(r.URL.Path, "/api/v1/")
	var t Target
	parts := strings.Split(path, "/")
	if strings.HasPrefix(path, "/apis/") {
		parts = parts[4:] // past the group and the version
	}
	if parts[0] == "namespaces" && len(parts) > 2 {
		t.Namespace, parts = parts[1], parts[2:]
	}
	parts = append(parts, "", "")
	t.Resource, t.Name, t.Subresource = parts[0], parts[1], parts[2]
	return t
}

// blank returns an empty object of the target's type, or nil.
func (t Target) blank() Object {
	for _, obj := range []Object{&corev1.Service{}, &v1alpha1.LoadBalancerBinding{}, &corev1.Event{}, &corev1.Node{}, &corev1.ConfigMap{}, &corev1.Secret{}, &corev1.Namespace{}, &discoveryv1.EndpointSlice{}, &v1alpha1.SharedLoadBalancer{}} {
		if resourceOf(obj).Resource == t.Resource {
			return obj
		}
	}
	return nil
}

func (t Target) decode(data []byte) (Object, error) {
	obj := t.blank()
	if err := json.Unmarshal(data, obj); err != nil {
		return nil, err
	}
	obj.SetNamespace(t.Namespace)
	return obj, nil
}

// RoundTrip serves a request in JSON, on the caller's goroutine, whatever its host.
func (c *Cluster) RoundTrip(r *http.Request) (*http.Response, error) {
	var body []byte
	if r.Body != nil {
		var err error
		if body, err = io.ReadAll(r.Body); err != nil {
			return nil, err
		}
	}
	result, err := c.serve(r, body)
	if stream, ok := result.(*stream); ok {
		return respond(r, http.StatusOK, stream), nil
	}
	code := http.StatusOK
	if err != nil {
		failure, ok := errors.AsType[*apierrors.StatusError](err)
		if !ok {
			failure = apierrors.NewBadRequest(err.Error())
		}
		status := failure.Status()
		status.APIVersion, status.Kind = "v1", "Status"
		code, result = int(status.Code), status
	}
	return respond(r, code, io.NopCloser(bytes.NewReader(encode(result)))), nil
}

func respond(r *http.Request, code int, body io.ReadCloser) *http.Response {
	return &http.Response{
		StatusCode: code,
		Header:     http.Header{"Content-Type": {"application/json"}},
		Body:       body,
		Request:    r,
	}
}

func (c *Cluster) serve(r *http.Request, body []byte) (any, error) {
	t := TargetOf(r)
	like, w := t.blank(), write{byClient: true, status: t.Subresource == "status"}
	if like == nil {
		return nil, errors.New(r.URL.Path + " is not simulated")
	}
	like.SetNamespace(t.Namespace)
	like.SetName(t.Name)

	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case slices.Contains(c.forbidden, t.Resource):
		return nil, apierrors.NewForbidden(resourceOf(like), t.Name, errors.New("no role allows it"))
	case r.Method == http.MethodPost:
		obj, err := t.decode(body)
		if err != nil || r.URL.Query().Has("dryRun") {
			return obj, err
		}
		return c.create(obj, w)
	case t.Name == "" && r.URL.Query().Get("watch") == "true":
		return c.watch(r, like), nil
	case t.Name == "":
		return c.list(like, r.URL.Query().Get("labelSelector"))
	}

	old, err := c.find(like)
	if err != nil {
		return nil, err
	}
	switch r.Method {
	case http.MethodGet:
		return old, nil
	case http.MethodDelete:
		var options metav1.DeleteOptions
		if err := json.Unmarshal(body, &options); err != nil {
			return nil, err
		}
		only := ptr.Deref(options.Preconditions, metav1.Preconditions{})
		if err := check(old, ptr.Deref(only.UID, ""), ptr.Deref(only.ResourceVersion, "")); err != nil {
			return nil, err
		}
		c.delete(old, w)
		return old, nil
	case http.MethodPatch:
		if r.Header.Get("Content-Type") == string(types.MergePatchType) {
			body, err = jsonpatch.MergePatch(encode(old), body)
		} else {
			body, err = strategicpatch.StrategicMergePatch(encode(old), body, like)
		}
		if err != nil {
			return nil, err
		}
	}
	next, err := t.decode(body)
	if err != nil {
		return nil, err
	}
	if r.Method == http.MethodPatch && next.GetUID() != old.GetUID() {
		return nil, forbidden(old, "metadata.uid", "field is immutable")
	}
	return c.update(old, next, w)
}

func (c *Cluster) list(like Object, labelSelector string) (any, error) {
	selector, err := labels.Parse(labelSelector)
	if err != nil {
		return nil, err
	}
	t := reflect.TypeOf(like)
	return map[string]any{
		"apiVersion": kindOf(t).GroupVersion().String(),
		"kind":       kindOf(t).Kind + "List",
		"metadata":   metav1.ListMeta{ResourceVersion: strconv.Itoa(len(c.history))},
		"items": slices.DeleteFunc(c.all(t), func(obj Object) bool {
			return !selector.Matches(labels.Set(obj.GetLabels()))
		}),
	}, nil
}
