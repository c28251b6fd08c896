package doapi

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"k8s.io/klog/v2"
)

const tokenFileInterval = time.Second

// Generation counts the tokens that a process has used, from 1.
type Generation int

// Token supplies the access token. It has no way to be printed.
type Token struct {
	path string

	mu      sync.Mutex
	history []string // the last is current; the others may still be echoed by a late reply
	readAt  time.Time
}

// StaticToken returns a token that never changes.
func StaticToken(value string) (*Token, error) {
	value, err := cleanToken(value)
	if err != nil {
		return nil, err
	}
	return &Token{history: []string{value}}, nil
}

// FileToken returns a token that follows a file.
func FileToken(path string) (*Token, error) {
	value, err := readToken(path)
	if err != nil {
		return nil, err
	}
	return &Token{path: path, history: []string{value}, readAt: time.Now()}, nil
}

func readToken(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		// Without the path: it may be a token given to the wrong setting.
		return "", fmt.Errorf("cannot read the token file: %w", errors.Unwrap(err))
	}
	return cleanToken(string(data))
}

func cleanToken(value string) (string, error) {
	value = strings.TrimSpace(strings.TrimPrefix(value, "\ufeff"))
	if value == "" {
		return "", errors.New("the token is empty")
	}
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errors.New(
			"the token has white space or non-ASCII characters inside; give the token alone, as plain text",
		)
	}
	return value, nil
}

func (t *Token) current() (string, Generation) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.path != "" && time.Since(t.readAt) >= tokenFileInterval {
		t.readAt = time.Now()
		value, err := readToken(t.path)
		switch {
		case err != nil:
			klog.ErrorS(err, "Keeping the previous token")
		case value != t.history[len(t.history)-1]:
			t.history = append(t.history, value)
			klog.InfoS("Loaded a new token")
		}
	}
	return t.history[len(t.history)-1], Generation(len(t.history))
}

// Token implements oauth2.TokenSource.
func (t *Token) Token() (*oauth2.Token, error) {
	value, _ := t.current()
	return &oauth2.Token{AccessToken: value}, nil
}

// Format keeps the token out of anything that prints it by accident.
func (t *Token) Format(state fmt.State, _ rune) { _, _ = state.Write([]byte(redacted)) }

func (t *Token) generation() Generation {
	_, generation := t.current()
	return generation
}

const redacted = "[redacted]"

func (t *Token) redact(text string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, value := range slices.Backward(t.history) {
		text = strings.ReplaceAll(text, value, redacted)
	}
	return text
}
