// Package config reads and validates Mooring's settings, all at once. Each is
// declared once, in settings.go, as an environment variable and a flag.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/instance"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/crd"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// BackendMode is how load balancers name their Droplets.
type BackendMode string

// The values of LB_BACKEND_MODE.
const (
	BackendIDs BackendMode = "ids"
	BackendTag BackendMode = "tag"
)

// Config is the validated settings.
type Config struct {
	Token        *doapi.Token
	APIURL       string
	MetadataURL  string
	RateLimitQPS float64

	Region, VPC            string
	ClusterID, ClusterName string

	Class              string
	DefaultType        model.Type
	AnnotateServices   bool
	Adoption           ownership.Adoption
	ResyncPeriod       time.Duration
	DriftPolicy        drift.Policy
	BackendMode        BackendMode
	NameTemplate       desired.NameTemplate
	DefaultAnnotations annotation.Defaults
	ExtraTags          []string
	// CertificateNamespaces are those whose Secrets may be uploaded, or "*".
	CertificateNamespaces []string

	FirewallName string
	FirewallTags []string

	NodeLabels    instance.Labels
	CRDManagement crd.Management

	MetricsAddr, DebugAddr string

	// Warnings are about settings that were passed over.
	Warnings []string
}

// Source is where settings come from.
type Source struct {
	// Flags, if any, must have had AddFlags and been parsed. They win over variables.
	Flags  *pflag.FlagSet
	Getenv func(string) string
	// TokenOptional is for uses that can do without the cloud.
	TokenOptional bool
}

// AddFlags declares the settings' flags, but for those that the set has already.
func AddFlags(flags *pflag.FlagSet, except ...string) {
	for _, s := range Settings() {
		name := s.Flag()
		if name == "" || slices.Contains(except, name) {
			continue
		}
		flags.String(name, s.Default, fmt.Sprintf("%s [%s]", withoutMarkdown(s.Doc), s.Name))
		if s.Default == "true" {
			flags.Lookup(name).NoOptDefVal = "true"
		}
	}
}

var markdownLink = regexp.MustCompile(`\[([^]]+)\]\([^)]+\)`)

// withoutMarkdown makes a setting's line of the manual fit for a terminal.
func withoutMarkdown(doc string) string {
	return strings.ReplaceAll(markdownLink.ReplaceAllString(doc, "$1"), "`", "")
}

// Load reads every setting. Its error lists all that is wrong.
func Load(src Source) (Config, error) {
	var c Config
	var problems []string
	given := map[string]bool{}
	for _, s := range Settings() {
		value, from := src.value(s, &c)
		given[s.Name] = value != ""
		value = cmp.Or(value, s.Default)
		if value == "" {
			continue
		}
		if err := s.set(&c, value); err != nil {
			if !s.private {
				from += " " + annotation.Quote(value)
			}
			problems = append(problems, from+": "+strings.ReplaceAll(err.Error(), "\n", "; "))
		}
	}

	if !given[tokenVariable] && !given[tokenFileVariable] && !src.TokenOptional {
		problems = append(
			problems,
			tokenVariable+" is not set: give a DigitalOcean token in it, or in the file that "+tokenFileVariable+" names",
		)
	}
	if given[firewallNameVariable] != given[firewallTagsVariable] {
		problems = append(problems, firewallNameVariable+" and "+firewallTagsVariable+" go together: set both or neither")
	}
	if c.Class != "" && c.FirewallName != "" {
		c.Warnings = append(
			c.Warnings,
			"Ignoring "+firewallNameVariable+": with LB_CLASS, "+
				"the worker firewall is left to the cluster's other controller manager",
		)
		c.FirewallName, c.FirewallTags = "", nil
	}
	if c.NameTemplate.UsesCluster() && !given[clusterNameVariable] {
		problems = append(problems, "LB_NAME_TEMPLATE uses {cluster}: set "+clusterNameVariable)
	}
	if len(problems) > 0 {
		return c, errors.New("invalid settings:\n  - " + strings.Join(problems, "\n  - "))
	}
	return c, nil
}

// value returns a setting's text, and the name under which it was given.
func (src Source) value(s Setting, c *Config) (value, from string) {
	if src.Flags != nil && s.Flag() != "" && src.Flags.Changed(s.Flag()) {
		value = strings.TrimSpace(src.Flags.Lookup(s.Flag()).Value.String())
		switch {
		case s.Name != clusterNameVariable:
			return value, fmt.Sprintf("--%s (%s)", s.Flag(), s.Name)
		case value == frameworkClusterName || value == "":
		case checkClusterName(value) != nil:
			// The flag is the framework's, so a manifest from before Mooring may have anything in it.
			c.Warnings = append(
				c.Warnings,
				fmt.Sprintf("Ignoring --cluster-name %s: %v", annotation.Quote(value), checkClusterName(value)),
			)
		default:
			return value, "--" + s.Flag()
		}
	}
	value = strings.TrimSpace(src.Getenv(s.Name))
	if s.Name == clusterNameVariable && value == frameworkClusterName {
		value = ""
	}
	return value, s.Name
}

// LBTags returns the tags for every load balancer, sorted.
func (c Config) LBTags() []string {
	tags := slices.Clone(c.ExtraTags)
	if c.ClusterID != "" {
		tags = append(tags, clusterIDTag+c.ClusterID)
	}
	if c.ClusterName != "" {
		tags = append(tags, "k8s-cluster:"+c.ClusterName)
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// Cluster returns what the builder needs to know of the cluster.
func (c Config) Cluster() desired.Cluster {
	return desired.Cluster{
		Name:         c.ClusterName,
		Region:       c.Region,
		VPC:          c.VPC,
		DefaultType:  c.DefaultType,
		NameTemplate: c.NameTemplate,
	}
}

// Identity returns what the settings say of who and where the cluster is.
func (c Config) Identity() cluster.Info {
	return cluster.Info{
		Place: cluster.Place{Region: c.Region, VPC: c.VPC},
		ID:    c.ClusterID,
		Name:  c.ClusterName,
		Guest: c.Class != "" && c.ClusterID == "",
	}
}

// Filter says which Services the controller serves.
func (c Config) Filter() claim.Filter {
	return claim.Filter{Class: c.Class, Defaults: c.DefaultAnnotations}
}

// Secrets says whose Secrets may be used, for a program that reads none.
func (c Config) Secrets() certificate.Secrets {
	return certificate.Secrets{Namespaces: c.CertificateNamespaces}
}

// Policy is what the engine needs of the settings.
func (c Config) Policy() snapshot.Policy {
	return snapshot.Policy{
		Annotate:     c.AnnotateServices,
		Adoption:     c.Adoption,
		Drift:        c.DriftPolicy,
		ResyncPeriod: c.ResyncPeriod,
		LBTags:       c.LBTags(),
	}
}

// Caches returns the part of every snapshot that comes from the settings. The caller adds what it has read.
func (c Config) Caches() snapshot.Caches {
	return snapshot.Caches{Filter: c.Filter(), Policy: c.Policy(), Cluster: c.Cluster(), Secrets: c.Secrets()}
}
