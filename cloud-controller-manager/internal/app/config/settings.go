package config

import (
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/instance"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/crd"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

const (
	tokenVariable        = "DO_ACCESS_TOKEN"
	tokenFileVariable    = "DO_ACCESS_TOKEN_FILE"
	clusterNameVariable  = "CLUSTER_NAME"
	classVariable        = "LB_CLASS"
	nameTemplateVariable = "LB_NAME_TEMPLATE"
	firewallNameVariable = "PUBLIC_ACCESS_FIREWALL_NAME"
	firewallTagsVariable = "PUBLIC_ACCESS_FIREWALL_TAGS"

	frameworkClusterName = "kubernetes"
	clusterIDTag         = "k8s:"
)

// Setting declares one setting.
type Setting struct {
	// Name is the environment variable.
	Name    string
	Default string
	// Doc is in Markdown.
	Doc string

	// private keeps the value out of errors, because it may be the token.
	private bool
	schema  Schema
	set     func(*Config, string) error
}

// Flag is the setting's flag. The token has none, because a command line is public.
func (s Setting) Flag() string {
	if s.Name == tokenVariable {
		return ""
	}
	return strings.ReplaceAll(strings.ToLower(s.Name), "_", "-")
}

func declare[T any](name, fallback string, written syntax[T], field func(*Config) *T, doc string) Setting {
	return Setting{
		Name: name, Default: fallback, Doc: doc, private: strings.HasPrefix(name, tokenVariable), schema: written.schema,
		set: func(c *Config, text string) error {
			value, err := written.parse(text)
			if err == nil {
				*field(c) = value
			}
			return err
		},
	}
}

// Settings lists every setting.
func Settings() []Setting {
	return []Setting{
		declare(tokenVariable, "", notInChart(doapi.StaticToken), func(c *Config) **doapi.Token { return &c.Token },
			"The DigitalOcean token. Outer white space is trimmed."),
		declare(tokenFileVariable, "", notInChart(doapi.FileToken), func(c *Config) **doapi.Token { return &c.Token },
			"A file with the token. It is read again when it changes, and is used in place of `DO_ACCESS_TOKEN`."),
		declare("DO_OVERRIDE_URL", "", asText(httpURL), func(c *Config) *string { return &c.APIURL },
			"The API's base URL, instead of DigitalOcean's."),
		declare(
			"DO_METADATA_URL",
			"http://169.254.169.254",
			asText(httpURL),
			func(c *Config) *string { return &c.MetadataURL },
			"The Droplet metadata service, asked for the region as a last resort.",
		),
		declare("DO_API_RATE_LIMIT_QPS", "", qps(), func(c *Config) *float64 { return &c.RateLimitQPS },
			"A fixed cap on API requests a second, on top of the API's own limits. 0 means none."),

		declare("REGION", "", slug("the slug of a region, such as nyc3"), func(c *Config) *string { return &c.Region },
			"The cluster's region, such as `nyc3`. By default it comes from the Nodes, or else from the metadata service."),
		declare("DO_CLUSTER_VPC_ID", "", slug("the ID, which is a UUID"), func(c *Config) *string { return &c.VPC },
			"The VPC of new load balancers. By default it is the VPC of the Nodes' Droplets."),
		declare("DO_CLUSTER_ID", "", asText(clusterID), func(c *Config) *string { return &c.ClusterID },
			"The cluster's ID. Every load balancer gets the tag `k8s:<ID>`."),
		declare(
			clusterNameVariable,
			"",
			clusterName(),
			func(c *Config) *string { return &c.ClusterName },
			"The cluster's readable name: at most 27 letters, digits and hyphens. "+
				"Every load balancer gets the tag `k8s-cluster:<name>`. Mooring stores the name, and refuses a different one.",
		),

		declare(classVariable, "", asText(className), func(c *Config) *string { return &c.Class },
			"Turns on class mode: manage only the Services with this `loadBalancerClass`, and do not change Nodes."),
		declare(
			"DEFAULT_LB_TYPE",
			"",
			oneOf(model.Regional, model.RegionalNetwork),
			func(c *Config) *model.Type { return &c.DefaultType },
			"The type of a new load balancer whose Service does not set one: `REGIONAL` or `REGIONAL_NETWORK`.",
		),
		declare("ANNOTATE_SERVICES", "true", boolean(), func(c *Config) *bool { return &c.AnnotateServices },
			"Write the load balancer's ID on its Service, once, for other tools to read."),
		declare(
			"LB_ADOPTION",
			string(ownership.AdoptIdle),
			oneOf(ownership.AdoptAny, ownership.AdoptIdle, ownership.AdoptNever),
			func(c *Config) *ownership.Adoption { return &c.Adoption },
			"Which load balancers a Service can adopt without a grant from `kubectl mooring adopt`. "+
				"With `idle`, those that nobody uses. With `allow`, any in the VPC, even one that another cluster uses. "+
				"With `never`, only one that was kept for a Service of its name, or is handed over to it. "+
				"One that is kept for another Service always needs a grant.",
		),
		declare(
			"LB_RESYNC_PERIOD",
			"1m",
			asText(period),
			func(c *Config) *time.Duration { return &c.ResyncPeriod },
			"The resync period: how often Mooring compares every load balancer with its owner, and retries refused requests.",
		),
		declare(
			"LB_DRIFT_POLICY",
			string(drift.Repair),
			oneOf(drift.Repair, drift.Report),
			func(c *Config) *drift.Policy { return &c.DriftPolicy },
			"What to do about edits made outside Kubernetes: `repair` or `report`.",
		),
		declare(
			"LB_BACKEND_MODE",
			string(BackendIDs),
			oneOf(BackendIDs, BackendTag),
			func(c *Config) *BackendMode { return &c.BackendMode },
			"How load balancers select their Droplets: by `ids` or by `tag`. "+
				"With `tag`, a Node change takes the same few API calls for any number of load balancers.",
		),
		declare(
			nameTemplateVariable,
			"",
			asText(desired.ParseNameTemplate),
			func(c *Config) *desired.NameTemplate { return &c.NameTemplate },
			"The name of a new load balancer whose Service does not set one. It can have the placeholders `{cluster}`, "+
				"`{region}`, `{namespace}`, `{name}` and `{hash}`.",
		),
		declare(
			"LB_DEFAULT_ANNOTATIONS",
			"",
			defaultAnnotations(),
			func(c *Config) *annotation.Defaults { return &c.DefaultAnnotations },
			"Annotations for every Service, as a JSON or YAML map or as `key=value` pairs. A Service's own value wins.",
		),
		declare("LB_TAGS", "", tagList(), func(c *Config) *[]string { return &c.ExtraTags },
			"More tags for every load balancer, separated by commas."),
		declare(
			"LB_CERTIFICATE_NAMESPACES",
			"",
			notInChart(namespaceList),
			func(c *Config) *[]string { return &c.CertificateNamespaces },
			"The namespaces whose Services may take a [certificate from a Secret](../guides/serve-https.md), "+
				"separated by commas, or `*` for all. By default, no Secret is read.",
		),

		declare(firewallNameVariable, "", firewallName(), func(c *Config) *string { return &c.FirewallName },
			"The name of the worker firewall to manage. It is ignored with `LB_CLASS`."),
		declare(firewallTagsVariable, "", firewallTags(), func(c *Config) *[]string { return &c.FirewallTags },
			"The Droplet tags that the worker firewall applies to: at most 5, separated by commas. They must exist."),

		declare(
			"CONTROL_PLANE_NODE_LABELS",
			"",
			asText(instance.ParseLabels),
			func(c *Config) *instance.LabelSet { return &c.NodeLabels.ControlPlane },
			"Labels for new Nodes with the control-plane role: `key1=value1,key2=value2`.",
		),
		declare(
			"WORKER_NODE_LABELS",
			"",
			asText(instance.ParseLabels),
			func(c *Config) *instance.LabelSet { return &c.NodeLabels.Worker },
			"Labels for other new Nodes: `key1=value1,key2=value2`.",
		),
		declare(
			"NODE_POOL_LABELS",
			"",
			asText(instance.ParsePools),
			func(c *Config) *[]instance.Pool { return &c.NodeLabels.Pools },
			"Labels for new workers by Droplet tag, instead of `WORKER_NODE_LABELS`: "+
				"`tag1:key1=value1,key2=value2;tag2:key3=value3`. The first pool that matches wins.",
		),

		declare(
			"CRD_MANAGEMENT",
			string(crd.Update),
			oneOf(crd.Update, crd.Install, crd.None),
			func(c *Config) *crd.Management { return &c.CRDManagement },
			"`update` installs and updates Mooring's CRDs, `install` only installs a missing one, and `none` does neither.",
		),
		declare("METRICS_ADDR", "", notInChart(listenAddress), func(c *Config) *string { return &c.MetricsAddr },
			"Where to serve `/metrics` over plain HTTP, such as `:9090`."),
		declare(
			"DEBUG_ADDR",
			"",
			asText(listenAddress),
			func(c *Config) *string { return &c.DebugAddr },
			"Where to serve `/healthz` over plain HTTP. It returns 200 if the token works and the controller can do its "+
				"work, and otherwise 500. The result is cached for one resync period, and for at most a minute.",
		),
	}
}
