// Package publish tests a release as its users get it: the image and the chart
// from a registry on loopback, and the plugin through krew.
//
// It builds for several platforms, so it runs only under "make test-image".
package publish
