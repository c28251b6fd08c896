package model

// Priority orders work when the API's rate limit is nearly used up. Lower goes first.
type Priority int

// The priorities.
const (
	ForBackends Priority = iota
	ForUsers
	ForPolling
	ForDrift
)
