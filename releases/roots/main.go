// Command roots prints Mozilla's CA roots as PEM, for the image.
//
// They come from a module that go.mod pins. The build machine's own list would
// differ between machines, and may have private authorities in it.
package main

import (
	"encoding/pem"
	"log"
	"os"

	"golang.org/x/crypto/x509roots/fallback/bundle"
)

func main() {
	for root := range bundle.Roots() {
		// Mozilla trusts such a root only in part, which a PEM file cannot express.
		if root.Constraint != nil {
			continue
		}
		if err := pem.Encode(os.Stdout, &pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate}); err != nil {
			log.Fatal(err)
		}
	}
}
