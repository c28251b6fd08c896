package explorer

// scenario is a start state that serves, and the moves to try from it. One list of all moves would be too wide to
// search deeply, and most of its sequences would combine moves that have nothing to do with each other.
type scenario struct {
	name         string
	setup, moves []move
	reportsDrift bool
}

// officeOnly is the one allow-list that the moves set.
const officeOnly = "allow-rules=cidr:203.0.113.0/24"

func scenarios() []scenario {
	var (
		web     = key{home, "shop", "web"}
		webV2   = key{home, "shop", "web-v2"}
		db      = key{home, "data", "db"}
		edge    = key{cluster: home, name: "edge"}
		inner   = key{cluster: home, name: "inner"}
		webAway = key{away, "shop", "web"}
	)
	service := func(k key, s settings, ports ...int) move { return apply(manifest{key: k, settings: s, ports: ports}) }
	shared := func(k key, s settings) move { return apply(manifest{key: k, settings: s}) }
	var (
		namedWeb    = service(web, settings{"type": "REGIONAL", "name": "prod"}, 80)
		retainedWeb = service(web, settings{"deletion-policy": "retain"}, 80)
		publicEdge  = shared(edge, settings{"type": "REGIONAL"})
		webOnEdge   = service(web, settings{"shared": "edge"}, 80)
		dbOnEdge    = service(db, settings{"shared": "edge"}, 5432)
		webOnInner  = service(web, settings{"shared": "inner"}, 80)
		internal    = shared(inner, settings{"type": "REGIONAL", "network": "INTERNAL"})
	)

	return []scenario{{
		name:  "handover",
		setup: []move{namedWeb, service(webV2, settings{"type": "REGIONAL"}, 80)},
		moves: []move{
			remove(web), namedWeb, forceRemove(web),
			annotate(web, "deletion-policy=retain"), annotate(web, "disown=true"),
			annotate(webV2, "id=lb-web-1"), annotate(webV2, "network=INTERNAL"), remove(webV2),
			service(db, settings{"name": "prod", "adopt-by-name": "true"}, 80), grant(db),
		},
	}, {
		name:  "renaming",
		setup: []move{namedWeb},
		moves: []move{
			service(webV2, settings{"name": "prod", "adopt-by-name": "true"}, 80, 8080), remove(webV2),
			annotate(webV2, "network="), annotate(webV2, "network-"), annotate(webV2, "deletion-policy=delete"),
			shared(edge, settings{"id": "lb-web-1"}), dbOnEdge,
			remove(web), namedWeb, waitLong(), restartController(),
		},
	}, {
		name:  "copies",
		setup: []move{retainedWeb},
		moves: []move{
			copyTo(web, webV2), copyTo(web, db), waitLong(), grant(webV2),
			remove(web), retainedWeb, stripFinalizer(web), restartController(),
			annotate(web, "deletion-policy-"), annotate(web, "deletion-policy="), annotate(web, "deletion-policy=retian"),
		},
	}, {
		name:  "renaming-shared",
		setup: []move{publicEdge, webOnEdge},
		moves: []move{
			shared(inner, settings{"type": "REGIONAL", "id": "lb-edge-1"}), annotate(web, "shared=inner"),
			remove(edge), publicEdge, forceRemove(edge), annotate(edge, "deletion-policy=delete"),
			remove(web), webOnEdge, service(db, settings{"id": "lb-edge-1"}, 5432),
		},
	}, {
		name:  "two-clusters",
		setup: []move{namedWeb},
		moves: []move{
			copyTo(web, webAway), grant(webAway), remove(webAway), removeNode(), joinNode(away),
			remove(web), namedWeb, grant(web), annotate(web, "deletion-policy=retain"), addPort(web, 8080),
		},
	}, {
		// The other cluster is already waiting for the load balancer, which makes room for longer races.
		name:  "migrating",
		setup: []move{namedWeb, copyTo(web, webAway)},
		moves: []move{
			grant(webAway), remove(webAway), annotate(webAway, "deletion-policy=delete"), removeNode(), joinNode(away),
			remove(web), forceRemove(web), grant(web), annotate(web, "disown=true"), restartController(),
		},
	}, {
		name:  "joining",
		setup: []move{publicEdge, internal, service(web, settings{"type": "REGIONAL"}, 80, 8080)},
		moves: []move{
			annotate(web, "shared=edge"), annotate(web, "shared=inner"), annotate(web, "shared-"),
			dropPort(web, 8080), annotate(web, officeOnly), remove(web),
			service(db, settings{"network": "INTERNAL"}, 5432), annotate(edge, "id=lb-web-1"),
			remove(edge), removeNode(),
		},
	}, {
		name:  "leaving",
		setup: []move{internal, webOnInner},
		moves: []move{
			annotate(web, "shared="), annotate(web, "shared=inenr"), annotate(web, "shared-"), annotate(web, "shared=inner"),
			annotate(web, "network=EXTERNAL"), annotate(web, "disown=true"), addPort(web, 8080),
			annotate(inner, officeOnly), remove(inner), restartController(),
		},
	}, {
		name:  "access",
		setup: []move{service(web, settings{"type": "REGIONAL", "allow-rules": "cidr:203.0.113.0/24"}, 80)},
		moves: []move{
			annotate(web, "allow-rules="), annotate(web, "allow-rules-"), annotate(web, officeOnly),
			annotate(web, "allow-rules-", "alow-rules=cidr:203.0.113.0/24"),
			annotate(web, "network=INTERNAL"), annotate(web, "network="),
			addPort(web, 8080), dropPort(web, 80), refuse(firewallField), deleteInConsole("lb-web-1"),
		},
	}, {
		name: "members",
		setup: []move{
			apply(manifest{key: edge, settings: settings{"type": "REGIONAL"}, healthSource: web}),
			apply(manifest{key: web, settings: settings{"shared": "edge"}, ports: []int{80}, local: true}),
			dbOnEdge,
		},
		moves: []move{
			scaleToZero(web), deleteInConsole("lb-edge-1"), remove(edge), remove(web), forceRemove(db), dbOnEdge,
			annotate(db, "shared=egde"), annotate(db, officeOnly),
		},
	}, {
		name: "proxy-protocol",
		setup: []move{
			shared(edge, settings{"type": "REGIONAL", "enable-proxy-protocol": "true"}),
			service(web, settings{"shared": "edge", "enable-proxy-protocol": "true"}, 80),
		},
		moves: []move{
			dbOnEdge, annotate(db, "enable-proxy-protocol=true"), remove(db),
			annotate(web, "enable-proxy-protocol-"), addPort(web, 8080),
			annotate(edge, "enable-proxy-protocol-"), annotate(edge, "enable-proxy-protocol=true"),
		},
	}, {
		name: "refusals-shared",
		setup: []move{
			publicEdge,
			service(web, settings{"shared": "edge", "certificate-secret": "tls", "http3-port": "443"}, 443),
		},
		moves: []move{
			refuse(firewallField), annotate(edge, officeOnly),
			refuse(idleTimeoutField), annotate(edge, "http-idle-timeout-seconds=90"),
			inOneEdit(annotate(web, "http3-port-"), addPort(web, 8080)), dbOnEdge, renewCertificate(),
		},
	}, {
		name:  "refusals",
		setup: []move{service(web, settings{"type": "REGIONAL", "certificate-secret": "tls"}, 443, 80)},
		moves: []move{
			refuse(firewallField), annotate(web, officeOnly),
			refuse(idleTimeoutField), annotate(web, "http-idle-timeout-seconds=90"), annotate(web, "protocol=htp"),
			addPort(web, 8080), dropPort(web, 80), renewCertificate(), removeNode(), joinNode(home),
		},
	}, {
		name: "network-lb",
		setup: []move{
			shared(edge, settings{"type": "REGIONAL_NETWORK"}),
			service(web, settings{"shared": "edge"}, 80, 15021),
			service(db, settings{"type": "REGIONAL_NETWORK"}, 5432),
		},
		moves: []move{
			service(webV2, settings{"shared": "edge"}, 443, 15021), dropPort(web, 15021), remove(web),
			annotate(db, "shared=edge"), annotate(db, "shared-"), addPort(db, 80), forceRemove(edge),
		},
	}, {
		name:  "replacing",
		setup: []move{service(web, settings{"type": "REGIONAL_NETWORK", "name": "prod", "replacement-overlap": "20s"}, 80)},
		moves: []move{
			annotate(web, "type=REGIONAL"), annotate(web, "type=REGIONAL_NETWORK"), annotate(web, "network=INTERNAL"),
			annotate(web, "replacement-overlap-"), annotate(web, "deletion-policy=retain"), annotate(web, officeOnly),
			remove(web), removeNode(), restartController(),
		},
	}, {
		// An overlap that outlasts the sequence, so that each move meets a Service with two load balancers.
		name: "overlapping",
		setup: []move{
			publicEdge,
			service(web, settings{"type": "REGIONAL", "name": "prod", "replacement-overlap": "24h"}, 80, 8080),
			annotate(web, "type=REGIONAL_NETWORK"),
		},
		moves: []move{
			annotate(web, "type=REGIONAL"), annotate(web, "replacement-overlap=0s"), annotate(web, "disown=true"),
			annotate(web, officeOnly), dropPort(web, 8080), annotate(web, "shared=edge"),
			service(webV2, settings{"id": "lb-web-1"}, 80), remove(web), forceRemove(web),
		},
	}, {
		name:         "drift-report",
		reportsDrift: true,
		setup:        []move{publicEdge, webOnEdge},
		moves: []move{
			addRuleInConsole("lb-edge-1"), removeNode(), dbOnEdge, remove(db), addPort(web, 8080),
			annotate(edge, officeOnly),
		},
	}}
}
