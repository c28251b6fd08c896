package plugin

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func TestFailOn(t *testing.T) {
	changes := []plan.Change{{Field: "name"}}
	for name, test := range map[string]struct {
		outcome plan.Outcome
		want    string
	}{
		"nothing":          {plan.Outcome{Action: plan.Keep, IP: plan.Kept}, ""},
		"an unread Secret": {plan.Outcome{Action: plan.Keep, Unchecked: []string{"a"}}, ""},
		"a rename":         {plan.Outcome{Action: plan.Rename, Changes: changes}, "change"},
		"a deletion":       {plan.Outcome{Action: plan.Delete, IP: plan.Lost}, "ip-loss,change"},
		"a hand-over":      {plan.Outcome{Action: plan.Retain, IP: plan.Kept}, "change"},
		"a risk":           {plan.Outcome{Action: plan.Ignore, IP: plan.AtRisk}, "ip-loss"},
		"a wait":           {plan.Outcome{Action: plan.Wait}, "refusal"},
		"a refusal":        {plan.Outcome{Action: plan.Refuse, Notes: []plan.Note{{Blocking: true}}}, "refusal"},
		"a warning":        {plan.Outcome{Action: plan.Keep, Notes: []plan.Note{{}}}, "warning"},
	} {
		found := slices.DeleteFunc(allPlanFindings(), func(f planFinding) bool { return !f.isIn(test.outcome) })
		if found.String() != test.want {
			t.Errorf("%s: got %q, want %q", name, found.String(), test.want)
		}
	}
}

func TestPipelineCommandsRefuseUnclearFlags(t *testing.T) {
	for command, want := range map[string]string{
		"plan --prune -l a=b":            "name them with -f",
		"plan -f - --prune":              "add -l",
		"plan -f - --prune --selector=":  "add -l",
		"plan -f - --prune -l a=(":       "not a label selector",
		"plan -f - -l a=b":               "add --prune",
		"plan --fail-on=ip-loss,refusls": "use any of ip-loss, refusal, warning, change",
		"plan --fail-on=":                "use any of",
		"plan --fail-on=change --strict": "only one of them",
		"wait":                           "exactly one way",
		"wait --selector=":               "exactly one way",
		"wait web --all":                 "exactly one way",
		"wait -f - -l a=b":               "exactly one way",
		"wait web --for=up":              "use synced or serving",
	} {
		streams, _, _, stderr := genericiooptions.NewTestIOStreams()
		args := strings.Fields("kubectl-mooring --kubeconfig=no-such-file " + command)
		code := Run(t.Context(), args, func(string) string { return "" }, streams)
		if code != exitUsage || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: got %d and %q, want %d and %q", command, code, stderr, exitUsage, want)
		}
	}
}

func TestArgoScriptAgreesWithWaitOnWhatNeedsAPerson(t *testing.T) {
	guide, err := os.ReadFile("../../../../docs/guides/deploy-from-a-pipeline.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed, want []string
	for _, match := range regexp.MustCompile(`(\w+) = true,`).FindAllStringSubmatch(string(guide), -1) {
		listed = append(listed, match[1])
	}
	for _, d := range report.Declarations() {
		if d.Reason.NeedsPerson() {
			want = append(want, string(d.Reason))
		}
	}
	slices.Sort(listed)
	slices.Sort(want)
	if !slices.Equal(listed, want) {
		t.Errorf("the guide's needsPerson has %v, and should have %v", listed, want)
	}
}
