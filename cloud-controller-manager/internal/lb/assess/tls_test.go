package assess_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

func TestAnotherNamespacesUploadLeadsNowhere(t *testing.T) {
	upload := model.Certificate{
		ID:   "theirs",
		Name: certificate.Uploader("cluster").Name(types.NamespacedName{Namespace: "bank", Name: "tls"}, model.KeyPair{}),
	}
	rule := model.Rule{
		EntryProtocol:  model.HTTPS,
		EntryPort:      443,
		TargetProtocol: model.HTTP,
		TargetPort:     31000,
		Certificate:    upload.ID,
	}
	lb := &model.LoadBalancer{
		ID:     "lb",
		Status: model.Active,
		IP:     "192.0.2.1",
		Spec:   model.Spec{Type: model.Regional, Rules: []model.Rule{rule}},
	}
	for namespace, reaches := range map[string]bool{"bank": true, "shop": false} {
		name := namespace + "/web"
		c := lbtest.NewCluster(
			lbtest.Service(name, lbtest.Ports(443), lbtest.Set(annotation.KeyCertificateName, "unknown")),
		)
		c.LBs.Certificates = []model.Certificate{upload}
		s := c.Snapshot(lbtest.Key(name))
		owner := s.Claim.Owner

		alone := assess.Desire(s, owner, assess.Assessment{Live: lb}, desired.Checks{}, nil)
		service := claim.Member{Owner: owner, Joins: true}
		member := sharing.NewMember(s, service, nil, lb, slices.Clone(lb.Rules), desired.SharedLB{Spec: lb.Spec})
		servesUpload := func(r model.Rule) bool { return r.Certificate == upload.ID && r.TargetPort == 30443 }
		for how, rules := range map[string][]model.Rule{"alone": alone.Desired.Spec.Rules, "as a member": member.Rules} {
			if slices.ContainsFunc(rules, servesUpload) != reaches {
				t.Errorf("a Service of %s, %s, gets the rules %v", namespace, how, rules)
			}
		}
	}
}
