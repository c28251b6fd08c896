// Package e2e holds black-box tests of the built binaries, which run against a
// real Kubernetes API server and a simulated DigitalOcean account. Package
// harness shows how to write one.
package e2e
