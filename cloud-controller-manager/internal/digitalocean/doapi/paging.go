package doapi

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
)

const (
	// MaxPage is the most items that the API puts on a page.
	MaxPage = 200
	minPage = 25
	// maxPages stops a server that never stops offering a next page.
	maxPages = 2000
	// smallPagesFor is how long a smaller page size is kept before the full one is tried again.
	smallPagesFor = 15 * time.Minute
)

// Page is one page of a list.
type Page[T any] struct {
	Items []T
	// Total is the length of the whole list, or zero if the API did not say.
	Total int
	More  bool
}

type lister[W any] func(context.Context, *godo.ListOptions) ([]W, *godo.Response, error)

// getPage fetches a page and converts its items, any of which can prove the reply malformed.
func getPage[W, T any](
	ctx context.Context,
	c *Client,
	op operation,
	number, size int,
	list lister[W],
	convert func(*W) (T, error),
) (Page[T], error) {
	var page Page[T]
	err := c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		items, resp, err := list(ctx, &godo.ListOptions{Page: number, PerPage: size})
		if err != nil {
			return resp, err
		}
		if items == nil && resp.Meta == nil {
			return resp, fmt.Errorf("%w: it has no list", errMalformed)
		}
		if resp.Meta != nil {
			page.Total = resp.Meta.Total
		}
		// Links may be absent or empty, so the total counts too. Without either, a full page may not be the last.
		itemsBefore := (number - 1) * size
		linksToNext := resp.Links != nil && !resp.Links.IsLastPage()
		isShortOfTotal := itemsBefore+len(items) < page.Total
		isFullWithoutTotal := page.Total == 0 && len(items) >= size
		page.More = len(items) > 0 && (linksToNext || isShortOfTotal || isFullWithoutTotal)
		// A later page may be empty because items were deleted meanwhile, but it still has its list.
		lacksItems := items == nil || number == 1 && len(items) == 0
		if lacksItems && isShortOfTotal {
			return resp, fmt.Errorf("%w: it counts %d items and has none", errMalformed, page.Total)
		}
		page.Items = make([]T, len(items))
		for i := range items {
			page.Items[i], err = convert(&items[i])
			if err != nil {
				return resp, err
			}
		}
		return resp, nil
	})
	return page, err
}

// getAll fetches every page. Paging is by offset, so a concurrent deletion can hide an item.
func getAll[W, T any](
	ctx context.Context,
	c *Client,
	op operation,
	size int,
	list lister[W],
	convert func(*W) (T, error),
) (all []T, pages int, err error) {
	for pages < maxPages {
		pages++
		page, err := getPage(ctx, c, op, pages, size, list, convert)
		if err != nil {
			return nil, pages, err
		}
		all = append(all, page.Items...)
		if page.More {
			continue
		}
		if pages == 1 && len(all) < page.Total {
			break
		}
		return all, pages, nil
	}
	return nil, pages, classify(op, nil, fmt.Errorf("%w: its pages do not add up", errMalformed))
}

// pageSize remembers that full pages were too large for the API to serve.
type pageSize struct {
	mu    sync.Mutex
	size  int
	until time.Time
	// shrank is set if the last list got through only with smaller pages.
	shrank bool
}

// try runs list with ever smaller pages while the API fails to serve them. If no
// size works the size was not the cause, and nothing is remembered.
func (p *pageSize) try(list func(size int) error) error {
	p.mu.Lock()
	first := MaxPage
	if time.Now().Before(p.until) {
		first = p.size
	}
	p.mu.Unlock()

	for size := first; ; size /= 2 {
		err := list(size)
		// A 4xx from a proxy also counts as Unavailable, but a smaller page would not help.
		mayBeTooLarge := apierr.Is(err, apierr.Unavailable) && apierr.Of(err).Status/100 != 4
		if mayBeTooLarge && size > minPage {
			continue
		}
		p.mu.Lock()
		// One failure may be chance. The size is remembered after two: in this list, or in two lists in a row.
		shrank := err == nil && size != first
		failedTwice := p.shrank || size < first/2
		if shrank && failedTwice {
			p.size, p.until = size, time.Now().Add(smallPagesFor)
		}
		p.shrank = shrank
		p.mu.Unlock()
		return err
	}
}
