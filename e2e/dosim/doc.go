// Package dosim simulates the DigitalOcean API, awkward parts included.
//
// A [Sim] is an [http.Handler] and an in-memory [http.RoundTripper]. It starts
// no goroutine and derives its state from timestamps, so it works inside a
// testing/synctest bubble. The same seed and requests give the same replies.
//
// The methods of [Account] are the console: they change the cloud behind the
// client's back, and are neither logged nor counted. Those that take an ID
// report whether it exists. Everything is safe for concurrent use.
//
//	sim := dosim.New(dosim.Config{Seed: 1, ProvisionTime: time.Second, Quirks: dosim.AllQuirks()})
//	server := httptest.NewServer(sim) // for DO_OVERRIDE_URL and DO_METADATA_URL
//	mark := sim.Mark()
//	sim.Inject(dosim.Fault{ // lose the reply to the next create
//		Match: dosim.Match{Method: "POST", Path: dosim.PathLBs},
//		Count: 1, Drop: true, AfterEffect: true,
//	})
//	// Run the controller, then:
//	writes := sim.Since(mark).Writes()
//
// # Guesses
//
// Each of the [Quirks] switches a behaviour that is not known for sure. Error
// messages that are not public are made up, so a client must not depend on them.
// Where the API's behaviour is not known and there is no quirk:
//
//   - A load balancer created with tags needs the scope tag:create, and creates
//     the tags. Tagging a batch with a missing resource is 404 and tags nothing.
//   - Any UUID is a project, any subnet exists, and any unused IPv4 address can
//     be brought. A VPC must exist.
//   - A network load balancer stores PROXY protocol and cookie settings, but
//     refuses a certificate and rules other than TCP and UDP.
//   - A GLOBAL load balancer ignores a request's region, VPC and rules.
//   - size_unit in a request for ams2, nyc2 or sfo1 is 422. Replies there still
//     hold both it and size.
//   - A resize that comes too soon is 422, and the rest of that request is not applied.
//   - Filtering Droplets by name or tag leaves out GPU Droplets, as the default list does.
//   - Health samples name a backend node-<Droplet ID>.
//   - A throttled call does not count against the allowance.
//   - A firewall is "succeeded" at once, unless it is told to fail.
//   - A load balancer accepts a certificate that is "pending" or "error".
//   - Only custom certificates can be created. An upload is 422 if its key does
//     not match or it has expired; its chain is not verified.
package dosim
