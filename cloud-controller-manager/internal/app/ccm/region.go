package ccm

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// unknownRegionError means that REGION is not one of DigitalOcean's.
type unknownRegionError struct {
	region string
	known  []string
}

func (e *unknownRegionError) Error() string {
	return fmt.Sprintf(
		"invalid settings:\n  - REGION %q: DigitalOcean has no such region; use one of %q",
		e.region,
		e.known,
	)
}

func (p *process) checkRegion(ctx context.Context) error {
	if p.config.Region == "" {
		return nil
	}
	known, err := p.api.Regions(doapi.WithPriority(ctx, model.ForDrift))
	switch {
	case apierr.Is(err, apierr.MissingScope):
		klog.FromContext(ctx).Error(err, "Taking REGION on trust")
		return nil
	case err == nil && len(known) > 0 && !slices.Contains(known, p.config.Region):
		return &unknownRegionError{p.config.Region, known}
	}
	return err
}
