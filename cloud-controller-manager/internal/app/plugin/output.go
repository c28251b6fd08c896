package plugin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"
)

// format is the value of -o.
type format string

const (
	formatJSON format = "json"
	formatYAML format = "yaml"
	formatWide format = "wide"
)

func formats() []string { return []string{string(formatJSON), string(formatYAML), string(formatWide)} }

func (f *format) String() string { return string(*f) }
func (f *format) Type() string   { return "string" }

func (f *format) Set(text string) error {
	if !slices.Contains(formats(), text) {
		return errors.New("use one of " + strings.Join(formats(), ", "))
	}
	*f = format(text)
	return nil
}

func (f *format) addFlag(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "Output format: "+strings.Join(formats(), ", "))
	complete := cobra.FixedCompletions(formats(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("output", complete) // It fails only for an unknown flag.
}

// items is the top of a list in JSON, which leaves room for more fields.
type items[T any] struct {
	Items []T `json:"items"`
}

func itemsOf[T any](list []T) items[T] { return items[T]{append([]T{}, list...)} }

// print writes value as JSON or YAML, or else what text writes.
func (f format) print(out io.Writer, value any, text func(io.Writer)) error {
	var buf bytes.Buffer
	if f != formatJSON && f != formatYAML {
		text(&buf)
		_, err := buf.WriteTo(out)
		return err
	}
	encoder := json.NewEncoder(&buf)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("encoding the output: %w", err)
	}
	// JSON allows characters that a terminal acts on.
	data := []byte(replaceRunes(buf.String(), func(r rune) string {
		if r == '\n' || unicode.IsPrint(r) || utf16.RuneLen(r) > 1 {
			return ""
		}
		return fmt.Sprintf(`\u%04x`, r)
	}))
	if f == formatYAML {
		converted, err := yaml.JSONToYAML(data)
		if err != nil {
			return fmt.Errorf("encoding the output: %w", err)
		}
		// The YAML encoder leaves some of those characters bare. The JSON is then kept, as it is valid YAML too.
		isSafe := paragraph(string(converted), "") == string(converted)
		if isSafe {
			data = converted
		}
	}
	_, err := out.Write(data)
	return err
}

// replaceRunes replaces each character for which escape returns something.
func replaceRunes(text string, escape func(rune) string) string {
	var b strings.Builder
	for _, r := range text {
		escaped := escape(r)
		if escaped != "" {
			b.WriteString(escaped)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

var lineBreaks = regexp.MustCompile(` *[\t\r\n][\t\r\n ]*`)

// line makes text safe for one line of a terminal. Line breaks and tabs become a space.
func line(text string) string {
	return replaceRunes(lineBreaks.ReplaceAllString(text, " "), func(r rune) string {
		if unicode.IsPrint(r) {
			return ""
		}
		return strings.Trim(strconv.QuoteRune(r), "'")
	})
}

// paragraph is line for text of several lines. All but the first are indented.
func paragraph(text, indent string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "  "), "\n")
	for i := range lines {
		lines[i] = line(lines[i])
	}
	return strings.Join(lines, "\n"+indent)
}

// word makes text safe to stand as one column, or as a name in a sentence.
func word[T ~string](text T) string {
	quoted := strconv.Quote(string(text))
	if text == "" {
		return "<none>"
	}
	needsEscapes := quoted != `"`+string(text)+`"`
	if needsEscapes || strings.Contains(quoted, " ") {
		return quoted
	}
	return string(text)
}

// table prints columns as kubectl does. Those from narrow on are left out unless the format is wide.
func (f format) table(out io.Writer, header []string, narrow int, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	if f == formatWide {
		narrow = len(header)
	}
	w := tabwriter.NewWriter(out, 6, 4, 3, ' ', 0)
	fmt.Fprintln(w, strings.Join(header[:narrow], "\t"))
	for _, row := range rows {
		cells := make([]string, narrow)
		for i := range cells {
			cells[i] = word(row[i])
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // out is a buffer, so this cannot fail.
}

// section is a table that an empty line follows.
func (f format) section(out io.Writer, header []string, narrow int, rows [][]string) {
	if len(rows) > 0 {
		f.table(out, header, narrow, rows)
		fmt.Fprintln(out)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
