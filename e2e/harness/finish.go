package harness

import (
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

var crash = regexp.MustCompile(`(?m)^panic: .*|^fatal error: .*|Observed a panic.*|WARNING: DATA RACE`)

// finish ends the processes and makes the checks that apply to every test.
func (e *Env) finish() {
	for _, p := range e.processes {
		if !p.mayExit && !p.Running() {
			e.t.Errorf("%s ended unasked (%s)", p.User, p.State())
		}
		p.Kill()
		if line := crash.FindString(p.Log()); line != "" {
			e.t.Errorf("%s crashed: %s", p.User, line)
		}
		e.checkSecrets("the log of "+p.User, p.Log())
	}
	e.checkPermissions()
	events := lines(e.Events())
	e.checkSecrets("an event", events)
	var services corev1.ServiceList
	e.Must(e.Kube.List(e.ctx, &services))
	var statuses []string
	for _, service := range services.Items {
		statuses = append(statuses, service.Name+": "+service.Status.String())
	}
	e.checkSecrets("a Service's status", lines(statuses))

	if !e.t.Failed() {
		return
	}
	for _, p := range e.processes {
		e.t.Logf("log of %s:%s", p.User, lines(tail(strings.Split(strings.TrimSpace(p.Log()), "\n"), 60)))
	}
	e.t.Logf("events:%s", events)
	e.t.Logf("Services:%s", lines(statuses))
	for _, binding := range e.Bindings() {
		e.t.Logf("binding %s: %+v", binding.Name, binding.Spec)
	}
	e.t.Logf("latest Kubernetes writes:%s", lines(tail(e.KubeWrites(), 30)))
	e.t.Logf("latest cloud writes:%s", lines(tail(e.CloudWrites(), 30)))
	e.t.Logf("latest cloud requests:%s", lines(tail(e.Cloud.Log(), 15)))
}

// checkSecrets looks for every token that a process was given or has sent.
func (e *Env) checkSecrets(where, text string) {
	e.t.Helper()
	tokens := sets.New(dosim.Token)
	for _, p := range e.processes {
		tokens.Insert(p.token)
	}
	for _, request := range e.Cloud.Log() {
		tokens.Insert(request.Token)
	}
	for token := range tokens.Delete("") {
		if strings.Contains(text, token) {
			e.t.Errorf("the token %s is in %s", token, where)
		}
	}
}
