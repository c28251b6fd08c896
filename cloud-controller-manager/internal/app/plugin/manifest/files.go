// Package manifest finds the Services in YAML and JSON files, and remembers
// the line of each field, so that a problem can be shown where it was written.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MaxBytes bounds the whole input.
const MaxBytes = 64 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

const stdinName = "<stdin>"

var errTooLarge = fmt.Errorf("the input is over %d MiB; give fewer files at a time", MaxBytes>>20)

// ErrNoObjects is the one message for input that has no Kubernetes object, whatever it has instead.
var ErrNoObjects = errors.New("the input has no Kubernetes objects. " +
	"Render a chart with helm template, or a kustomization with kustomize build, and pipe the result to -f -. " +
	"Folders are searched for .yaml, .yml and .json files")

// Read reads files, folders and standard input. What is wrong inside a file
// is among the Set's Flaws; an error means that the input could not be read.
func Read(paths []string, recursive bool, stdin io.Reader) (*Set, error) {
	var files []string
	for _, path := range paths {
		found, err := expand(path, recursive)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	files = withoutRepeats(files)

	// All is read before any is parsed, so that too much is refused at once.
	contents := make([][]byte, len(files))
	left := int64(MaxBytes)
	for i, file := range files {
		data, err := readAtMost(file, stdin, left+1)
		if err != nil {
			return nil, err
		}
		left -= int64(len(data))
		if left < 0 {
			return nil, errTooLarge
		}
		contents[i] = data
	}

	set := &Set{}
	for i, file := range files {
		if file == Stdin {
			file = stdinName
		}
		set.Parse(file, contents[i])
	}
	if set.Objects == 0 && len(set.Flaws) == 0 {
		return nil, ErrNoObjects
	}
	return set, nil
}

func withoutRepeats(files []string) []string {
	var unique []string
	seen := map[string]bool{}
	for _, file := range files {
		if !seen[file] {
			unique = append(unique, file)
		}
		seen[file] = true
	}
	return unique
}

func readAtMost(file string, in io.Reader, limit int64) ([]byte, error) {
	if file != Stdin {
		f, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }()
		in = f
	}
	return io.ReadAll(io.LimitReader(in, limit))
}

// expand lists a folder's manifests, passing over what is hidden. Anything else stands for itself.
func expand(path string, recursive bool) ([]string, error) {
	if path == Stdin {
		return []string{path}, nil
	}
	if strings.Contains(path, "://") {
		return nil, fmt.Errorf("%q is a URL; download it, or pipe it to -f -", path)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{filepath.Clean(path)}, nil
	}
	var files []string
	root := filepath.Clean(path) + string(filepath.Separator) // the separator follows a link to a folder
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == root {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		isManifest := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file)))
		switch {
		case entry.IsDir() && (hidden || !recursive):
			return fs.SkipDir
		case !entry.IsDir() && !hidden && isManifest:
			files = append(files, file)
		}
		return nil
	})
	return files, err
}
