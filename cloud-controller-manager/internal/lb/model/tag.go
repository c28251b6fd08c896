package model

import (
	"crypto/sha256"
	"fmt"
	"regexp"
)

var tagPattern = regexp.MustCompile(`^[A-Za-z0-9:_-]+$`)

// CheckTag says what is wrong with a tag's name, if anything.
func CheckTag(name string) error {
	if len(name) > 255 || !tagPattern.MatchString(name) {
		return fmt.Errorf("%.60q is not a tag: use at most 255 letters, digits, ':', '-' and '_'", name)
	}
	return nil
}

// BackendTag is the name of the Droplet tag for a rule that picks backends. prefix is unique to one controller.
func BackendTag(prefix, rule string) string {
	return fmt.Sprintf("%s%.6x", prefix, sha256.Sum256([]byte(rule)))
}
