package plugin

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
)

// files is the flags that name manifests.
type files struct {
	paths     []string
	recursive bool
}

func (f *files) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.paths, "filename", "f", nil, "A file, a folder, or - for standard input")
	cmd.Flags().BoolVarP(&f.recursive, "recursive", "R", true, "Read the folders inside a folder too")
	_ = cmd.MarkFlagFilename("filename", "yaml", "yml", "json") // It fails only for an unknown flag.
}

// readManifests takes the arguments as paths too, which is what a shell makes of -f *.yaml.
func (s *session) readManifests(input files, args []string) (*manifest.Set, error) {
	if len(input.paths) == 0 {
		return nil, usagef("name the manifests with -f FILE, -f FOLDER or -f -")
	}
	set, err := manifest.Read(slices.Concat(input.paths, args), input.recursive, s.In)
	// The flaws say where the input is wrong. This note says what usually helps.
	if err == nil && set.Objects == 0 {
		s.notef("Note: %v.", manifest.ErrNoObjects)
	}
	return set, err
}

// readApplicable is readManifests for a command that cannot go on if Kubernetes would refuse the input.
func (s *session) readApplicable(input files, args []string) (*manifest.Set, error) {
	set, err := s.readManifests(input, args)
	if err != nil {
		return nil, err
	}
	for _, flaw := range set.Flaws {
		s.notef("%s", findingOf(flaw))
	}
	if slices.ContainsFunc(set.Flaws, func(f manifest.Flaw) bool { return !f.Minor }) {
		return nil, errors.New("the manifests cannot be applied as they are")
	}
	return set, nil
}

// namespaceOf returns the namespace that a manifest's Service would be applied to.
func (s *session) namespaceOf(svc manifest.Service) (string, error) {
	namespace := cmp.Or(svc.Object.Namespace, s.namespace)
	if !s.covers(namespace) {
		return "", usagef("%s: the Service is in namespace %s, and -n says %s; leave -n out",
			svc.Position, word(namespace), word(s.namespace))
	}
	return namespace, nil
}

// parseSelector reads the value of -l.
// It refuses an empty selector, because that matches everything, and often comes from an unset shell variable.
func parseSelector(text string) (labels.Selector, error) {
	selector, err := labels.Parse(text)
	if err != nil {
		return nil, usagef("-l is not a label selector: %v", err)
	}
	if selector.Empty() {
		return nil, usagef("-l needs a label selector, such as app.kubernetes.io/instance=web")
	}
	return selector, nil
}
