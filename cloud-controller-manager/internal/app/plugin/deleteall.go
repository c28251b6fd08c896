package plugin

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
)

// deleteAllOrphans shows what orphans lists and is safe to delete, asks once, and deletes exactly those.
func (s *session) deleteAllOrphans(ctx context.Context, controllers controllerconfig.Controllers, yes bool) error {
	all, spared, err := s.examineAll(ctx, controllers)
	if err != nil {
		return err
	}
	if len(all) == 0 && spared > 0 {
		return refusef("no orphan is safe to delete with --all, so nothing was done")
	}
	if len(all) == 0 {
		s.notef("No orphans.")
		return nil
	}

	s.previewDeletions(all)
	if !yes {
		if err := s.confirm(fmt.Sprintf("Delete %s? Each IP is lost for good.", count(len(all), "orphan"))); err != nil {
			return err
		}
	}
	var failures []error
	for _, shown := range all {
		// Each is read again just before its turn, because the question and the deletions before it take time.
		d, err := s.examineAgain(ctx, controllers, shown)
		if err == nil {
			err = s.deleteExamined(ctx, d)
		}
		if err != nil {
			// Not with %w: a refusal would give exit code 4, which says that nothing was changed.
			failures = append(failures, errors.New(string(shown.id)+": "+err.Error()))
		}
	}
	return errors.Join(failures...)
}

// examineAll reads the cluster and the account once. It says why it spares each orphan that it does not return.
func (s *session) examineAll(
	ctx context.Context,
	controllers controllerconfig.Controllers,
) (all []doomed, spared int, err error) {
	cluster, err := s.read(ctx, metav1.NamespaceAll)
	if err != nil {
		return nil, 0, err
	}
	orphans, err := s.orphansIn(ctx, cluster, controllers)
	if err != nil {
		return nil, 0, err
	}
	for _, o := range orphans {
		d, err := s.examineIn(ctx, cluster, controllers, o.argument())
		if err == nil && d.mayBeParkedElsewhere {
			err = refusef("%s If it is yours, run: kubectl mooring delete-orphan %s", parkedElsewhere, d.id)
		}
		if o.OverlapEndsAt != nil {
			err = refusef("%s", o.whyInOverlap())
		}
		refusal, refused := errors.AsType[*exitError](err)
		if refused {
			s.notef("Leaving the %s: %s", o, refusal)
			spared++
			continue
		}
		if err != nil {
			return nil, 0, err
		}
		all = append(all, d)
	}
	return all, spared, nil
}

func (s *session) previewDeletions(all []doomed) {
	var list []orphan
	var saved bill.Total
	for _, d := range all {
		o := orphanOf(d.binding, d.lb)
		list, saved = append(list, o), saved.Plus(o.Item)
	}
	writeOrphans(s.Out, list, "")
	fmt.Fprintf(s.Out, "Together they cost $%d a month at list price.\n", saved.MonthlyListPrice)
}
