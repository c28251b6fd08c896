package ownership_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// fixture starts as Service shop/web, which asks for the name "web", and an idle
// load balancer "x" of that name and with its ports. Each case edits it.
type fixture struct {
	svc       *corev1.Service
	lb        *model.LoadBalancer
	lbs       []*model.LoadBalancer
	absent    []model.LBID
	destroyed []model.DropletID
	bindings  []binding.Binding
	others    []*corev1.Service
	adoption  ownership.Adoption
	region    string
	past      ownership.Past
}

func epoch() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }

func service(namespace, name string) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: name, UID: types.UID(name + "-uid"), CreationTimestamp: metav1.NewTime(epoch()),
			Annotations: map[string]string{string(annotation.KeyName): "web"},
		},
		Spec: corev1.ServiceSpec{
			Type:  corev1.ServiceTypeLoadBalancer,
			Ports: []corev1.ServicePort{{Port: 80, NodePort: 30080}},
		},
	}
}

func newFixture(edits []edit) *fixture {
	lb := &model.LoadBalancer{ID: "x", IP: "192.0.2.1", Created: epoch(), Spec: model.Spec{
		Name:     "web",
		Region:   "nyc3",
		VPC:      "vpc",
		Type:     model.Regional,
		Backends: model.Backends{Droplets: []model.DropletID{1, 2}},
		Rules:    []model.Rule{{EntryProtocol: model.TCP, EntryPort: 80, TargetProtocol: model.TCP, TargetPort: 30080}},
	}}
	s := &fixture{
		svc:      service("shop", "web"),
		lb:       lb,
		lbs:      []*model.LoadBalancer{lb},
		adoption: ownership.AdoptIdle,
		region:   "nyc3",
	}
	for _, edit := range edits {
		edit(s)
	}
	return s
}

func (s *fixture) facts() ownership.Facts {
	index := ownership.NewIndex()
	for _, b := range s.bindings {
		index = index.With(&b)
	}
	account := &model.Account{Gone: sets.New(s.absent...)}
	for _, lb := range s.lbs {
		account = account.With(lb, epoch())
	}
	var others []*claim.Owner
	for _, svc := range s.others {
		others = append(others, claim.Filter{}.Service(svc))
	}
	owner := claim.Filter{}.Service(s.svc)
	return ownership.Snapshot{
		Adoption:  s.adoption,
		Region:    s.region,
		VPC:       "vpc",
		Droplets:  sets.New[model.DropletID](1, 2),
		LBs:       account,
		Bindings:  index,
		AllNodes:  true,
		Past:      s.past,
		Owners:    append(others, owner),
		Destroyed: sets.New(s.destroyed...),
	}.FactsFor(owner, owner.Settings.Identity.Name)
}

type edit func(*fixture)

func set(key annotation.Key, value string) edit {
	return func(s *fixture) { s.svc.Annotations[string(key)] = value }
}

func askFor(id string) edit { return set(annotation.KeyID, id) }

func policy(a ownership.Adoption) edit { return func(s *fixture) { s.adoption = a } }

func served(s *fixture) {
	s.svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: s.lb.IP}}
}
func foreign(s *fixture)             { s.lb.Backends.Droplets = []model.DropletID{98, 99} }
func mixed(s *fixture)               { s.lb.Backends.Droplets = []model.DropletID{1, 99} }
func letGo(s *fixture)               { s.past.LetGo = sets.New[model.LBID]("x", "y") }
func formerNodes(s *fixture)         { s.past.Droplets = sets.New[model.DropletID](98, 99) }
func hidden(s *fixture)              { s.lb.Backends.Droplets, s.lb.Unknown = nil, model.DropletsField }
func marked(b *v1alpha1.BindingSpec) { b.Taken = true }

// judged gives the Service a condition that only Mooring writes.
func judged(s *fixture) {
	s.svc.Status.Conditions = []metav1.Condition{{Type: report.ConditionReady, Status: metav1.ConditionTrue}}
}

func grant(id string, uid types.UID, droplets ...int) func(*v1alpha1.BindingSpec) {
	return func(b *v1alpha1.BindingSpec) {
		b.Grant = &v1alpha1.Grant{LoadBalancerID: id, ServiceUID: uid, DropletIDs: droplets}
	}
}

func unlisted(s *fixture)    { s.lbs = s.lbs[1:] }
func provedGone(s *fixture)  { unlisted(s); s.absent = append(s.absent, "x") }
func namedForUID(s *fixture) { s.lb.Name = "awebuid" }

