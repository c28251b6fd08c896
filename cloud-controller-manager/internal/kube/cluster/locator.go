package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	metadataTimeout = 3 * time.Second
	maxRetryWait    = 2 * time.Second
)

// Locator settles the cluster's place. What it has settled does not change while the process lives.
type Locator struct {
	Identity Identity
	Nodes    func() *desired.Nodes
	// MetadataURL is the Droplet metadata service, asked through Transport as a last resort.
	MetadataURL string
	Transport   http.RoundTripper
	// Changed is called when the metadata service has answered. It must not block.
	Changed func()

	mu    sync.Mutex
	place Place
	known bool
	// hostRegion is the metadata service's answer. Until the place is known, a Node outranks it.
	hostRegion string
}

// Place returns where the cluster is. With an error, which names the setting to give, it has what is known.
func (l *Locator) Place() (Place, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known && l.place.VPC != "" {
		return l.place, nil
	}
	snapshot, set := l.Nodes(), l.Identity.Place
	nodes := slices.Concat(snapshot.Candidates, snapshot.Excluded)
	if l.known {
		// Only the VPC is missing: the Droplets had none, or their replies left it out.
		l.place, _ = Locate(l.place, l.Identity.recorded, nodes) // with an error, it stays empty
		return l.place, nil
	}
	var err error
	l.place, err = Locate(set, l.Identity.recorded, nodes)
	if errors.Is(err, errNoRegion) && l.hostRegion != "" {
		set.Region = l.hostRegion
		l.place, err = Locate(set, l.Identity.recorded, nodes)
	}
	l.known = err == nil
	return l.place, err
}

// Recall reads the record again, which another leader may have written while this replica stood by. It must come before
// Place and Run.
func (l *Locator) Recall(ctx context.Context, client kubernetes.Interface) error {
	info, err := ReadInfo(ctx, client)
	l.Identity.recorded = cmp.Or(info.Place, l.Identity.recorded)
	l.Identity.TXTOwnerID = cmp.Or(info.TXTOwnerID, l.Identity.TXTOwnerID)
	return err
}

// Run waits for the place to be known, and publishes the cluster's identity. After that it checks the ConfigMap each
// period, and writes it again if it is gone, because Pods that refer to it cannot start without it.
func (l *Locator) Run(ctx context.Context, client kubernetes.Interface, period time.Duration) {
	l.establish(ctx, client)
	for loop.Sleep(ctx, period) {
		info, err := ReadInfo(ctx, client)
		if err != nil {
			continue
		}
		if info.TXTOwnerID == "" {
			l.establish(ctx, client)
			continue
		}
		// Somebody may have edited it on purpose. Remember it, in case the ConfigMap has to be written again.
		l.Identity.TXTOwnerID = info.TXTOwnerID
	}
}

func (l *Locator) establish(ctx context.Context, client kubernetes.Interface) {
	try := func(ctx context.Context) error { return l.try(ctx, client) }
	// It fails only when the context has ended.
	_ = loop.Retry(ctx, "Cannot establish the cluster's identity yet", maxRetryWait, try, nil)
}

func (l *Locator) try(ctx context.Context, client kubernetes.Interface) error {
	info := l.Identity.Info
	var err error
	info.Place, err = l.Place()
	if errors.Is(err, errNoRegion) {
		region, metadataErr := l.askMetadata(ctx)
		if metadataErr != nil {
			return fmt.Errorf("%w (%w)", err, metadataErr)
		}
		l.mu.Lock()
		l.hostRegion = region
		l.mu.Unlock()
		l.Changed()
		info.Place, err = l.Place()
	}
	if err != nil {
		return err
	}
	return publish(ctx, client, info)
}

func (l *Locator) askMetadata(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, metadataTimeout)
	defer cancel()
	base := strings.TrimSuffix(strings.TrimRight(l.MetadataURL, "/"), "/metadata/v1")
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, base+"/metadata/v1/region", nil)
	if err != nil {
		return "", fmt.Errorf("asking DO_METADATA_URL: %w", err)
	}
	transport := l.Transport
	if transport == nil {
		transport = &http.Transport{DisableKeepAlives: true} // link-local, so never through a proxy
	}
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return "", fmt.Errorf("asking DO_METADATA_URL: %w", err)
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(resp.Body, 64))
	region := strings.TrimSpace(string(body))
	if err != nil || resp.StatusCode != http.StatusOK || len(validation.IsDNS1123Label(region)) > 0 {
		return "", fmt.Errorf("DO_METADATA_URL answered HTTP %d, without a region", resp.StatusCode)
	}
	return region, nil
}
