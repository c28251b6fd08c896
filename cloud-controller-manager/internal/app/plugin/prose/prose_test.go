package prose

import (
	"strings"
	"testing"
)

func TestWrap(t *testing.T) {
	for message, want := range map[string]string{
		"":       "",
		"Short.": "Short.",
		"One sentence that is too long for a line. And another.": "One sentence that is too long\nfor a line. And another.",
		"It is taken. Choose another name. Or adopt it, once that Service has gone. Or share it. Request 7.": "" +
			"It is taken.\n  1. Choose another name.\n  2. Or adopt it, once that\n     Service has gone.\n  3. Or share it.\nRequest 7.",
		`It said "No. Or \"yes. Or".`:                    `It said "No. Or \"yes. Or".`,
		"Or so it begins.":                               "Or so it begins.",
		"Wait. Or run: kubectl mooring adopt shop/web-2": "  1. Wait.\n  2. Or run:\n     kubectl mooring adopt shop/web-2",
		"See " + strings.Repeat("x", 40) + " now":        "See\n" + strings.Repeat("x", 40) + "\nnow",
	} {
		if got := strings.Join(Wrap(message, 30), "\n"); got != want {
			t.Errorf("%q: got\n%s\nwant\n%s", message, got, want)
		}
	}
}
