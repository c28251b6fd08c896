package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/pace"
)

const (
	metadataTimeout = 3 * time.Second
	maxRetryWait    = 10 * time.Second
)

// Locator settles the cluster's place. What it has settled does not change while the process lives.
type Locator struct {
	Identity Identity
	Nodes    func() *nodes.Snapshot
	// MetadataURL is the Droplet metadata service, asked through Transport as a last resort.
	MetadataURL string
	Transport   http.RoundTripper
	// Changed is called when the metadata service has answered. It must not block.
	Changed func()

	mu    sync.Mutex
	place Place
	known bool
}

// Place returns where the cluster is. With an error, which names the setting to give, it has what is known.
func (l *Locator) Place() (Place, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known {
		return l.place, nil
	}
	set := Place{Region: cmp.Or(l.place.Region, l.Identity.Region), VPC: l.Identity.VPC}
	var err error
	l.place, err = Locate(set, l.Identity.recorded, l.Nodes().Candidates)
	l.known = err == nil
	return l.place, err
}

// Run waits for the place to be known, publishes the cluster's identity, and returns.
func (l *Locator) Run(ctx context.Context, client kubernetes.Interface) {
	var logged string
	for failures := 1; ; failures++ {
		err := l.try(ctx, client)
		if err == nil || ctx.Err() != nil {
			return
		}
		if err.Error() != logged {
			logged = err.Error()
			klog.FromContext(ctx).Error(err, "Cannot establish the cluster's identity yet")
		}
		wait := pace.Backoff(failures, maxRetryWait)
		if errors.Is(err, errNoVPC) {
			wait = time.Second // looking again costs no call
		}
		if !pace.Sleep(ctx, wait) {
			return
		}
	}
}

func (l *Locator) try(ctx context.Context, client kubernetes.Interface) error {
	info := l.Identity.Info
	var err error
	if info.Place, err = l.Place(); errors.Is(err, errNoRegion) {
		region, metadataErr := l.askMetadata(ctx)
		if metadataErr != nil {
			return fmt.Errorf("%w (%w)", err, metadataErr)
		}
		l.mu.Lock()
		l.place.Region = cmp.Or(l.place.Region, region)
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
