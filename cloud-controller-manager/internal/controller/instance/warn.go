package instance

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
	cloudprovider "k8s.io/cloud-provider"
	cloudproviderapi "k8s.io/cloud-provider/api"
	nodehelpers "k8s.io/cloud-provider/node/helpers"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/events"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

const (
	// reasonInitializationFailed is the reason of the Warning on a Node that cannot be initialised.
	reasonInitializationFailed = "NodeInitializationFailed"
	// repeatSeconds spaces the repeats of one Warning. The framework retries within milliseconds.
	repeatSeconds = 300
)

// WithWarnings adds an event on each Node that cannot be initialised, of which the framework
// tells only the log. Events are recorded until the context ends.
func WithWarnings(
	ctx context.Context,
	client kubernetes.Interface,
	instances cloudprovider.InstancesV2,
) cloudprovider.InstancesV2 {
	broadcaster := record.NewBroadcaster(record.WithContext(ctx), record.WithCorrelatorOptions(record.CorrelatorOptions{
		SpamKeyFunc: func(e *corev1.Event) string { return string(e.InvolvedObject.UID) + e.Message },
		BurstSize:   1, QPS: 1.0 / repeatSeconds,
	}))
	broadcaster.StartRecordingToSink(&typedcore.EventSinkImpl{Interface: client.CoreV1().Events("")})
	return warner{instances, broadcaster.NewRecorder(scheme.Scheme, corev1.EventSource{Component: events.Component})}
}

type warner struct {
	cloudprovider.InstancesV2
	recorder record.EventRecorder
}

func (w warner) InstanceMetadata(ctx context.Context, node *corev1.Node) (*cloudprovider.InstanceMetadata, error) {
	metadata, err := w.InstancesV2.InstanceMetadata(ctx, node)
	if !joining(node) || ctx.Err() != nil {
		return metadata, err
	}
	cause := err
	if err == nil {
		cause = checkNodeIP(node, metadata)
	}
	if cause != nil {
		w.recorder.Eventf(
			node,
			corev1.EventTypeWarning,
			reasonInitializationFailed,
			"The Node cannot be initialised: %s.",
			strings.TrimSuffix(cause.Error(), "."),
		)
	}
	return metadata, err
}

// checkNodeIP makes the check by which the framework is about to refuse a Node.
func checkNodeIP(node *corev1.Node, metadata *cloudprovider.InstanceMetadata) error {
	given, ok := node.Annotations[cloudproviderapi.AnnotationAlphaProvidedIPAddr]
	if !ok {
		return nil
	}
	if _, err := nodehelpers.GetNodeAddressesFromNodeIP(given, metadata.NodeAddresses); err == nil {
		return nil
	}
	var ips []string
	for _, a := range metadata.NodeAddresses {
		if a.Type != corev1.NodeHostName {
			ips = append(ips, a.Address)
		}
	}
	return fmt.Errorf(
		"kubelet's --node-ip is %s, but its Droplet (%s) has %s; give one of those, or one of each IP family, "+
			"or remove the flag",
		annotation.Quote(given),
		metadata.ProviderID,
		strings.Join(ips, ", "),
	)
}
