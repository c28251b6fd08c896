package v1alpha1

import (
	"encoding/json"
	"maps"
	"testing"
)

func TestSettingsOfAnyTypeAreReadAsText(t *testing.T) {
	const stored = `{"settings": {"a": "2", "b": 2, "c": true, "d": 10000000, "e": null, "f": ["x"], "g": {"x":1}}}`
	want := map[string]string{"a": "2", "b": "2", "c": "true", "d": "10000000", "e": "", "f": `["x"]`, "g": `{"x":1}`}
	var spec SharedSpec
	if err := json.Unmarshal([]byte(stored), &spec); err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(spec.Settings, want) {
		t.Errorf("got %q, want %q", spec.Settings, want)
	}
}
