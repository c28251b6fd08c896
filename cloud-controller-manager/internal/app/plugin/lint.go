package plugin

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/forecast"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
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
	Message  string   `json:"message"`
}

func (f finding) String() string {
	text := fmt.Sprintf("%s: %s: ", manifest.Position{File: f.File, Line: f.Line}, f.Severity)
	if f.Service != "" {
		text += ownerName(f.Service) + ": "
	}
	return line(text + f.Message)
}

func findingOf(flaw manifest.Flaw) finding {
	return finding{flaw.File, flaw.Line, severityOf(flaw.Minor), flaw.Service, flaw.Message}
}

type lintResult struct {
	Services int       `json:"services"`
	Shared   int       `json:"sharedLoadBalancers,omitempty"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Findings []finding `json:"findings"`
	// Unchecked is what only a cluster can tell, and files that are no manifests. It fails nothing.
	Unchecked []string `json:"unchecked,omitempty"`
}

// files is the flags that name manifests.
type files struct {
	paths     []string
	recursive bool
}

func (f *files) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.paths, "filename", "f", nil, "A file, a folder, or - for standard input")
	cmd.Flags().BoolVarP(&f.recursive, "recursive", "R", true, "Read the folders inside a folder too")
	_ = cmd.MarkFlagFilename("filename", "yaml", "yml", "json") // the flag is there
}

// read takes the arguments as paths too, which is what a shell makes of -f *.yaml.
func (f *files) read(args []string, stdin io.Reader) (*manifest.Set, error) {
	if len(f.paths) == 0 {
		return nil, usagef("name the manifests with -f FILE, -f FOLDER or -f -")
	}
	return manifest.Read(slices.Concat(f.paths, args), f.recursive, stdin)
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
			set, err := input.read(args, s.In)
			if err != nil {
				return err
			}
			result := lint(set, cfg)
			return cmp.Or(
				output.print(s.Out, result, result.write),
				foundIf(result.Errors > 0 || strict && result.Warnings > 0),
			)
		},
	}
	output.addFlag(cmd)
	input.addFlags(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "Fail on warnings too")
	return cmd
}

// isMooringClass reports whether a class is plainly meant for Mooring, whether or not a controller serves it.
func isMooringClass(class string) bool { return strings.HasPrefix(class, v1alpha1.Group+"/") }

func lint(set *manifest.Set, cfg config.Config) lintResult {
	result := lintResult{Findings: []finding{}}
	for _, skipped := range set.Skipped {
		result.Unchecked = append(result.Unchecked, fmt.Sprintf("%s, which %s", skipped.Position, skipped.Message))
	}
	flaws := slices.Clone(set.Flaws)
	named := map[string]manifest.Service{}
	ours := func(class string) bool { return class == "" || class == cfg.Class || isMooringClass(class) }
	services := slices.DeleteFunc(
		slices.Clone(set.Services),
		func(svc manifest.Service) bool { return !ours(forecast.ClassOf(svc.Object)) },
	)
	beside := map[string]bool{}
	for _, m := range set.Shared {
		if ours(m.Object.Spec.LoadBalancerClass) {
			result.Shared++
			flaws, beside[m.Object.Name] = append(flaws, lintShared(m, services, cfg)...), true
		}
	}
	for _, svc := range services {
		result.Services++
		settings := annotation.Parse(svc.Object.Annotations, cfg.DefaultAnnotations)
		problems := settings.Problems
		// Only the account can tell whether a certificate exists.
		in := lbspec.Input{
			Service:     svc.Object,
			Settings:    settings,
			Cluster:     cfg.Cluster(),
			Certificate: certificate.Result{ID: certificate.Assumed},
		}
		switch joins := forecast.Joins(svc.Object); {
		case beside[joins]:
			continue
		case joins != "":
			problems = lbspec.MemberProblems(in)
		case isLoadBalancer(svc.Object) && !settings.Identity.Disown:
			desired := lbspec.Build(in)
			if problems = desired.Problems; desired.UsesSecret {
				result.Unchecked = append(
					result.Unchecked,
					fmt.Sprintf("Secret %s of Service %s, and whether LB_CERTIFICATE_NAMESPACES has its namespace",
						annotation.Quote(annotation.CertificateSecret.Get(settings)), word(svc.Name())),
				)
			}
			name := settings.Identity.Name
			if first, taken := named[name]; !taken {
				named[name] = svc
			} else if name != "" && first.Name() != svc.Name() {
				problems = append(problems, settings.Problem(
					annotation.Ineffective,
					annotation.KeyName,
					fmt.Sprintf(
						"is asked for at %s too, and only one load balancer in an account can have it; choose another",
						first.At(annotation.KeyName),
					),
				))
			}
		}
		flaws = append(flaws, flawsOf(problems, svc.Name(), svc.At)...)
	}

	slices.SortStableFunc(
		flaws,
		func(a, b manifest.Flaw) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) },
	)
	for _, flaw := range flaws {
		result.Findings = append(result.Findings, findingOf(flaw))
		if flaw.Minor {
			result.Warnings++
		} else {
			result.Errors++
		}
	}
	return result
}

func flawsOf(
	problems annotation.Problems,
	name string,
	at func(annotation.Key) manifest.Position,
) (flaws []manifest.Flaw) {
	for _, p := range problems {
		flaws = append(
			flaws,
			manifest.Flaw{
				Position: at(p.Key),
				Service:  name,
				Message:  p.String(),
				Minor:    p.Severity == annotation.Ineffective,
			},
		)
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
	fmt.Fprintf(w, "Checked %s: %s, %s.\n", checked, count(r.Errors, "error"), count(r.Warnings, "warning"))
}
