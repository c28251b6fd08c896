// Package upgrade tests the working tree against what each release stored and documented.
//
// The files in testdata were recorded from each release's own binaries, by
// "make record-release". "make test-upgrade" runs the releases themselves.
// The private keys in the recorded Secrets were made for the recording, and protect nothing.
package upgrade
