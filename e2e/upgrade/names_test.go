package upgrade

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// names are public names, by what they are names of.
type names map[string][]string

func (n names) add(group string, found ...string) {
	n[group] = slices.Compact(slices.Sorted(slices.Values(append(n[group], found...))))
}

func TestDocumentedNamesRemain(t *testing.T) {
	e := modes()[0].env(t)
	today := collectNames(t, e, latestRelease(), e.RepoPath("."), e.Binary)
	for group, found := range today {
		if len(found) == 0 {
			t.Errorf("found no %s: has their source changed its form?", group)
		}
	}
	const advice = "Restore it, or add \"- Removed `name`: …\" or \"- Renamed `name` …\" under \"Upgrade steps\" in CHANGELOG.md."
	for _, r := range releases() {
		var released names
		e.Must(yaml.UnmarshalStrict([]byte(read(e, r.testdata("names"))), &released))
		for _, name := range unexplained(r, released, today, e.RepoFile("CHANGELOG.md")) {
			t.Errorf("%s was in %s and is gone. %s", name, r, advice)
		}
	}
}

func TestRecordNames(t *testing.T) {
	r := releaseToRecord(t)
	e := modes()[0].env(t)
	released := collectNames(t, e, r, *checkout, releasedBinary)
	// An older release lacks some groups.
	maps.DeleteFunc(released, func(_ string, found []string) bool { return len(found) == 0 })
	r.writeTestdata(e, "names", released)
}

// unexplained returns the released names that are gone, and that no later release has an upgrade step for.
func unexplained(r release, released, today names, changelog string) (gone []string) {
	var explained []string
	later, _, _ := strings.Cut(changelog, "\n## "+string(r))
	for _, section := range strings.Split(later, "\n### Upgrade steps")[1:] {
		steps, _, _ := strings.Cut(section, "\n#")
		// Only the names at the start count: a step may mention others that are meant to stay.
		for _, step := range regexp.MustCompile("(?m)^- (?:Removed|Renamed) ((?:`[^`]+`(?:, | and )?)+)").FindAllStringSubmatch(steps, -1) {
			explained = append(explained, quoted(step[1])...)
		}
	}
	for _, group := range slices.Sorted(maps.Keys(released)) {
		for _, name := range released[group] {
			if !slices.Contains(today[group], name) && !slices.Contains(explained, name) {
				gone = append(gone, fmt.Sprintf("`%s` (%s)", name, group))
			}
		}
	}
	return gone
}

func TestOnlyAnUpgradeStepExplainsALostName(t *testing.T) {
	released, today := names{"settings": {"A", "B"}}, names{"settings": {"B", "C"}, "metrics": {"A"}}
	for text, explains := range map[string]bool{
		"### Upgrade steps\n\n- Removed `A`: use `C`.":            true,
		"### Upgrade steps\n\n- Renamed `X`, `Y` and `A` to `C`.": true,
		"### Upgrade steps\n":                                     false,
		"### Upgrade steps\n\n- `A` has a new default.":           false,
		"### Upgrade steps\n\n- Removed `X`: use `A`.":            false,
		"### Upgrade steps\n\n- Removed `AB`.":                    false,
		"### Upgrade steps\n\n### Fixed\n\n- Removed `A`.":        false,
		"## v0.2.0\n\n### Upgrade steps\n\n- Removed `A` before.": false,
	} {
		var want []string
		if !explains {
			want = []string{"`A` (settings)"}
		}
		if diff := cmp.Diff(want, unexplained(v020, released, today, "# Changelog\n\n## v9.0.0\n\n"+text)); diff != "" {
			t.Errorf("with %q (-want +got):\n%s", text, diff)
		}
	}
}

func TestReleasedManifests(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	sums := read(e, e.RepoPath("releases/released.sha256"))
	paths, err := filepath.Glob(e.RepoPath("releases/*/v*.yml"))
	e.Must(err)
	var now []string
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
		if filepath.Base(path) != e.Version()+".yml" || strings.Contains(sums, name) {
			now = append(now, fmt.Sprintf("%x  %s", sha256.Sum256([]byte(read(e, path))), name))
		}
	}
	e.Equal("the released manifests, which are never edited, against releases/released.sha256",
		slices.Sorted(slices.Values(now)), slices.Sorted(strings.SplitSeq(strings.TrimSpace(sums), "\n")))

	t.Log("Today's manifest replaces each object of the released ones.")
	apply := func(path string) []string {
		return strings.Fields(e.Kubectl("apply", "--output=name", "--filename", path))
	}
	var old []string
	for _, r := range releases() {
		old = append(old, apply(e.RepoPath(filepath.Join("releases", harness.ControllerBinary, string(r)+".yml")))...)
	}
	replaced := apply(e.Manifest(harness.ControllerBinary))
	leftBehind := slices.DeleteFunc(old, func(name string) bool { return slices.Contains(replaced, name) })
	e.Equal("objects left behind", leftBehind, []string{})
}
