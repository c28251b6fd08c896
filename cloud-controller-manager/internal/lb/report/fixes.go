package report

import "strings"

// Fixes turns clauses such as "choose another name" into sentences, without the last full stop. The best fix comes
// first, and empty ones are left out. The others begin with "Or", by which the plugin numbers them in a terminal.
func Fixes(clauses ...string) string {
	var sentences []string
	for _, clause := range clauses {
		switch {
		case clause == "":
		case len(sentences) == 0:
			sentences = append(sentences, strings.ToUpper(clause[:1])+clause[1:])
		default:
			sentences = append(sentences, "Or "+clause)
		}
	}
	return strings.Join(sentences, ". ")
}
