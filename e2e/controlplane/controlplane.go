// Package controlplane runs a real etcd and kube-apiserver on loopback, with
// RBAC on. There is no kubelet and no kube-controller-manager.
package controlplane

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/mooring-ccm/mooring/e2e/process"
	"github.com/mooring-ccm/mooring/e2e/tools"
)

// Plane is a running control plane.
type Plane struct {
	// Config and the file Kubeconfig give a cluster administrator's access.
	Config     *rest.Config
	Kubeconfig string
	// Client is an administrator's client.
	Client kubernetes.Interface

	dir      string
	env      *envtest.Environment
	lifeline *process.Lifeline
	audit    auditLog
	wiper    *wiper
}

// Start returns a control plane that is ready for use. Its processes end with
// Stop, or with this process.
func Start(ctx context.Context) (_ *Plane, err error) {
	log.SetLogger(logr.Discard()) // envtest complains of an unset logger.
	dir, err := os.MkdirTemp("", "mooring-controlplane-")
	if err != nil {
		return nil, err
	}
	p := &Plane{dir: dir, Kubeconfig: filepath.Join(dir, "kubeconfig")}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("start the control plane: %w", err), p.Stop())
		}
	}()

	env, err := p.configure(ctx)
	if err != nil {
		return nil, err
	}
	logFile, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = logFile.Close() }()
	env.ControlPlane.Etcd.Err, env.ControlPlane.APIServer.Err = logFile, logFile
	p.env = env
	if p.Config, err = env.Start(); err != nil {
		output, _ := os.ReadFile(logFile.Name())
		return nil, fmt.Errorf("%w; its log ends:\n%s", err, output[max(0, len(output)-4000):])
	}
	p.Config.WarningHandler = rest.NoWarnings{}
	if p.Client, err = kubernetes.NewForConfig(p.Config); err != nil {
		return nil, err
	}
	if err := os.WriteFile(p.Kubeconfig, env.KubeConfig, 0o600); err != nil {
		return nil, err
	}
	if p.wiper, err = newWiper(ctx, p.Config, p.Client); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plane) configure(ctx context.Context) (_ *envtest.Environment, err error) {
	if p.lifeline, err = process.NewLifeline(p.dir); err != nil {
		return nil, err
	}
	program := func(name string) (string, error) {
		path, err := tools.Find(ctx, name)
		if err != nil {
			return "", err
		}
		return p.lifeline.Wrap(path, "GOGC=300") // Spend memory to save CPU.
	}
	etcd := &envtest.Etcd{DataDir: filepath.Join(p.dir, "etcd-data")}
	if etcd.Path, err = program("etcd"); err != nil {
		return nil, err
	}
	etcd.Configure().Set("heartbeat-interval", "100").Set("election-timeout", "500")

	server := &envtest.APIServer{CertDir: p.dir}
	if server.Path, err = program("kube-apiserver"); err != nil {
		return nil, err
	}
	policy := filepath.Join(p.dir, "audit-policy.yaml")
	if err := os.WriteFile(policy, []byte(auditPolicy), 0o600); err != nil {
		return nil, err
	}
	p.audit.path = filepath.Join(p.dir, "audit.log")
	server.Configure().
		Set("audit-policy-file", policy).
		Set("audit-log-path", p.audit.path).
		Set("audit-log-maxsize", "100000"). // Megabytes: never rotate.
		Set("advertise-address", "127.0.0.1").
		Set("service-cluster-ip-range", "10.245.0.0/20").
		// Nothing here would create default ServiceAccounts, or lift the not-ready taint.
		Set("disable-admission-plugins", "ServiceAccount,TaintNodesByCondition").
		// The rest turns off work that nothing here needs.
		Set("endpoint-reconciler-type", "none").
		Set("enable-priority-and-fairness", "false").
		Set("profiling", "false").
		Set("runtime-config", "autoscaling/v1=false,autoscaling/v2=false,batch/v1=false,resource.k8s.io/v1=false")

	return &envtest.Environment{
		ControlPlane:             envtest.ControlPlane{Etcd: etcd, APIServer: server},
		UseExistingCluster:       new(false), // Whatever the environment says.
		ControlPlaneStartTimeout: 5 * time.Minute,
		// Its data is thrown away, so a slow shutdown is not worth waiting for.
		ControlPlaneStopTimeout: time.Millisecond,
	}, nil
}

// KubeconfigFor returns a kubeconfig that authenticates as the user, who has
// only the rights that RBAC objects grant.
func (p *Plane) KubeconfigFor(name string, groups ...string) ([]byte, error) {
	user, err := p.env.AddUser(envtest.User{Name: name, Groups: groups}, nil)
	if err != nil {
		return nil, fmt.Errorf("add user %s: %w", name, err)
	}
	return user.KubeConfig()
}

// Stop ends the control plane and removes its files.
func (p *Plane) Stop() error {
	if p.env != nil {
		// envtest kills what overruns the stop timeout, and calls that an error.
		_ = p.env.Stop()
	}
	var err error
	if p.lifeline != nil {
		err = p.lifeline.Close()
	}
	return errors.Join(err, os.RemoveAll(p.dir))
}
