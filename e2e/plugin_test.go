package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// The plugin's exit codes.
const (
	pluginFailed  = 1
	pluginUsage   = 2
	pluginFound   = 3
	pluginRefused = 4
)

// pluginRun is one run of the plugin.
type pluginRun struct {
	*exec.Cmd
	e *harness.Env
}

func pluginCommand(e *harness.Env, args ...string) pluginRun {
	return pluginRun{e.Command(e.Binary(harness.PluginBinary), args...), e}
}

func (r pluginRun) input(text string) pluginRun {
	r.Stdin = strings.NewReader(text)
	return r
}

func (r pluginRun) with(variables ...string) pluginRun {
	r.Env = append(r.Env, variables...)
	return r
}

// want runs the plugin, checks its exit code and that it printed the texts, and returns its stdout.
func (r pluginRun) want(code int, texts ...string) string {
	var stdout, stderr strings.Builder
	r.Stdout, r.Stderr = &stdout, &stderr
	if err := r.Run(); r.ProcessState.ExitCode() != code {
		r.e.Must(fmt.Errorf("%q should exit with %d, got %v:\n%s%s", r.Args[1:], code, fmt.Sprint(err), &stdout, &stderr))
	}
	all := stdout.String() + stderr.String()
	r.e.Contains(fmt.Sprintf("the output of %q", r.Args[1:]), all, texts...)
	r.e.Equal("the token is printed", strings.Contains(all, dosim.Token), false)
	r.e.Equal(
		fmt.Sprintf("%q prints a control character", r.Args[1:]),
		strings.ContainsAny(all, "\x1b\u009b\u202e"),
		false,
	)
	return stdout.String()
}

// pluginItems runs a command that prints a list.
func pluginItems[T any](r pluginRun, code int) []T {
	r.Args = append(r.Args, "-o", "json")
	var list struct{ Items []T }
	r.e.Must(json.Unmarshal([]byte(r.want(code)), &list))
	return list.Items
}

// pluginManifest returns a Service as YAML.
func pluginManifest(e *harness.Env, name string, options ...harness.ServiceOption) string {
	service := e.NewService(name, options...)
	service.APIVersion, service.Kind = corev1.SchemeGroupVersion.String(), "Service"
	text, err := yaml.Marshal(service)
	e.Must(err)
	return "---\n" + string(text)
}

func pluginApply(e *harness.Env, manifest string) {
	e.Kubectl("apply", "--validate=false", "-f", e.WriteFile("applied.yaml", manifest))
}
