package ccm

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// compactedServer has lost all past revisions. It has one Service at a version, or none if that is empty.
func compactedServer(t *testing.T, version string) kubernetes.Interface {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		list := &corev1.ServiceList{ListMeta: metav1.ListMeta{ResourceVersion: "9000"}}
		if version != "" {
			list.Items = []corev1.Service{{ObjectMeta: metav1.ObjectMeta{ResourceVersion: version}}}
		}
		var reply any = list
		w.Header().Set("Content-Type", "application/json")
		if r.URL.Query().Has("resourceVersion") {
			expired := apierrors.NewResourceExpired("too old resource version").ErrStatus
			expired.Kind, expired.APIVersion = "Status", "v1"
			reply = expired
			w.WriteHeader(http.StatusGone)
		}
		if err := json.NewEncoder(w).Encode(reply); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(server.Close)
	return kubernetes.NewForConfigOrDie(&rest.Config{Host: server.URL})
}

func TestCheckAfterAnOutageLongerThanTheCompaction(t *testing.T) {
	for name, test := range map[string]struct {
		// The Service's versions at revision 500, before the outage, and after it. It does not exist if one is empty.
		before, after string
		want          error
	}{
		"the Service is as it was":  {"400", "400", nil},
		"it is still deleted":       {"", "", errMaybeRolledBack},
		"it is as it was earlier":   {"400", "300", errRolledBack},
		"it is back from the past":  {"", "300", errRolledBack},
		"it has been edited since":  {"400", "8000", errMaybeRolledBack},
		"it has been created again": {"", "8000", errMaybeRolledBack},
		"it has gone":               {"400", "", errMaybeRolledBack},
	} {
		t.Run(name, func(t *testing.T) {
			web := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"}}
			d := &rollbackDetector{
				kube:        compactedServer(t, test.after),
				last:        checkpoint{service: cache.MetaObjectToName(web), version: test.before, revision: "500"},
				interrupted: true,
			}
			d.newest.Store(web)
			if err := d.check(t.Context()); !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
}
