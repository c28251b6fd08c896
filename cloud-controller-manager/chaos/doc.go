// Package chaos holds the tests that crash, starve and confuse the controller.
// CONTRIBUTING.md lists the main ones for each of the README's promises.
//
// The real wiring, queue, informers and clients run in a testing/synctest
// bubble, between a simulated cloud and a simulated Kubernetes. A crash cuts the
// process off from both at once, and a new one starts with nothing in memory.
// The checks go by what the two simulators hold, and share no logic with the
// controller. A failure prints every write, fault and event in order.
//
// The stand-in for Kubernetes has resourceVersions, preconditions, finalizers,
// patches and watches. It has no admission, schema validation, namespace deletion
// or expiring watch. Leader election and the node controllers run only in e2e.
//
// # The crash matrix
//
// A clean run of each scenario lists its writes, events included. Each write is
// then interrupted, once before and once after, and neither the end state nor the
// count of creates and deletes may differ. All of that runs in the default mode
// and in class mode, with every quirk of the simulator off and with every one on.
//
// # The churn
//
// It makes random moves on two clusters that share an account with strangers'
// load balancers, while both APIs fail and the controllers crash. The seed also
// picks the quirks and the settings. It does not fix the order of goroutines, so
// a failure may take a few runs to repeat.
//
// The moves include an unlucky operator's: copied Services, slips in the shared
// annotation, a SharedLoadBalancer that is deleted or removed by force, node ports
// that are reused at once, a worker that changes cluster, and a value that the
// API refuses.
//
// All must have settled 45 s after the faults end. That is for a resync period of
// 5 s and load balancers that provision in 2 to 4 s: a real cluster needs the
// 30 s of an unanswered create, one period, and the real provisioning time.
//
// With the race detector, each scenario runs in one mode and the churn has 4 seeds.
package chaos
