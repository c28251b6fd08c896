package plugin

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
)

// maxWidth keeps lines readable in a very wide window.
const maxWidth = 120

// screen is the width of a terminal. It is zero for a pipe or a file, where a message stays on one line for grep.
type screen int

func screenOf(w io.Writer) screen {
	file, ok := w.(*os.File)
	if !ok {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return screen(min(width, maxWidth))
}

// message makes a text safe to print, and fits it to the screen. All lines but the first are indented.
func (width screen) message(text, indent string) string {
	if width == 0 {
		return paragraph(text, indent)
	}
	var lines []string
	for _, given := range strings.Split(paragraph(text, ""), "\n") {
		margin := given[:len(given)-len(strings.TrimLeft(given, " "))]
		wrapped := prose.Wrap(given[len(margin):], int(width)-len(indent)-len(margin))
		lines = append(lines, margin+strings.Join(wrapped, "\n"+indent+margin))
	}
	return strings.Join(lines, "\n"+indent)
}

// list writes some messages under a heading, or nothing if there are none.
func (width screen) list(w io.Writer, heading string, messages []string) {
	if len(messages) > 0 {
		fmt.Fprintln(w, heading)
	}
	for _, text := range messages {
		fmt.Fprintf(w, "  - %s\n", width.message(line(text), "    "))
	}
}
