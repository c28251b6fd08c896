// Package tools locates the programs that end-to-end runs need: this module's
// own binaries, and third-party ones through hack/tools.sh.
package tools

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// BinDirVariable names a folder of built binaries to use instead of building.
const BinDirVariable = "MOORING_BIN_DIR"

// Root returns the module's folder, which must hold the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("no go.mod above the working directory: run this from a checkout of Mooring")
		}
		dir = filepath.Dir(dir)
	}
}

// Find returns the path of a third-party program, installing it if need be.
// hack/tools.sh lists the names.
func Find(ctx context.Context, name string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	out, err := Run(ctx, root, "bash", "hack/tools.sh", name)
	return strings.TrimSpace(out), err
}

// Build returns the path of one of this module's commands, such as
// "kubectl-mooring", after bringing it up to date.
func Build(ctx context.Context, name string) (string, error) {
	if dir := os.Getenv(BinDirVariable); dir != "" {
		path, err := exec.LookPath(filepath.Join(dir, name))
		if err != nil {
			return "", fmt.Errorf("%s must name a folder of built binaries: %w", BinDirVariable, err)
		}
		return filepath.Abs(path)
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	// go test caches a result until a file that the test looked at changes, and
	// does not see what the compiler reads.
	sources := filepath.Join(root, "cloud-controller-manager")
	if err := filepath.WalkDir(sources, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
		return "", err
	}

	dir := filepath.Join(root, "bin", "e2e")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	// Test packages run at the same time; one links and the rest find it done.
	lock, err := os.Create(filepath.Join(dir, "."+name+".lock"))
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", fmt.Errorf("lock %s: %w", lock.Name(), err)
	}
	// Build flags change behaviour, so what is tested and measured is built as it ships.
	_, err = Run(ctx, root, "sh", "releases/build.sh", dir, name)
	return filepath.Join(dir, name), err
}

// Run runs a program in dir and returns its stdout. Its stderr is in the error.
func Run(ctx context.Context, dir, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, &stderr)
	}
	return string(out), nil
}
