// Package traffic sends real packets through the load balancers that the
// controller configures, and counts the requests that fail. `make test-traffic`
// runs the cases, and docs/explanation/traffic.md has their figures.
//
//	traffic.Run(t, func(r *traffic.Rig) {
//		nodes := r.AddNodes(2)
//		app := r.NewApp(traffic.Server{})
//		lb := app.Expose("web")
//		app.StartPod(nodes[0])
//		lb.WaitHealthy(nodes...)
//		meter := r.StartMeter(lb.HTTP())
//		// Change something, and wait for what should follow.
//		meter.WantNoFailures()
//	})
//
// As in the harness, methods fail the test instead of returning errors.
//
// # The rig
//
// Each case runs in namespaces of its own, with no route out. That needs Linux
// with user namespaces, iproute2 and nftables. Without them a case skips, or
// fails if CI is set.
//
//   - The control plane is the built controller, a real etcd and kube-apiserver,
//     and the simulated cloud.
//   - A Node is a network namespace with its Droplet's addresses: the public one on
//     eth0, with the default route, and the private one on eth1, on a bridge.
//   - Each Node runs a real kube-proxy in nftables mode, with nodePortAddresses of
//     0.0.0.0/0, and the built node agent. The agent has the account and the
//     capabilities that the chart gives it, and a read-only /proc/sys.
//   - A Pod is a namespace with a small server. The test writes the EndpointSlices.
//   - A REGIONAL load balancer is a proxy that follows the simulator's record. A
//     network one passes the client's own packets to the Node, which replies directly.
//   - A write reaches a load balancer after 19 s.
//   - A REGIONAL load balancer checks the Droplet's private address. A network one
//     sends its checks to the Droplet, addressed to its own IP. A backend keeps its
//     health when the check changes. Healthy backends take turns; with none, every
//     connection fails.
//   - The client does not wait for earlier requests. One fails if it is refused, a
//     TCP packet goes unacknowledged for 2 s, or no reply comes in 30 s.
//
// The fields of Rig change some of that, for the controls.
//
// Services have a healthy threshold of 2 and a response timeout of 30 s. So that a
// busy machine changes no result, a Node is offered as a backend only after its
// kube-proxy's first sync, and the controller hears of a new Pod only after every
// kube-proxy has.
package traffic
