package annotation

import (
	"fmt"
	"strconv"
	"strings"
)

// StrictSpelling says how a value must be written for a strict parser, such as that of DigitalOcean's own controller.
// That needs the exact letter case, no stray white space or commas, Go's booleans, and "ip:" or "cidr:"
// before a source.
// It returns "" if the value is fine as it was typed, is unreadable, or is not the Service's own.
func (s Settings) StrictSpelling(key Key) string {
	v := s.values[key]
	if v.parsed == nil || v.inherited || find(key).emptyCounts {
		return ""
	}
	var strict string
	var fine bool
	switch parsed := v.parsed.(type) {
	case bool:
		_, err := strconv.ParseBool(v.typed)
		strict, fine = strconv.FormatBool(parsed), err == nil
	case int: // a number or a size slug
		strict = strings.ToLower(v.text)
	case []int:
		strict = strings.Join(items(v.text), ",")
	case []string:
		strict, fine = strings.Join(parsed, ","), labelled(v.typed)
	default:
		strict = fmt.Sprint(parsed)
		fine = key == KeyHostname && strings.EqualFold(v.typed, strict)
	}
	if fine || v.typed == strict {
		return ""
	}
	return strict
}

// labelled reports whether every source between the commas has the label that the API wants for it.
func labelled(list string) bool {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		label := "ip:"
		if strings.Contains(item, "/") {
			label = "cidr:"
		}
		if !strings.HasPrefix(item, label) || strings.ContainsFunc(item, isSeparator) {
			return false
		}
	}
	return true
}
