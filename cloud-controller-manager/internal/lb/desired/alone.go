package desired

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// This file checks a member without its SharedLoadBalancer, as lint must when it is given only the Service.

// MemberProblemsOn returns what is wrong with a member on every SharedLoadBalancer of a type.
// It assumes the best case: one that has all the settings that the member asks for, and uses its health check.
func MemberProblemsOn(kind model.Type, in Input) annotation.Problems {
	settings := in.Owner.Settings
	whole := SharedLB{Name: settings.Identity.Shared, Spec: Build(in).Spec, Settings: settings, Source: in.Owner}
	whole.Spec.Type = kind
	return BuildMemberPart(in, whole).Problems
}

// MemberProblems returns what is wrong with a member on both types. A problem is invalid only if it is so on both.
func MemberProblems(in Input) annotation.Problems {
	var problems annotation.Problems
	onNetwork := MemberProblemsOn(model.RegionalNetwork, in)
	for _, p := range MemberProblemsOn(model.Regional, in) {
		same := onNetwork.About(p.Key)
		if len(same) == 0 {
			continue
		}
		if p.Severity == annotation.Invalid && !same.Invalid() {
			p.Severity = annotation.Ineffective
		}
		problems = append(problems, p)
	}
	return problems
}
