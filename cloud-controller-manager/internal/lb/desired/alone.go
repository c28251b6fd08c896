package desired

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// MemberProblemsOn returns what is wrong with a member on any SharedLoadBalancer of a type, even one that is all that it asks for.
func MemberProblemsOn(kind model.Type, in Input) annotation.Problems {
	whole := Whole{Name: in.Owner.Settings.Identity.Shared, Spec: Build(in).Spec, Settings: in.Owner.Settings, Source: in.Owner}
	whole.Spec.Type = kind
	return BuildShare(in, whole).Problems
}

// MemberProblems returns what is wrong with a member on either type. It is invalid only if it is so on both.
func MemberProblems(in Input) (problems annotation.Problems) {
	network := MemberProblemsOn(model.RegionalNetwork, in)
	for _, p := range MemberProblemsOn(model.Regional, in) {
		if same := network.About(p.Key); len(same) > 0 {
			if !same.Invalid() && p.Severity == annotation.Invalid {
				p.Severity = annotation.Ineffective
			}
			problems = append(problems, p)
		}
	}
	return problems
}
