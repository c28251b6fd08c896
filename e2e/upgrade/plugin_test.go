package upgrade

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// addPlugin runs the plugin, for its commands, flags, JSON fields and exit codes.
func (n names) addPlugin(t *testing.T, e *harness.Env, r release, plugin string) {
	_, commands, _ := strings.Cut(e.Output(e.Command(plugin, "--help")), "Available Commands:\n")
	commands, _, _ = strings.Cut(commands, "\n\n")
	n.add("commands of kubectl mooring", matches(`(?m)^ {2}(\S+)`, commands)...)
	// kubectl's connection flags are listed once, by "options". They count for each command that offers them for completion.
	var options []string
	if slices.Contains(n["commands of kubectl mooring"], "options") {
		options = flagsIn(e.Output(e.Command(plugin, "options")))
	}
	for _, command := range n["commands of kubectl mooring"] {
		offered := matches(`(?m)^(-\S+)`, e.Output(e.Command(plugin, "__complete", command, "-")))
		n.add(
			"flags of kubectl mooring "+command,
			slices.DeleteFunc(offered, func(flag string) bool { return !slices.Contains(options, flag) })...)
		n.add("flags of kubectl mooring "+command, flagsIn(e.Output(e.Command(plugin, command, "--help")))...)
	}

	stagePlugin(t, e, r)
	lines := []string{
		"list -o json",
		"list -o json --lb-class=" + harness.Class,
		"why plain -o json",
		"why tls -o json",
		"why conflict -o json",
		"why errored -o json",
		"why classy -o json",
		"why nobody",
		"lint -f good.yaml -o json",
		"lint -f bad.yaml -o json",
		"lint -f warned.yaml",
		"lint -f warned.yaml --strict",
		"lint -f missing.yaml",
		"plan -o json",
		"plan -f reclassed.yaml -o json --lb-class=" + harness.Class,
		"orphans -o json",
		"annotate --dry-run -o json",
		"terraform",
		"release default.plain --yes",
		"delete-orphan default.plain --yes",
		"delete-orphan default.retained",
		"list --no-such-flag",
		"no-such-command",
	}
	if r.atLeast(v020) {
		lines = append(lines,
			"status -o json", "why slb/front -o json", "why front-https -o json", "orphans --account -o json",
			"wait plain --timeout=0 -o json", "wait conflict --timeout=0 -o json", "wait slb/front --timeout=0",
			"adopt waiting", "adopt nobody --yes",
		)
	}
	for _, line := range lines {
		args := strings.Fields(line)
		cmd := e.Command(plugin, args...)
		stdout, err := cmd.Output()
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			e.Must(err)
		}
		n.add("exit codes of kubectl mooring", fmt.Sprintf("%s exits with %d", line, cmd.ProcessState.ExitCode()))
		if !strings.Contains(line, "-o json") {
			continue
		}
		var document any
		if err := json.Unmarshal(stdout, &document); err != nil {
			t.Errorf("kubectl mooring %s printed no JSON: %v", line, err)
		}
		for path := range leaves(document) {
			n.add("JSON fields of kubectl mooring "+args[0], regexp.MustCompile(`\.\d+`).ReplaceAllString(path, ""))
		}
	}
}

// stagePlugin adds to a recorded cluster whatever it takes for the plugin to print the fields that it leaves out when empty.
func stagePlugin(t *testing.T, e *harness.Env, r release) {
	restore(t, e, r, modes()[0])
	e.CreateService("classy", harness.OfClass(harness.Class))
	// Without a ready Pod, why would exit with 3 for every Service.
	var services corev1.ServiceList
	e.Must(e.Kube.List(e.Context(), &services))
	for _, service := range services.Items {
		if service.Spec.Type == corev1.ServiceTypeLoadBalancer {
			e.Service(service.Namespace, service.Name).PlacePods(true, &harness.Node{Name: "node-1"})
		}
	}
	e.Kubectl("patch", "loadbalancerbinding", "default.orphaned", "--type=merge", "--patch", `{"spec":{"deleting":true}}`)
	for _, name := range []string{"errored", "kept"} {
		lb, _ := e.Cloud.LBNamed(name)
		e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.HealthCheck.HealthyThreshold++ })
	}
	conflict := e.Service("default", "conflict")
	e.Create(&corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "conflict"},
		InvolvedObject: corev1.ObjectReference{
			Kind:      "Service",
			Namespace: "default",
			Name:      conflict.Name,
			UID:       conflict.UID,
		},
		Source:        corev1.EventSource{Component: "mooring"},
		LastTimestamp: metav1.Now(),
		Type:          corev1.EventTypeWarning,
		Reason:        "LoadBalancerNameConflict",
		Message:       "The name is taken.",
	})

	for file, service := range map[string]*corev1.Service{
		"good.yaml":      e.NewService("web"),
		"bad.yaml":       e.NewService("web", harness.Annotate("type", "LOCAL")),
		"warned.yaml":    e.NewService("web", harness.Annotate("algorithm", "least_connections")),
		"reclassed.yaml": e.NewService("plain", harness.OfClass(harness.Class)),
	} {
		service.APIVersion, service.Kind = "v1", "Service"
		text, err := yaml.Marshal(service)
		e.Must(err)
		e.WriteFile(file, string(text))
	}
}
