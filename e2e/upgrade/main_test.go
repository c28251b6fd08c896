package upgrade

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// release is a version that users may upgrade from. releases/test-upgrade.sh has the commit of each.
type release string

const (
	v010 release = "v0.1.0"
	v020 release = "v0.2.0"
)

// releases returns them oldest first.
func releases() []release { return []release{v010, v020} }

func latestRelease() release { return releases()[len(releases())-1] }

func (r release) atLeast(other release) bool {
	return slices.Index(releases(), r) >= slices.Index(releases(), other)
}

var (
	built    = flag.String("release", "", "the version of the release that -checkout names")
	checkout = flag.String("checkout", "", "a checkout of a release, with its binaries in bin/")
	record   = flag.Bool("record", false, "rewrite the release's testdata from its checkout")
)

// builtRelease returns the release whose binaries were built for this run. It skips the test if there is none.
func builtRelease(t *testing.T) release {
	if *checkout == "" {
		t.Skip("this test needs a build of a release: run make test-upgrade")
	}
	if !slices.Contains(releases(), release(*built)) {
		t.Fatalf("-release is %q, and must be one of %v", *built, releases())
	}
	return release(*built)
}

// releaseToRecord is builtRelease for the tests that rewrite testdata.
func releaseToRecord(t *testing.T) release {
	if !*record {
		t.Skip("this rewrites testdata: run make record-release")
	}
	return builtRelease(t)
}

func releasedBinary(name string) string { return filepath.Join(*checkout, "bin", name) }

func TestMain(m *testing.M) { harness.Main(m) }

// mode is one way to run the controller.
type mode struct{ name, class, backends string }

func modes() []mode {
	return []mode{{"default", "", "ids"}, {"class", harness.Class, "ids"}, {"tag", "", "tag"}}
}

// env returns an empty cluster whose programs have the mode's settings.
func (m mode) env(t *testing.T) *harness.Env {
	return harness.New(
		t,
		harness.WithNodes(0),
		harness.InClass(m.class),
		harness.WithSetting("LB_BACKEND_MODE", m.backends),
		harness.WithSetting("CLUSTER_NAME", "prod"),
		harness.WithSetting("LB_TAGS", "team:web"),
	)
}

func eachMode(t *testing.T, body func(*testing.T, *harness.Env, mode)) {
	t.Parallel()
	for _, m := range modes() {
		t.Run(m.name, func(t *testing.T) { body(t, m.env(t), m) })
	}
}

func (r release) testdata(name string) string {
	return filepath.Join("testdata", string(r), name+".yaml")
}

func read(e *harness.Env, path ...string) string {
	text, err := os.ReadFile(filepath.Join(path...))
	e.Must(err)
	return string(text)
}

func (r release) writeTestdata(e *harness.Env, name string, value any) {
	text, err := yaml.Marshal(value)
	e.Must(err)
	header := "# Recorded from " + string(r) + " by \"make record-release\". DO NOT EDIT.\n"
	e.Must(os.MkdirAll(filepath.Dir(r.testdata(name)), 0o755))
	e.Must(os.WriteFile(r.testdata(name), append([]byte(header), text...), 0o644))
}
