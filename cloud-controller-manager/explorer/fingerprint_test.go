package explorer

import (
	"bytes"
	"crypto/sha256"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// fingerprint is equal for worlds that differ only in what no later step should depend on.
type fingerprint [sha256.Size]byte

func (w *world) fingerprint() fingerprint {
	parts := []any{w.owners, w.account, w.nodes, w.renewals, w.notes}
	for _, c := range clusters {
		parts = append(parts, w.controllers[c].stored()...)
	}
	return sha256.Sum256(w.encode(make([]byte, 0, 8<<10), reflect.ValueOf(parts)))
}

// leftOut reports whether a field of a struct is no part of the fingerprint.
func leftOut(field string) bool {
	switch field {
	case "version", "generation", "parsed", "ResourceVersion", "ObservedGeneration", "Message":
		return true
	}
	return false
}

// encode appends a value. It uses reflection, so that a new field of a binding counts without a change here.
func (w *world) encode(out []byte, v reflect.Value) []byte {
	if v.IsZero() {
		return append(out, ';')
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		out = w.encode(append(out, '*'), v.Elem())
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			return append(out, "a time;"...)
		}
		for i := range v.NumField() {
			if v.Field(i).IsZero() || !leftOut(v.Type().Field(i).Name) {
				out = w.encode(out, v.Field(i))
			} else {
				out = append(out, ';')
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Len() == 0 {
			return append(out, ';')
		}
		for i := range v.Len() {
			out = append(w.encode(out, v.Index(i)), ',')
		}
	case reflect.Map:
		var entries [][]byte
		for k, value := range v.Seq2() {
			entries = append(entries, w.encode(w.encode(nil, k), value))
		}
		slices.SortFunc(entries, bytes.Compare)
		out = append(out, bytes.Join(entries, []byte(","))...)
	case reflect.String:
		out = append(out, w.canonical(v)...)
	case reflect.Bool:
		out = append(out, 't')
	case reflect.Uint16:
		out = strconv.AppendUint(out, v.Uint(), 10)
	default:
		out = strconv.AppendInt(out, v.Int(), 10)
	}
	return append(out, ';')
}

// canonical replaces a UID with the name of its owner, as it matters only whose it is.
func (w *world) canonical(text reflect.Value) string {
	if name := text.Type().Name(); name != "uid" && name != "UID" {
		return text.String()
	}
	if o := w.ownerWithUID(uid(text.String())); o != nil {
		return o.String()
	}
	return "gone"
}