func hostname(s *fixture) {
	s.svc.Annotations[annotation.Prefix+"hostname"] = "Shop.example.com"
	s.svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{Hostname: "shop.example.com"}}
}

func another(s *fixture) {
	y := *s.lb
	y.ID, y.Name, y.IP = "y", "other", "192.0.2.2"
	s.lbs = append(s.lbs, &y)
}

func bind(namespace, name, id string, edits ...func(*v1alpha1.BindingSpec)) edit {
	return func(s *fixture) {
		b := binding.Binding{ObjectMeta: metav1.ObjectMeta{Name: namespace + "." + name}, Spec: v1alpha1.BindingSpec{
			Service: v1alpha1.ServiceReference{
				Namespace: namespace,
				Name:      name,
				UID:       types.UID(name + "-uid"),
			},
			LoadBalancerID: id,
		}}
		for _, edit := range edits {
			edit(&b.Spec)
		}
		s.bindings = append(s.bindings, b)
	}
}

func retained(b *v1alpha1.BindingSpec) { b.Released, b.Service.UID = v1alpha1.Retained, "earlier" }

// intended records a request for the load balancer as it is at this point of the edits.
func intended(s *fixture) {
	intent := ownership.NewIntent(epoch(), s.lb.Spec, &model.Account{})
	bind("shop", "web", "", func(b *v1alpha1.BindingSpec) { b.Intents = []v1alpha1.Intent{intent} })(s)
}

func emptied(s *fixture) { s.lb.Backends.Droplets, s.destroyed = nil, []model.DropletID{1, 2} }

func tagged(tag string) edit { return func(s *fixture) { s.lb.Backends.Tag = tag } }

func network(s *fixture) { s.lb.Type, s.lb.Rules[0].TargetPort = model.RegionalNetwork, 80 }

func global(s *fixture) { s.lb.Type, s.lb.Region, s.lb.VPC, s.lb.Rules = model.Global, "", "", nil }

func futureType(s *fixture) { s.lb.Type = "ORBITAL" }

func lostOne(s *fixture) {
	bind("shop", "web", "", func(b *v1alpha1.BindingSpec) { b.LostID = "w" })(s)
}

func otherCheck(s *fixture) { s.lb.HealthCheck.Port++ }

func newer(s *fixture) { s.lb.Created = epoch().Add(3 * time.Minute) }

func rival(edits ...edit) edit {
	return func(s *fixture) {
		other := &fixture{svc: service("shop", "zrival"), lb: s.lb}
		for _, edit := range edits {
			edit(other)
		}
		s.others = append(s.others, other.svc)
	}
}

func older(s *fixture)   { s.svc.CreationTimestamp.Time = epoch().Add(-time.Hour) }
func classed(s *fixture) { s.svc.Spec.LoadBalancerClass = new("example.com/other") }

