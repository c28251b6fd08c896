package harness

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/tools"
)

// RepoPath returns the absolute path of a file of the repository.
func (e *Env) RepoPath(path string) string {
	e.t.Helper()
	root, err := tools.Root()
	e.Must(err)
	return filepath.Join(root, path)
}

// RepoFile returns the text of a file of the repository.
func (e *Env) RepoFile(path string) string {
	e.t.Helper()
	text, err := os.ReadFile(e.RepoPath(path))
	e.Must(err)
	return string(text)
}

// Chart returns the path of the Helm chart.
func (e *Env) Chart() string { return e.RepoPath("releases/chart") }

// Version returns the version being released.
func (e *Env) Version() string {
	e.t.Helper()
	text, err := os.ReadFile(filepath.Join(e.Chart(), "Chart.yaml"))
	e.Must(err)
	var chart struct{ AppVersion string }
	e.Must(yaml.Unmarshal(text, &chart))
	return chart.AppVersion
}

// Manifest returns the path of a binary's plain manifest.
func (e *Env) Manifest(binary string) string {
	return e.RepoPath(filepath.Join("releases", binary, e.Version()+".yml"))
}

// Helm runs helm as an administrator and returns its stdout.
func (e *Env) Helm(args ...string) string {
	e.t.Helper()
	return e.Output(e.Command(e.Tool("helm"), args...))
}

// Objects decodes a stream of YAML documents.
func (e *Env) Objects(manifest string) (objects []*unstructured.Unstructured) {
	e.t.Helper()
	decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifest))
	for {
		var fields map[string]any
		err := decoder.Decode(&fields)
		if errors.Is(err, io.EOF) {
			return objects
		}
		e.Must(err)
		if fields != nil {
			objects = append(objects, &unstructured.Unstructured{Object: fields})
		}
	}
}

// apply creates or overwrites an object.
func (e *Env) apply(object *unstructured.Unstructured) {
	e.t.Helper()
	configuration := client.ApplyConfigurationFromUnstructured(object)
	e.Must(e.Kube.Apply(e.ctx, configuration, client.FieldOwner("e2e"), client.ForceOwnership))
}

// shipped returns the objects that install a binary. Without a class that is the released manifest, so the demo needs
// no helm. For a class, the chart is rendered once.
func (e *Env) shipped(binary, class string) string {
	e.t.Helper()
	if binary == AgentBinary {
		binary, class = ControllerBinary, "" // It is in the controller's manifest, and serves every class.
	}
	if class == "" {
		text, err := os.ReadFile(e.Manifest(binary))
		e.Must(err)
		return string(text)
	}
	helm, chart := e.Tool("helm"), e.Chart()
	release := releaseName(class)
	text, err := locate(release, func(ctx context.Context, _ string) (string, error) {
		return tools.Run(ctx, chart, helm, "template", release, ".", "--namespace=kube-system",
			"--set=webhook.enabled=true", "--set-literal=loadBalancerClass="+class)
	})
	e.Must(err)
	return text
}

// releaseName is that of the Helm release whose account a controller of the class runs as.
func releaseName(class string) string {
	if class == "" {
		return "mooring"
	}
	return fmt.Sprintf("mooring-%08x", crc32.ChecksumIEEE([]byte(class)))
}
