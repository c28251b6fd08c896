// Package explorer holds a test that tries every short sequence of ordinary edits on the real engine, and checks the
// seven invariants after each.
//
//	make explore DEPTH=5                    # every scenario
//	make explore DEPTH=4 SCENARIO=joining   # the scenarios that match a regular expression
//	make explore SCENARIO=joining STEPS=1   # also print each step of the engine in a sequence that fails
//
// # The world
//
// There is one account, in memory, and two clusters with three Nodes between them. The owners are three Services in
// two namespaces, and two SharedLoadBalancers. Each scenario (scenarios_test.go) is a start state that serves, with
// the moves (moves_test.go) that make sense there.
//
// # The search
//
// The search is breadth first, so the sequence that it prints for a violation is a shortest one. After each move the
// engine runs until it has changed nothing for a whole resync period. A state is not explored again if one has been
// seen that differs only in times, UIDs, resourceVersions, the text of conditions, or the controller's memory. A
// sequence ends at a step that breaks an invariant, but goes on from a state at rest that does, so that one fault does
// not hide the next.
//
// The search also tries races, in which a second move does not wait for the engine to finish with the first. The
// second move is made together with the first; or just before any one write of the engine, with the watch behind; or
// so that the engine reads it from the API server while its watch has shown neither. A race counts as three moves,
// because there are so many more of them. The controller's list of load balancers is always a second old when a move
// is made, which is as stale as it can be without being read again.
//
// Requests do not time out here, and replies are complete. Package chaos covers those faults.
//
// # The checks
//
// Each invariant has a file, and a row in checks_test.go. The checks go by what a user can see: the account, the
// owners with their status and events, and the columns of kubectl get lbb. They share no logic with the engine.
//
// Only the adapter files import the product. They stand in for package controller/loadbalancer, so a new step or
// a new field of the engine's input needs a line there. Besides the engine's entry points, they use only what it takes
// to build a snapshot, and to refuse a second holder of a load balancer as the store of bindings does.
package explorer