func TestDecisions(t *testing.T) {
	const (
		none, own, reclaim, adopt = ownership.None, ownership.Own, ownership.Reclaim, ownership.Adopt
		conflict, unsure, lost    = ownership.Conflict, ownership.Unsure, ownership.Lost
	)
	byName, disown := set(annotation.KeyAdoptByName, "true"), set(annotation.KeyDisown, "true")
	bound := bind("shop", "web", "x")
	for name, test := range map[string]struct {
		edits              []edit
		wanting, departing ownership.Verdict
		says               string
	}{
		"a name alone is no proof": {nil, none, none, ""},

		"global, by ID":            {[]edit{askFor("x"), global, policy(ownership.AdoptAny)}, conflict, none, `"GLOBAL"`},
		"global, by name":          {[]edit{byName, global, policy(ownership.AdoptAny)}, conflict, none, `"GLOBAL"`},
		"global, granted":          {[]edit{askFor("x"), global, bind("shop", "web", "", grant("x", "web-uid"))}, conflict, none, `"GLOBAL"`},
		"global, served":           {[]edit{global, served}, none, none, ""},
		"global, named by the UID": {[]edit{global, namedForUID}, none, none, ""},
		"global, bound":            {[]edit{bound, global}, conflict, conflict, `"GLOBAL"`},
		"global, a namesake's":     {[]edit{bind("shop", "web", "x", retained), global}, conflict, none, `"GLOBAL"`},
		"a type of the future":     {[]edit{askFor("x"), emptied, futureType}, conflict, none, `"ORBITAL"`},

		"disowned":                 {[]edit{bound, disown}, ownership.Disown, ownership.Disown, ""},
		"disown cannot be read":    {[]edit{bound, set(annotation.KeyDisown, "maybe")}, ownership.Frozen, ownership.Frozen, ""},
		"disowned during a create": {[]edit{intended, unlisted, disown}, unsure, unsure, "unanswered"},

		"ID, in use elsewhere":          {[]edit{askFor("x"), foreign}, conflict, none, "kubectl mooring adopt shop/web"},
		"ID, in use elsewhere, allow":   {[]edit{askFor("x"), foreign, policy(ownership.AdoptAny)}, adopt, none, ""},
		"ID, copied with its address":   {[]edit{askFor("x"), foreign, served}, conflict, none, "not this cluster's"},
		"ID, hand-made on our Droplets": {[]edit{askFor("x")}, conflict, none, "in use on this cluster's"},
		"ID, let go":                    {[]edit{askFor("x"), letGo}, adopt, none, ""},
		"ID, let go, on former Nodes":   {[]edit{askFor("x"), letGo, foreign, formerNodes}, adopt, none, ""},
		"ID, let go, and shared":        {[]edit{askFor("x"), letGo, mixed}, conflict, none, "and on others"},
		"ID, backends not shown":        {[]edit{askFor("x"), letGo, hidden}, conflict, none, "does not show"},
		"ID, emptied while waiting":     {[]edit{askFor("x"), emptied, bind("shop", "web", "", func(b *v1alpha1.BindingSpec) { b.AwaitedID = "x" })}, conflict, none, "only for now"},
		"ID, granted":                   {[]edit{askFor("x"), foreign, policy(ownership.AdoptNever), bind("shop", "web", "", grant("x", "web-uid", 98, 99))}, adopt, none, ""},
		"ID, granted other Droplets":    {[]edit{askFor("x"), foreign, bind("shop", "web", "", grant("x", "web-uid", 98))}, conflict, none, "adopt"},
		"ID, copied grant":              {[]edit{askFor("x"), foreign, bind("shop", "web", "", grant("x", "earlier", 98, 99))}, conflict, none, "adopt"},
		"ID, granted from a retained":   {[]edit{askFor("x"), bind("shop", "api", "x", retained), bind("shop", "web", "", grant("x", "web-uid"))}, adopt, none, ""},
		"ID, granted from a bound":      {[]edit{askFor("x"), bind("shop", "api", "x"), bind("shop", "web", "", grant("x", "web-uid"))}, conflict, none, "holds it"},
		"ID, public, for INTERNAL":      {[]edit{askFor("x"), emptied, set(annotation.Network.Key, "INTERNAL"), bind("shop", "web", "", grant("x", "web-uid"))}, conflict, none, "not INTERNAL"},
		"ID, allow-list unreadable":     {[]edit{askFor("x"), emptied, set(annotation.KeyAllowRules, "office")}, conflict, none, "who may connect"},
		"ID, and served":                {[]edit{askFor("x"), served, policy(ownership.AdoptNever)}, reclaim, reclaim, ""},
		"ID, never":                     {[]edit{askFor("x"), emptied, policy(ownership.AdoptNever)}, conflict, none, "LB_ADOPTION"},
		"ID, empty":                     {[]edit{askFor("x"), emptied}, adopt, none, ""},
		"ID in another region":          {[]edit{askFor("x"), func(s *fixture) { s.lb.Region = "ams3" }}, conflict, none, "ams3"},
		"ID in another VPC":             {[]edit{askFor("x"), func(s *fixture) { s.lb.VPC = "far" }}, conflict, none, "far"},
		"ID held":                       {[]edit{askFor("x"), served, bind("shop", "api", "x")}, conflict, none, "Service shop/api"},
		"ID held out of sight":          {[]edit{askFor("x"), bind("secret", "api", "x")}, conflict, none, "another namespace"},
		"ID held by a retained":         {[]edit{askFor("x"), bind("shop", "api", "x", retained)}, conflict, none, "kubectl mooring adopt"},
		"ID not seen":                   {[]edit{askFor("x"), served, unlisted}, unsure, unsure, ""},
		"ID proved absent":              {[]edit{askFor("x"), served, provedGone}, none, none, ""},
		"ID, older rival":               {[]edit{askFor("x"), rival(askFor("x"), older)}, conflict, none, "prior claim"},
		"ID, younger rival":             {[]edit{askFor("x"), letGo, older, rival(askFor("x"))}, adopt, none, ""},
		"ID, younger rival is served":   {[]edit{askFor("x"), older, rival(served)}, conflict, none, "prior claim"},
		"ID, served, older rival":       {[]edit{askFor("x"), served, rival(askFor("x"), older)}, reclaim, reclaim, ""},
		"ID, rival of another class":    {[]edit{askFor("x"), older, rival(askFor("x"), classed)}, conflict, none, "prior claim"},
		"ID, rival has disowned":        {[]edit{askFor("x"), rival(askFor("x"), served, classed, disown)}, adopt, none, ""},
		"ID during a create":            {[]edit{another, letGo, intended, unlisted, askFor("y")}, unsure, unsure, "unanswered"},

		"bound":                                    {[]edit{bound, mixed}, own, own, ""},
		"bound, taken":                             {[]edit{bound, foreign, policy(ownership.AdoptAny)}, ownership.Taken, ownership.Taken, "kubectl mooring adopt"},
		"bound, taken, emptied":                    {[]edit{bind("shop", "web", "x", marked), emptied}, ownership.Taken, ownership.Taken, ""},
		"bound, taken, given back":                 {[]edit{bind("shop", "web", "x", marked)}, own, own, ""},
		"bound, taken, granted":                    {[]edit{bind("shop", "web", "x", marked, grant("x", "web-uid", 98, 99)), foreign}, own, own, ""},
		"bound, on former Nodes":                   {[]edit{bound, foreign, formerNodes}, own, own, ""},
		"bound, asks for another":                  {[]edit{bound, another, letGo, askFor("y")}, adopt, own, ""},
		"bound, and is refused":                    {[]edit{bound, another, letGo, askFor("y"), policy(ownership.AdoptNever)}, own, own, "LB_ADOPTION"},
		"bound, by hostname, asks for a lookalike": {[]edit{bound, hostname, another, letGo, askFor("y"), policy(ownership.AdoptNever)}, own, own, "LB_ADOPTION"},
		"hostname beside another IP":               {[]edit{hostname, func(s *fixture) { s.svc.Status.LoadBalancer.Ingress[0].IP = "192.0.2.9" }}, none, none, ""},
		"bound, refused earlier":                   {[]edit{bind("shop", "web", "x", func(b *v1alpha1.BindingSpec) { b.LastIDAnnotation = "y" }), another, askFor("y")}, own, own, ""},
		"bound, not seen":                          {[]edit{bound, unlisted}, unsure, unsure, ""},
		"bound, proved absent":                     {[]edit{bound, provedGone}, lost, lost, ""},
		"bound twice":                              {[]edit{bound, bind("shop", "api", "x")}, conflict, conflict, "holds it too"},

		"retained":                 {[]edit{bind("shop", "web", "x", retained), policy(ownership.AdoptNever)}, adopt, none, ""},
		"retained, in use":         {[]edit{bind("shop", "web", "x", retained), foreign}, conflict, none, "not this cluster's"},
		"retained, in use, ID":     {[]edit{bind("shop", "web", "x", retained), foreign, askFor("x")}, conflict, none, "kubectl mooring release shop.web"},
		"retained, taken, emptied": {[]edit{bind("shop", "web", "x", retained, marked), emptied}, conflict, none, "only for now"},
		"bound to an older self":   {[]edit{bind("shop", "web", "x", func(b *v1alpha1.BindingSpec) { b.Service.UID = "earlier" }), served}, adopt, none, ""},
		"lost, and back":           {[]edit{bind("shop", "web", "", func(b *v1alpha1.BindingSpec) { b.LostID = "x" })}, reclaim, reclaim, ""},

		"intent":                      {[]edit{intended}, reclaim, reclaim, ""},
		"intent, clocks differ":       {[]edit{intended, func(s *fixture) { s.lb.Created = epoch().Add(-time.Minute) }}, reclaim, reclaim, ""},
		"intent, older LB":            {[]edit{intended, func(s *fixture) { s.lb.Created = epoch().Add(-time.Hour) }}, none, unsure, ""},
		"intent, known LB":            {[]edit{intended, func(s *fixture) { s.bindings[0].Spec.Intents[0].KnownID = "x" }}, none, unsure, ""},
		"intent, other Droplets":      {[]edit{intended, mixed, func(s *fixture) { s.destroyed = []model.DropletID{2} }}, none, unsure, ""},
		"intent, other ports":         {[]edit{intended, func(s *fixture) { s.lb.Rules[0].TargetPort++ }}, none, unsure, ""},
		"intent, other type":          {[]edit{intended, func(s *fixture) { s.lb.Type = model.RegionalNetwork }}, none, unsure, ""},
		"intent, fewer Droplets":      {[]edit{intended, func(s *fixture) { s.lb.Backends.Droplets = []model.DropletID{1} }}, none, unsure, ""},
		"intent, a Droplet destroyed": {[]edit{intended, func(s *fixture) { s.lb.Backends.Droplets, s.destroyed = []model.DropletID{1}, []model.DropletID{2} }}, reclaim, reclaim, ""},
		"intent, held by another":     {[]edit{intended, bind("shop", "api", "x")}, none, unsure, ""},

		"intent, Droplets vouch for it":      {[]edit{intended, otherCheck}, reclaim, reclaim, ""},
		"intent, all destroyed":              {[]edit{intended, emptied}, reclaim, reclaim, ""},
		"intent, all destroyed, other check": {[]edit{intended, emptied, otherCheck}, none, unsure, ""},
		"intent, newer LB":                   {[]edit{intended, newer}, none, unsure, ""},

		"default name":                   {[]edit{namedForUID}, reclaim, reclaim, ""},
		"default name, in use":           {[]edit{namedForUID, foreign}, none, none, ""},
		"default name, held":             {[]edit{namedForUID, bind("shop", "api", "x")}, none, none, ""},
		"default name, region unknown":   {[]edit{namedForUID, func(s *fixture) { s.region = "" }}, unsure, unsure, "REGION"},
		"name and address":               {[]edit{served}, reclaim, reclaim, ""},
		"name and address, in use":       {[]edit{served, foreign}, none, none, ""},
		"address alone":                  {[]edit{served, func(s *fixture) { s.lb.Name = "other" }}, reclaim, reclaim, ""},
		"address, and a stale Droplet":   {[]edit{served, mixed}, reclaim, reclaim, ""},
		"default name, empty":            {[]edit{namedForUID, emptied}, reclaim, reclaim, ""},
		"default name, let go, INTERNAL": {[]edit{namedForUID, letGo, set(annotation.Network.Key, "INTERNAL")}, none, none, ""},
		"default name, let go":           {[]edit{namedForUID, letGo}, reclaim, none, ""},
		"name, hostname and rules":       {[]edit{hostname}, reclaim, reclaim, ""},
		"name and hostname only":         {[]edit{hostname, func(s *fixture) { s.lb.Rules[0].TargetPort++ }}, none, none, ""},

		"hostname, network LB":            {[]edit{hostname, network}, reclaim, reclaim, ""},
		"hostname, empty network LB":      {[]edit{hostname, network, emptied}, none, none, ""},
		"hostname, empty REGIONAL LB":     {[]edit{hostname, emptied}, none, none, ""},
		"hostname that Mooring published": {[]edit{hostname, judged}, none, none, ""},
		"address after a lost LB":         {[]edit{served, lostOne}, reclaim, reclaim, ""},
		"retained, in use, own ID": {[]edit{bind("shop", "web", "x", func(b *v1alpha1.BindingSpec) {
			b.Released, b.IDAnnotation = v1alpha1.Retained, v1alpha1.AnnotationWritten
		}), foreign, askFor("x")}, conflict, none, "kubectl mooring adopt"},
		"retained, own empty tag":     {[]edit{bind("shop", "web", "x", retained), emptied, tagged("mooring:1:2")}, adopt, none, ""},
		"retained, foreign empty tag": {[]edit{bind("shop", "web", "x", retained), emptied, tagged("pool")}, conflict, none, "somebody else tags"},

		"by name":         {[]edit{byName, emptied}, adopt, none, ""},
		"by name, in use": {[]edit{byName, foreign}, conflict, none, "to a free name"},
		"by name, held":   {[]edit{byName, bind("shop", "api", "x")}, conflict, none, "adopt-by-name"},
		"by name, never":  {[]edit{byName, emptied, policy(ownership.AdoptNever)}, conflict, none, "LB_ADOPTION"},
		"by name, free":   {[]edit{byName, unlisted}, none, none, ""},
	} {
		t.Run(name, func(t *testing.T) {
			e := newFixture(test.edits).facts()
			d := ownership.Decide(e)
			if d.Verdict != test.wanting || !strings.Contains(d.Why+d.Refusal, test.says) {
				t.Errorf("Decide = %+v, want %s, saying %q", d, test.wanting, test.says)
			}
			if strings.Contains(d.Why, "secret") {
				t.Errorf("the message names another namespace: %s", d.Why)
			}
			if d := ownership.DecideDeletion(e); d.Verdict != test.departing {
				t.Errorf("DecideDeletion = %+v, want %s", d, test.departing)
			}
		})
	}
}
