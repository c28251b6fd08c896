package controllerconfig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
)

const (
	tokenVariable     = "DO_ACCESS_TOKEN"
	tokenFileVariable = "DO_ACCESS_TOKEN_FILE"
	urlVariable       = "DO_OVERRIDE_URL"
	classVariable     = "LB_CLASS"
)

// overridable lists the settings that bear on a load balancer or its traffic.
// The others concern only the controller's process.
func overridable() []string {
	return []string{
		tokenFileVariable,
		urlVariable,
		"DO_API_RATE_LIMIT_QPS",
		"REGION",
		"DO_CLUSTER_VPC_ID",
		"CLUSTER_NAME",
		classVariable,
		"DEFAULT_LB_TYPE",
		"LB_ADOPTION",
		"LB_DRIFT_POLICY",
		"LB_BACKEND_MODE",
		"LB_NAME_TEMPLATE",
		"LB_DEFAULT_ANNOTATIONS",
		"LB_CERTIFICATE_NAMESPACES",
		"PUBLIC_ACCESS_FIREWALL_NAME",
		"PUBLIC_ACCESS_FIREWALL_TAGS",
	}
}

func flagOf(variable string) string { return config.Setting{Name: variable}.Flag() }

// AddFlags declares the flags that Local reads.
func AddFlags(flags *pflag.FlagSet) {
	var except []string
	for _, s := range config.Settings() {
		if !slices.Contains(overridable(), s.Name) {
			except = append(except, s.Flag())
		}
	}
	config.AddFlags(flags, except...)
}

// Local is the user's own settings.
type Local struct {
	// Flags must have had AddFlags.
	Flags  *pflag.FlagSet
	Getenv func(string) string
}

func (l Local) value(variable string) (value string, given bool) {
	flag := l.Flags.Lookup(flagOf(variable))
	if flag != nil && flag.Changed {
		return strings.TrimSpace(flag.Value.String()), true
	}
	value = strings.TrimSpace(l.Getenv(variable))
	return value, value != ""
}

// HasToken reports whether the user gives a token, which is then used in place of the controller's.
func (l Local) HasToken() bool {
	token, _ := l.value(tokenVariable)
	file, _ := l.value(tokenFileVariable)
	return token != "" || file != ""
}

// Offline returns those of the user's settings that decide what is wrong with a manifest.
// The others are not read: a shell may have a REGION or CLUSTER_NAME that is meant for another tool.
func (l Local) Offline() (config.Config, error) {
	env := map[string]string{"CLUSTER_NAME": "any"} // for a name template that needs one
	for _, name := range []string{classVariable, "DEFAULT_LB_TYPE", "LB_NAME_TEMPLATE", "LB_DEFAULT_ANNOTATIONS"} {
		env[name], _ = l.value(name)
	}
	return config.Load(config.Source{TokenOptional: true, Getenv: func(name string) string { return env[name] }})
}

func (p *pod) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true // The Pod also has the flags of Kubernetes's framework.
	config.AddFlags(flags)
	_ = flags.Parse(p.args) // With arguments that fail here, the controller would not start.
	return flags
}

func (p *pod) setting(variable string) string {
	value, _ := Local{Flags: p.flags(), Getenv: func(name string) string { return p.env[name] }}.value(variable)
	return value
}

// over lays the user's settings over a Pod's.
func (l Local) over(ctx context.Context, p *pod) (Controller, error) {
	token, tokenFile, noCloud := l.credentials(ctx, p)
	cfg, err := l.load(p, token, tokenFile)
	if err != nil {
		return Controller{}, err
	}
	c := Controller{Config: cfg, NoCloud: noCloud}
	for _, name := range overridable() {
		value, given := l.value(name)
		switch {
		case name == tokenFileVariable:
		case given && value != p.setting(name):
			c.Overridden = append(c.Overridden, name)
		case !given && p.unread[name] != nil:
			c.Config.Warnings = append(c.Config.Warnings, fmt.Sprintf("%s is taken to be unset: %v", name, p.unread[name]))
		}
	}
	for _, err := range p.unreadSets {
		c.Config.Warnings = append(c.Config.Warnings, fmt.Sprintf("Some settings may be missing: %v", err))
	}
	return c, nil
}

// credentials picks the token. It goes only to a URL that the user gave, or that came from the same place as it did.
func (l Local) credentials(ctx context.Context, p *pod) (token, file string, err error) {
	token, _ = l.value(tokenVariable)
	file, _ = l.value(tokenFileVariable)

	if err := l.checkURL(p); err != nil {
		return "", "", err
	}
	if l.HasToken() {
		return token, file, nil
	}

	token, err = p.env[tokenVariable], p.unread[tokenVariable]
	// This is a path in the Pod. It is never opened on the user's machine.
	mounted := p.setting(tokenFileVariable)
	if mounted != "" {
		token, err = p.file(ctx, mounted)
	}
	const fix = "set " + tokenVariable + " or " + tokenFileVariable
	switch {
	case err != nil:
		return "", "", fmt.Errorf("cannot read the controller's DigitalOcean token (%w); %s", err, fix)
	case strings.TrimSpace(token) == "":
		return "", "", errors.New("found no DigitalOcean token in the cluster; " + fix)
	}
	return token, "", nil
}

// checkURL returns an error if a token could be sent to an API that it was not meant for.
func (l Local) checkURL(p *pod) error {
	_, given := l.value(urlVariable)
	if given {
		return nil
	}
	podHasURL := p.setting(urlVariable) != ""
	if l.HasToken() && podHasURL {
		const text = "the controller sets %[1]s, and your own token is not sent to an address that the cluster names; " +
			"set %[1]s yourself, or unset %s and %s to use the controller's token"
		return fmt.Errorf(text, urlVariable, tokenVariable, tokenFileVariable)
	}
	unread := p.unread[urlVariable]
	mayBeInUnreadSet := len(p.unreadSets) > 0 && !l.HasToken() && !podHasURL
	if unread != nil || mayBeInUnreadSet {
		cause := cmp.Or(unread, errors.Join(p.unreadSets...))
		return fmt.Errorf("cannot tell which API the controller uses (%w); set %s", cause, urlVariable)
	}
	return nil
}

func (l Local) load(p *pod, token, tokenFile string) (config.Config, error) {
	flags := p.flags()
	env := map[string]string{tokenVariable: token, tokenFileVariable: tokenFile}
	for _, name := range overridable() {
		flag := flags.Lookup(flagOf(name))
		value, given := l.value(name)
		switch {
		case name == tokenFileVariable:
			flag.Changed = false
		case given:
			env[name], flag.Changed = value, false
		}
	}
	return config.Load(config.Source{Flags: flags, TokenOptional: true, Getenv: func(name string) string {
		value, ok := env[name]
		if ok {
			return value
		}
		return p.env[name]
	}})
}
