package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	logsapi "k8s.io/component-base/logs/api/v1"
	"k8s.io/component-base/version/verflag"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
)

// kubeQPS is high enough never to delay a review. With client-go's default of 5, a burst of them would queue.
const kubeQPS = 200

// NewCommand returns the admission server's command. It serves until the context ends.
func NewCommand(ctx context.Context) *cobra.Command {
	cmd := &cobra.Command{
		Use: "digitalocean-cloud-controller-manager-admission-server",
		Long: "Mooring's validating webhook checks LoadBalancer Services as they are applied. " +
			"Give it the controller's settings.",
		Args: cobra.NoArgs,
	}
	var listen webhook.Options
	kubeconfig, logging := clientcmd.NewDefaultClientConfigLoadingRules(), logsapi.NewLoggingConfiguration()
	flags := cmd.Flags()
	flags.StringVar(&listen.Host, "host", "", "The address to listen on. Empty means all.")
	flags.IntVar(&listen.Port, "port", webhook.DefaultPort, "The HTTPS port of /lb-service and /healthz.")
	defaultCertDir := filepath.Join(os.TempDir(), "k8s-webhook-server", "serving-certs")
	flags.StringVar(&listen.CertDir, "cert-dir", defaultCertDir,
		"The folder of tls.crt and tls.key, which are re-read when they change.")
	flags.StringVar(&kubeconfig.ExplicitPath, "kubeconfig", "",
		"The cluster to read. Unset, it is KUBECONFIG's, else the one that the Pod runs in.")
	config.AddFlags(flags)
	logsapi.AddFlags(logging, flags)
	verflag.AddFlags(flags)

	cmd.RunE = func(*cobra.Command, []string) error {
		verflag.PrintAndExitIfRequested()
		cfg, err := config.Load(config.Source{Flags: flags, Getenv: os.Getenv})
		if listen.Port < 1 || listen.Port > 65535 {
			err = errors.Join(err, fmt.Errorf("--port %d: give a port from 1 to 65535", listen.Port))
		}
		if err := errors.Join(err, logsapi.ValidateAndApply(logging, nil)); err != nil {
			return err
		}
		log.SetLogger(klog.Background())
		for _, warning := range cfg.Warnings {
			klog.Warning(warning)
		}
		return serve(ctx, cfg, listen, kubeconfig)
	}
	return cmd
}

func serve(
	ctx context.Context,
	cfg config.Config,
	listen webhook.Options,
	kubeconfig clientcmd.ClientConfigLoader,
) error {
	kube, err := connect(ctx, kubeconfig)
	if err != nil {
		return err
	}
	r, err := newReviewer(cfg, kube)
	if err != nil {
		return err
	}
	server := webhook.NewServer(listen)
	server.Register("/lb-service", &admission.Webhook{Handler: r})
	// It asks neither the cloud nor the cluster: without them the server still answers.
	server.Register("/healthz", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") }))
	if err := server.Start(ctx); err != nil {
		const text = "cannot serve HTTPS on --port %d with tls.crt and tls.key from --cert-dir %q: %w"
		return fmt.Errorf(text, listen.Port, listen.CertDir, err)
	}
	return nil
}

// connect returns nil, and no error, where no cluster is configured.
func connect(ctx context.Context, loader clientcmd.ClientConfigLoader) (*kubeReader, error) {
	loading := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(loader, &clientcmd.ConfigOverrides{})
	kubeconfig, err := loading.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		klog.FromContext(ctx).Error(errNoKubeconfig, "Services will be only partly checked")
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("loading the kubeconfig: %w", err)
	}
	kubeconfig.QPS, kubeconfig.Burst = kubeQPS, kubeQPS
	return watchCluster(ctx, rest.AddUserAgent(kubeconfig, "mooring-admission"))
}

// Handle implements admission.Handler.
func (r *reviewer) Handle(ctx context.Context, req admission.Request) admission.Response {
	isService := req.Kind == metav1.GroupVersionKind{Version: "v1", Kind: "Service"} && req.SubResource == ""
	isWrite := req.Operation == admissionv1.Create || req.Operation == admissionv1.Update
	if !isService || !isWrite {
		return admission.Allowed("")
	}
	var old, svc *corev1.Service
	err := json.Unmarshal(req.Object.Raw, &svc)
	if req.Operation == admissionv1.Update {
		err = errors.Join(err, json.Unmarshal(req.OldObject.Raw, &old))
	}
	if err != nil {
		return admission.Errored(http.StatusBadRequest, fmt.Errorf("reading the Service: %w", err))
	}

	v := r.review(ctx, old, svc)
	log.FromContext(ctx).V(2).Info("Reviewed a Service", "denials", v.denials, "warnings", v.warnings)
	if len(v.denials) > 0 {
		message := "the load balancer's settings cannot be applied:\n  - " + strings.Join(v.denials, "\n  - ")
		return admission.Denied(message).WithWarnings(v.warnings...)
	}
	return admission.Allowed("").WithWarnings(v.warnings...)
}
