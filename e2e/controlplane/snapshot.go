package controlplane

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// Snapshot restarts the control plane, and copies etcd's data while it is down.
func (p *Plane) Snapshot(ctx context.Context) error {
	return p.restart(
		ctx,
		func(data string) error { return replaceDir(p.snapshotDir(), data) },
		func() error { return nil },
	)
}

// RollBack restarts the control plane on the Snapshot. Before the API server is back, etcd's
// revision advances by bump, and with compact the earlier ones go, as with etcdutl's --mark-compacted.
func (p *Plane) RollBack(ctx context.Context, bump int, compact bool) error {
	return p.restart(ctx, func(data string) error { return replaceDir(data, p.snapshotDir()) }, func() error {
		revision, err := p.Advance(ctx, bump)
		if err == nil && compact {
			_, err = p.callEtcd(ctx, "compaction", map[string]string{"revision": revision})
		}
		return err
	})
}

// Advance raises etcd's revision by n, with writes that Kubernetes does not see, and returns it.
func (p *Plane) Advance(ctx context.Context, n int) (revision string, err error) {
	for i := 0; i < n && err == nil; i++ {
		revision, err = p.callEtcd(ctx, "put", map[string][]byte{"key": []byte("/padding")})
	}
	return revision, err
}

func (p *Plane) snapshotDir() string { return filepath.Join(p.dir, "etcd-snapshot") }

func replaceDir(to, from string) error {
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	return os.CopyFS(to, os.DirFS(from))
}

func (p *Plane) restart(ctx context.Context, whileDown func(dataDir string) error, withEtcdAlone func() error) error {
	etcd, server := p.env.ControlPlane.Etcd, p.env.ControlPlane.APIServer
	// envtest kills what overruns the stop timeout, calls that an error, and does not wait for the end.
	_, _ = server.Stop(), etcd.Stop()
	if err := errors.Join(waitClosed(ctx, server.HostPort()), waitClosed(ctx, etcd.URL.Host)); err != nil {
		return fmt.Errorf("stop the control plane: %w", err)
	}
	before, err := p.audit.read()
	if err != nil {
		return err
	}
	logFile, err := os.OpenFile(filepath.Join(p.dir, "log"), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer func() { _ = logFile.Close() }()
	etcd.Err, server.Err = logFile, logFile
	for _, step := range []func() error{func() error { return whileDown(etcd.DataDir) }, etcd.Start, withEtcdAlone, server.Start} {
		if err := step(); err != nil {
			return fmt.Errorf("restart the control plane: %w", err)
		}
	}
	err = wait.PollUntilContextTimeout(
		ctx,
		100*time.Millisecond,
		time.Minute,
		false,
		func(ctx context.Context) (bool, error) {
			return p.Client.Discovery().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() == nil, nil
		},
	)
	if err != nil {
		return fmt.Errorf("wait for the restarted API server: %w", err)
	}
	// Until it has loaded the roles, the API server forbids what they allow.
	return p.audit.forgetAfter(len(before))
}

func waitClosed(ctx context.Context, address string) error {
	return wait.PollUntilContextTimeout(
		ctx,
		50*time.Millisecond,
		time.Minute,
		false,
		func(context.Context) (bool, error) {
			conn, err := net.Dial("tcp", address)
			if err == nil {
				_ = conn.Close()
			}
			return err != nil, nil
		},
	)
}
