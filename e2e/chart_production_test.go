package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestChartForProduction(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	release := chartRelease{e, "mooring", "kube-system"}
	var budgets policyv1.PodDisruptionBudgetList
	release.helm("install")
	e.Must(e.Kube.List(e.Context(), &budgets))
	e.Equal(
		"budgets and spreads of one replica",
		len(budgets.Items)+len(release.deployment().Spec.Template.Spec.TopologySpreadConstraints),
		0,
	)

	// The labels come in an upgrade, which would fail if they entered a selector.
	release.helm(
		"upgrade",
		"--set-file=webhook.caBundle="+e.WriteFile("ca.crt", string(e.ServingCert())),
		"--values",
		e.WriteFile("values.yaml", `
commonLabels: {team: platform, app.kubernetes.io/name: ignored}
extraVolumes: [{name: ca, configMap: {name: proxy-ca}}]
extraVolumeMounts: [{name: ca, mountPath: /etc/proxy}]
certificates: {namespaces: [default]}
metrics: {enabled: true, dashboard: {enabled: true}}
controller: {replicas: 2}
webhook:
  enabled: true
  replicas: 3
  tlsSecretName: mine
  namespaceSelector: {matchLabels: {checked: "true"}}
  topologySpreadConstraints: [{topologyKey: pool, maxSkew: 2, whenUnsatisfiable: DoNotSchedule}]
`),
	)
	for _, object := range e.Objects(e.Helm("get", "manifest", "mooring", "--namespace=kube-system")) {
		labels := object.GetLabels()
		e.Equal(
			fmt.Sprint("the labels of ", object.GetKind(), " ", object.GetName()),
			[]string{labels["team"], labels["app.kubernetes.io/name"]},
			[]string{"platform", "mooring"},
		)
	}
	for name, topology := range map[string]string{harness.ControllerBinary: corev1.LabelHostname, harness.AdmissionBinary: "pool"} {
		var deployment appsv1.Deployment
		var budget policyv1.PodDisruptionBudget
		for _, object := range []client.Object{&deployment, &budget} {
			e.Must(e.Kube.Get(e.Context(), client.ObjectKey{Namespace: metav1.NamespaceSystem, Name: name}, object))
		}
		pod := deployment.Spec.Template
		spread := pod.Spec.TopologySpreadConstraints[0]
		e.Equal(
			name+"'s budget",
			[]any{budget.Spec.Selector, budget.Spec.MaxUnavailable.IntValue()},
			[]any{deployment.Spec.Selector, 1},
		)
		e.Equal(
			name+"'s spread",
			[]any{spread.LabelSelector, spread.TopologyKey},
			[]any{deployment.Spec.Selector, topology},
		)
		e.Equal(name+"'s Pods' label", pod.Labels["team"], "platform")
		e.Equal(
			name+" has the mount",
			slices.ContainsFunc(pod.Spec.Containers[0].VolumeMounts, func(m corev1.VolumeMount) bool {
				return m.MountPath == "/etc/proxy"
			}),
			true,
		)
	}
	var webhooks admissionv1.ValidatingWebhookConfigurationList
	e.Must(e.Kube.List(e.Context(), &webhooks))
	e.Equal(
		"the webhook's namespaces",
		webhooks.Items[0].Webhooks[0].NamespaceSelector.MatchLabels,
		map[string]string{"checked": "true"},
	)
}

func TestChartRefusesWrongNamesTypesAndChoices(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	install := []string{"install", "mooring", e.Chart(), "--namespace=kube-system"}
	for settings, want := range map[string]string{
		`{"LB_RESYNC_PERIOD": 60}`:                                 "LB_RESYNC_PERIOD",
		`{"LB_DRIFT_POLICY": "ignore"}`:                            "repair",
		`{"LB_DEFAULT_ANNOTATIONS": {"deletion-polcy": "retain"}}`: "deletion-polcy",
	} {
		chartWantRefused(e, append(slices.Clip(install), "--set-json=settings="+settings), want)
	}
	chartWantRefused(e, []string{"template", e.Chart(), "--kube-version=1.29.9"}, "kubeVersion", "1.30")
	e.Helm("template", e.Chart(), "--kube-version=1.30.1-do.0")
}

func TestChartUpgradeNeverKeepsTheOldImage(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	e.Must(os.CopyFS(e.Path("old"), os.DirFS(e.Chart())))
	e.WriteFile(
		"old/Chart.yaml",
		strings.Replace(e.RepoFile("releases/chart/Chart.yaml"), "appVersion: "+e.Version(), "appVersion: v0.1.0", 1),
	)
	oldDigest, newDigest := "sha256:"+strings.Repeat("1", 64), "sha256:"+strings.Repeat("2", 64)
	upgrade := strings.Fields(strings.Replace(harness.CodeBlocks(t, "docs/guides/upgrade.md", "Upgrade", "sh")[0], `"$CHART"`, e.Chart(), 1))[1:]
	release := chartRelease{e, "mooring", "kube-system"}
	for _, test := range []struct{ pin, refusal, fix, image string }{
		{"image.digest=" + oldDigest, "image.digest is still that of v0.1.0", "image.digest=" + newDigest, e.Version() + "@" + newDigest},
		{"image.digest=" + oldDigest, "--set image.digest= to go by the tag", "image.digest=", e.Version()},
		{"image.tag=v0.1.0", "image.tag is still v0.1.0", "image.tag=", e.Version()},
	} {
		e.Helm("install", "mooring", e.Path("old"), "--namespace=kube-system", "--set="+test.pin)
		chartWantRefused(e, upgrade, test.refusal)
		if test.pin == "image.digest="+oldDigest { // The digest wins over any tag.
			chartWantRefused(e, append(slices.Clip(upgrade), "--set=image.tag="+e.Version()), test.refusal)
		}
		e.Helm(append(slices.Clip(upgrade), "--set="+test.fix)...)
		e.Helm(upgrade...) // Within one version, a pin stays.
		e.Equal("the image", release.deployment().Spec.Template.Spec.Containers[0].Image, "localhost/mooring:"+test.image)
		release.helm("uninstall")
	}
}
