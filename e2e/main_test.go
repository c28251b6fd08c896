package e2e

import (
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
