package plugin

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
)

type severity string

const (
	severityError   severity = "error"
	severityWarning severity = "warning"
)

func severityOf(minor bool) severity {
	if minor {
		return severityWarning
	}
	return severityError
}

type finding struct {
	File     string   `json:"file"`
	Line     int      `json:"line,omitempty"`
	Severity severity `json:"severity"`
	Service  string   `json:"service,omitempty"`
	// Object is the kind and name of an object that is neither a Service nor a SharedLoadBalancer.
	Object  string `json:"object,omitempty"`
	Message string `json:"message"`
}

func (f finding) String() string {
	text := fmt.Sprintf("%s: %s: ", manifest.Position{File: f.File, Line: f.Line}, f.Severity)
	if f.Service != "" {
		text += ownerNameIn(f.Service) + ": "
	}
	if f.Object != "" {
		text += f.Object + ": "
	}
	return line(text + f.Message)
}

func findingOf(flaw manifest.Flaw) finding {
	return finding{
		File:     flaw.File,
		Line:     flaw.Line,
		Severity: severityOf(flaw.Minor),
		Service:  flaw.Service,
		Object:   flaw.Object,
		Message:  flaw.Message,
	}
}

type lintResult struct {
	Services int `json:"services"`
	Shared   int `json:"sharedLoadBalancers,omitempty"`
	// Others counts the objects of other kinds that have DigitalOcean's keys.
	Others   int       `json:"otherObjects,omitempty"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Findings []finding `json:"findings"`
	// Unchecked is what only a cluster can tell, and files that are no manifests. It fails nothing.
	Unchecked []string `json:"unchecked,omitempty"`
}

func (s *session) lintCommand() *cobra.Command {
	var output format
	var input files
	var strict bool
	cmd := &cobra.Command{
		Use:     "lint -f FILE...",
		Short:   "Check the Services and SharedLoadBalancers in manifests, without a cluster or a token",
		Example: "  kubectl mooring lint -f manifests/\n  helm template ./chart | kubectl mooring lint --strict -f -",
		RunE: func(_ *cobra.Command, args []string) error {
			cfg, err := s.local.Offline()
			if err != nil {
				return err
			}
			set, err := s.readManifests(input, args)
			if err != nil {
				return err
			}
			result := lint(set, cfg)
			failed := result.Errors > 0 || strict && result.Warnings > 0
			return cmp.Or(output.print(s.Out, result, result.write), foundIf(failed))
		},
	}
	output.addFlag(cmd)
	input.addFlags(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "Fail on warnings too")
	return cmd
}

// isMooringClass reports whether a class is plainly meant for Mooring, whether or not a controller serves it.
func isMooringClass(class string) bool { return strings.HasPrefix(class, v1alpha1.Group+"/") }

// linter collects what is wrong with some manifests.
type linter struct {
	cfg    config.Config
	result lintResult
	flaws  []manifest.Flaw
	// names has the first object that asks for each load balancer name.
	names map[string]nameRequest
}

type nameRequest struct {
	object string
	at     manifest.Position
}

func lint(set *manifest.Set, cfg config.Config) lintResult {
	l := linter{cfg: cfg, flaws: slices.Clone(set.Flaws), names: map[string]nameRequest{}}
	for _, at := range set.Skipped {
		l.result.Unchecked = append(l.result.Unchecked, fmt.Sprintf("%s, which is not a Kubernetes object", at))
	}
	services := slices.DeleteFunc(slices.Clone(set.Services), func(svc manifest.Service) bool {
		return !l.covers(claim.ClassOf(svc.Object))
	})
	sharedInInput := map[string]bool{}
	for _, m := range set.Shared {
		if l.covers(m.Object.Spec.LoadBalancerClass) {
			l.result.Shared++
			l.flaws = append(l.flaws, lintShared(m, services, cfg)...)
			sharedInInput[m.Object.Name] = true
		}
	}
	for _, svc := range services {
		l.result.Services++
		l.checkClass(svc)
		checkedAsMember := sharedInInput[view.OwnerOf(svc.Object).JoinsShared()]
		if !checkedAsMember {
			l.flaws = append(l.flaws, flawsOf(l.problemsOf(svc), svc.Name(), svc.At)...)
		}
	}
	for _, other := range set.Others {
		l.checkOther(other)
	}
	return l.summary()
}

func (l *linter) covers(class string) bool {
	return class == "" || class == l.cfg.Class || isMooringClass(class)
}

// checkClass warns of a Service that seems meant for Mooring, but that another controller would get.
func (l *linter) checkClass(svc manifest.Service) {
	owner := view.OwnerOf(svc.Object)
	goesElsewhere := l.cfg.Class != "" && owner.Class == "" && owner.IsLoadBalancer
	hasOurKeys := len(ourKeysIn(svc.Object.Annotations)) > 0
	if !goesElsewhere || !hasOurKeys || owner.Settings.Identity.Disown {
		return
	}
	l.flaws = append(l.flaws, manifest.Flaw{
		Position: svc.At("spec.type"),
		Service:  svc.Name(),
		Minor:    true,
		Message: "it has Mooring's annotations but no class, so Mooring will not serve it; " +
			"set spec.loadBalancerClass to " + word(l.cfg.Class),
	})
}

func (l *linter) problemsOf(svc manifest.Service) annotation.Problems {
	in := l.inputFor(svc.Object)
	settings := in.Owner.Settings
	if in.Owner.JoinsShared() != "" {
		return desired.MemberProblems(in)
	}
	if !in.Owner.IsLoadBalancer || settings.Identity.Disown {
		return settings.Problems
	}
	built := desired.Build(in)
	if built.UsesSecret {
		secret := annotation.Quote(annotation.CertificateSecret.Get(settings))
		l.result.Unchecked = append(l.result.Unchecked, fmt.Sprintf(
			"Secret %s of Service %s, and whether LB_CERTIFICATE_NAMESPACES has its namespace", secret, word(svc.Name())))
	}
	request := nameRequest{object: svc.Name(), at: svc.At(annotation.KeyName)}
	return slices.Concat(built.Problems, settings.OutOfRange(), l.requestName(settings, request))
}

func (l *linter) inputFor(svc *corev1.Service) desired.Input {
	return desired.Input{
		Owner:   l.cfg.Filter().Service(svc),
		Cluster: l.cfg.Cluster(),
		// Only the account can tell whether a certificate exists.
		Certificate: certificate.Result{ID: certificate.Assumed},
	}
}

// requestName records who asks for a name, and returns a problem if another object asked first.
func (l *linter) requestName(settings annotation.Settings, request nameRequest) annotation.Problems {
	name := settings.Identity.Name
	first, taken := l.names[name]
	if !taken {
		l.names[name] = request
		return nil
	}
	// Overlays may repeat an object, and an object does not conflict with itself.
	if name == "" || first.object == request.object {
		return nil
	}
	detail := fmt.Sprintf("is asked for at %s too, and only one load balancer in an account can have it; choose another",
		first.at)
	return annotation.Problems{settings.Problem(annotation.Ineffective, annotation.KeyName, detail)}
}

func (l *linter) summary() lintResult {
	slices.SortStableFunc(l.flaws, func(a, b manifest.Flaw) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	result := l.result
	result.Findings = []finding{}
	for _, flaw := range l.flaws {
		result.Findings = append(result.Findings, findingOf(flaw))
		if flaw.Minor {
			result.Warnings++
		} else {
			result.Errors++
		}
	}
	return result
}

func flawsOf(problems annotation.Problems, service string, at func(annotation.Key) manifest.Position) []manifest.Flaw {
	var flaws []manifest.Flaw
	for _, p := range problems {
		flaws = append(flaws, manifest.Flaw{
			Position: at(p.Key),
			Service:  service,
			Message:  p.String(),
			Minor:    p.Severity == annotation.Ineffective,
		})
	}
	return flaws
}

func (r lintResult) write(w io.Writer) {
	for _, f := range r.Findings {
		fmt.Fprintln(w, f)
	}
	for _, what := range r.Unchecked {
		fmt.Fprintln(w, "Not checked:", line(what))
	}
	checked := count(r.Services, "Service")
	if r.Shared > 0 {
		checked += " and " + count(r.Shared, v1alpha1.SharedKind)
	}
	if r.Others > 0 {
		checked += " and " + count(r.Others, "other object")
	}
	fmt.Fprintf(w, "Checked %s: %s, %s.\n", checked, count(r.Errors, "error"), count(r.Warnings, "warning"))
}
