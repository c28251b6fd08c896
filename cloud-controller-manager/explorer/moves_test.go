package explorer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// move is one thing that a person or a tool does. To add one, write a function here, and list it in a scenario.
type move struct {
	// text reads as a kubectl command, with annotations by their short keys. What kubectl cannot do is a comment.
	text string
	// apply makes the move. It returns false if the move is impossible, or would change nothing.
	apply func(*world) bool
	// edits is the owner that the move changes, if any.
	edits key
	// slow is set for a move that takes minutes, and so is in no race.
	slow bool
}

// kubectl returns the start of a command about an owner.
func kubectl(verb string, k key) string {
	command := "kubectl"
	if k.cluster == away {
		command += " --context=away"
	}
	if k.isShared() {
		return fmt.Sprintf("%s %s slb %s", command, verb, k.name)
	}
	return fmt.Sprintf("%s -n %s %s service %s", command, k.namespace, verb, k.name)
}

// manifest is an owner as it is in Git.
type manifest struct {
	key
	settings     settings
	ports        []int
	local        bool
	healthSource key
}

// apply creates an owner, or creates it again after its deletion.
func apply(m manifest) move {
	text := kubectl("create", m.key)
	for _, number := range m.ports {
		text += fmt.Sprintf(" --port=%d", number)
	}
	for _, k := range slices.Sorted(maps.Keys(m.settings)) {
		text += fmt.Sprintf(" %s=%s", k, m.settings[k])
	}
	if m.local {
		text += " externalTrafficPolicy=Local"
	}
	if m.healthSource != (key{}) {
		text += " healthSource=" + m.healthSource.String()
	}
	return move{text: text, edits: m.key, apply: func(w *world) bool {
		if w.owner(m.key) != nil {
			return false
		}
		o := owner{key: m.key, settings: m.settings, typedID: m.settings["id"] != ""}
		o.local, o.healthSource = m.local, m.healthSource
		for _, number := range m.ports {
			o.ports = append(o.ports, port{number: number})
		}
		w.create(o)
		return true
	}}
}

// copyTo makes a copy of an owner under another name, with all its annotations.
func copyTo(from, to key) move {
	text := fmt.Sprintf("%s -o yaml | sed … | kubectl create -f -   # a copy, as %s", kubectl("get", from), to)
	return move{text: text, edits: to, apply: func(w *world) bool {
		original := w.owner(from)
		if original == nil {
			return false
		}
		m := manifest{key: to, settings: original.settings}
		for _, p := range original.ports {
			m.ports = append(m.ports, p.number)
		}
		return apply(m).apply(w)
	}}
}

func remove(k key) move {
	return edit(kubectl("delete", k), k, func(o *owner) { o.deleting = true })
}

// forceRemove deletes an owner and takes its finalizer off, so that it goes without clean-up.
func forceRemove(k key) move {
	text := kubectl("delete", k) + " --wait=false; " + kubectl("patch", k) + ` -p '{"metadata":{"finalizers":null}}'`
	return move{text: text, edits: k, apply: func(w *world) bool {
		o := w.owner(k)
		if o == nil {
			return false
		}
		w.update(k, func(o *owner) { o.deleting, o.finalizer = true, false })
		w.notes.add(note{what: removedByForce, owner: o.uid})
		return true
	}}
}

// stripFinalizer is what an operator does that knows only its own finalizers.
func stripFinalizer(k key) move {
	return edit(kubectl("patch", k)+` -p '{"metadata":{"finalizers":null}}'`, k, func(o *owner) { o.finalizer = false })
}

// edit changes an owner that exists and is not being deleted.
func edit(text string, k key, change func(*owner)) move {
	return move{text: text, edits: k, apply: func(w *world) bool {
		was := w.owner(k)
		if was == nil || was.deleting {
			return false
		}
		is := w.update(k, func(o *owner) {
			change(o)
			o.generation++
		})
		return !sameSpec(was, is) || was.deleting != is.deleting || was.finalizer != is.finalizer
	}}
}

func sameSpec(a, b *owner) bool {
	return maps.Equal(a.settings, b.settings) && slices.Equal(a.ports, b.ports) && a.healthSource == b.healthSource
}

// annotate takes its arguments as kubectl does: key=value sets a key, and key- drops it.
// For a SharedLoadBalancer it changes spec.settings, and id stands for spec.loadBalancerID.
func annotate(k key, args ...string) move {
	verb := "annotate"
	if k.isShared() {
		verb = "patch"
	}
	return edit(kubectl(verb, k)+" "+strings.Join(args, " "), k, func(o *owner) {
		for _, arg := range args {
			name, value, sets := strings.Cut(arg, "=")
			if sets {
				o.settings[name] = value
			} else {
				name = strings.TrimSuffix(name, "-")
				delete(o.settings, name)
			}
			if name == "id" {
				o.typedID = sets
			}
		}
	})
}

