//go:build !linux

package agent

import "errors"

func newKernel() (kernel, error) { return nil, errors.New("the node agent runs only on Linux") }
