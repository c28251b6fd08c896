package plugin

import (
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

func (s *session) terraformCommand() *cobra.Command {
	return &cobra.Command{
		Use: "terraform", Args: cobra.NoArgs,
		Short:   "Print Terraform data sources for the cluster's load balancers",
		Example: "  kubectl mooring terraform > loadbalancers.tf",
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.terraform(cmd.Context()) },
	}
}

func (s *session) terraform(ctx context.Context) error {
	if err := s.connect(); err != nil {
		return err
	}
	bindings, err := view.ReadBindings(ctx, s.bindings)
	if err != nil {
		return err
	}
	var blocks []string
	for _, b := range bindings.All() {
		switch {
		case !s.covers(b.Spec.Service.Namespace):
		case b.Spec.LoadBalancerID == "" || b.Status.Name == "":
			s.notef("Warning: %s is left out, because its load balancer's name is not on record.", b.Name)
		default:
			blocks = append(blocks, dataSource(b))
		}
	}
	if len(blocks) == 0 {
		s.notef("No LoadBalancerBinding holds a load balancer.")
	}
	_, err = io.WriteString(s.Out, strings.Join(blocks, "\n"))
	return err
}

func dataSource(b *binding.Binding) string {
	// A binding's name has letters, digits, "-" and ".", so no two get the same label.
	label := strings.ReplaceAll(b.Name, ".", "_")
	if unicode.IsDigit(rune(label[0])) {
		label = "_" + label
	}
	owner := ownerName(claim.KeyIn(b))
	comment := fmt.Sprintf("# %s, %s, ID %s\n", owner, word(b.Phase()), word(b.Spec.LoadBalancerID))
	const block = "data \"digitalocean_loadbalancer\" %s {\n  name = %s\n}\n"
	return comment + fmt.Sprintf(block, hclString(label), hclString(b.Status.Name))
}

// hclString quotes text so that nothing in it is a template. Doubling "$" and "%" would go wrong after another of them.
func hclString(text string) string {
	return `"` + replaceRunes(text, func(r rune) string {
		switch {
		case r == '"' || r == '\\':
			return `\` + string(r)
		case r != '$' && r != '%' && unicode.IsPrint(r):
			return ""
		case r > 0xffff:
			return fmt.Sprintf(`\U%08x`, r)
		}
		return fmt.Sprintf(`\u%04x`, r)
	}) + `"`
}
