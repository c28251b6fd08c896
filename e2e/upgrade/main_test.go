package upgrade

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

const release = "v0.1.0"

var (
	releaseDir = flag.String("release", "", "a checkout of "+release+", with its binaries in bin/")
	record     = flag.Bool("record", false, "rewrite testdata from the checkout that -release names")
)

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

func testdata(name string) string { return filepath.Join("testdata", release, name+".yaml") }

func read(e *harness.Env, path ...string) string {
	text, err := os.ReadFile(filepath.Join(path...))
	e.Must(err)
	return string(text)
}

func writeTestdata(e *harness.Env, name string, value any) {
	text, err := yaml.Marshal(value)
	e.Must(err)
	const header = "# Recorded from " + release + " by \"make record-release\". DO NOT EDIT.\n"
	e.Must(os.WriteFile(testdata(name), append([]byte(header), text...), 0o644))
}
