package webhook

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// readShared reads the SharedLoadBalancer that a Service names, live: the same apply may just have made it.
func (k *kubeReader) readShared(ctx context.Context, svc *corev1.Service) ([]v1alpha1.SharedLoadBalancer, error) {
	name := plan.Joins(svc)
	if k == nil || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, nil
	}
	switch object, err := k.sharedClient.Get(ctx, name, metav1.GetOptions{}); {
	case apierrors.IsNotFound(err): // so it is without the CRD
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return []v1alpha1.SharedLoadBalancer{*object}, nil
	}
}

// judgeMember denies only what no SharedLoadBalancer of that type would take. The object, or a port's holder, may change later in the same apply.
func (v *verdict) judgeMember(cfg config.Config, e *edit, ev evidence) {
	if len(ev.gaps) > 0 {
		v.judgeAlone(cfg, e)
		return
	}
	rehearsal := ev.scene.RehearseMember(e.after)
	var certain, old annotation.Problems
	if lb := rehearsal.Joined; lb == nil || lb.IP == plan.Unaddressed {
		v.judgeAlone(cfg, e)
	} else if certain = askedBy(cfg, e.after).shares[lb.Type]; e.before != nil {
		old = askedBy(cfg, e.before).shares[lb.Type]
	}
	for _, p := range certain {
		v.find(p.Severity == annotation.Invalid && !has(old, p) && !e.onlyID, p.String())
	}
	for _, n := range rehearsal.Notes() {
		told := n.Problem.Key != "" && slices.Contains(slices.Concat(v.denials, v.warnings), n.Problem.String())
		if n.Reason != report.Provisioning && !told && !slices.Contains(v.warnings, n.Text) {
			v.warn(n.Text)
		}
	}
}