func addPort(k key, number int) move {
	return edit(fmt.Sprintf("%s   # add port %d", kubectl("edit", k), number), k, func(o *owner) {
		if !o.hasPort(number) {
			o.ports = append(o.ports, port{number: number})
		}
	})
}

func dropPort(k key, number int) move {
	return edit(fmt.Sprintf("%s   # drop port %d", kubectl("edit", k), number), k, func(o *owner) {
		if len(o.ports) > 1 {
			o.ports = slices.DeleteFunc(o.ports, func(p port) bool { return p.number == number })
		}
	})
}

// inOneEdit makes two changes of one owner at once.
func inOneEdit(first, second move) move {
	text := fmt.Sprintf("%s, and in the same edit: %s", first.text, second.text)
	return move{text: text, edits: first.edits, apply: func(w *world) bool { return first.apply(w) && second.apply(w) }}
}

// grant gives an owner the load balancer that it is waiting for.
func grant(k key) move {
	text := "kubectl mooring adopt " + strings.TrimSuffix(k.String(), " (away)")
	if k.cluster == away {
		text += " --context=away"
	}
	return move{text: text, apply: func(w *world) bool {
		o := w.owner(k)
		if o == nil || o.deleting {
			return false
		}
		id := w.grant(o)
		w.notes.add(note{what: granted, owner: o.uid, lb: id})
		return id != ""
	}}
}

// scaleToZero takes away a Service's Pods.
func scaleToZero(k key) move {
	text := fmt.Sprintf("kubectl -n %s scale deployment %s --replicas=0", k.namespace, k.name)
	return move{text: text, apply: func(w *world) bool {
		if o := w.owner(k); o == nil || o.noPods {
			return false
		}
		w.update(k, func(o *owner) { o.noPods = true })
		return true
	}}
}

func renewCertificate() move {
	return move{text: "cmctl renew tls", apply: func(w *world) bool {
		if w.renewals > 0 {
			return false // a second renewal would show nothing new
		}
		w.renewals++
		w.list(home) // the controller uploads the Secret, and so knows of the new certificate
		return true
	}}
}

// removeNode takes the second worker out of the home cluster. Its Droplet lives on.
func removeNode() move {
	return move{text: "kubectl delete node node-2", apply: func(w *world) bool {
		if w.nodes[1] != home {
			return false
		}
		w.nodes[1] = nowhere
		return true
	}}
}

// joinNode makes that Droplet a Node again, of either cluster.
func joinNode(c cluster) move {
	text := fmt.Sprintf("kubeadm join   # the Droplet of node-2 joins the cluster %s", c)
	return move{text: text, slow: true, apply: func(w *world) bool {
		if w.nodes[1] != nowhere {
			return false
		}
		w.nodes[1] = c
		return true
	}}
}

func restartController() move {
	return move{text: "kubectl -n kube-system rollout restart deployment mooring", apply: func(w *world) bool {
		w.controllers[home].restart()
		return true
	}}
}

// waitLong lets so much time pass that every request for a load balancer counts as old.
func waitLong() move {
	return move{text: "# 61 resync periods pass", slow: true, apply: func(w *world) bool {
		w.now = w.now.Add(61 * resyncPeriod)
		for _, lb := range w.account.lbs {
			for _, o := range w.owners {
				if h, held := w.holder(o.cluster, lb.ID); o.asksFor(lb) && held && h.uid != o.uid {
					w.notes.add(note{what: askedLongAgo, owner: o.uid, lb: lb.ID})
				}
			}
		}
		return true
	}}
}

func refuse(f field) move {
	return move{text: fmt.Sprintf("# DigitalOcean begins to refuse any change of %s", f), apply: func(w *world) bool {
		already := w.account.refused[f]
		w.account.refused = with(w.account.refused, f, true)
		return !already
	}}
}

func deleteInConsole(id lbID) move {
	return move{text: "doctl compute load-balancer delete " + string(id), apply: func(w *world) bool {
		exists := w.account.lb(id) != nil
		w.account.delete(id)
		return exists
	}}
}

// consolePort is the port of the rule that somebody adds by hand.
const consolePort = 2222

// addRuleInConsole is slow because no controller can keep a rule that it has not had the time to see.
func addRuleInConsole(id lbID) move {
	text := fmt.Sprintf("doctl compute load-balancer add-forwarding-rules %s   # port %d", id, consolePort)
	return move{text: text, slow: true, apply: func(w *world) bool {
		was := w.account.lb(id)
		if was == nil || hasRuleOn(was, consolePort) {
			return false
		}
		lb := *was
		added := rule{EntryProtocol: "tcp", EntryPort: consolePort, TargetProtocol: "tcp", TargetPort: 22}
		lb.Rules = append(slices.Clip(lb.Rules), added)
		w.account.put(&lb)
		return true
	}}
}
