package explorer

// checkConsoleRuleStays checks that, where drift is only reported, no update removes a rule that was added by hand.
func (r *run) checkConsoleRuleStays(w write) {
	if !r.reportsDrift || w.was == nil || w.is == nil {
		return
	}
	if hasRuleOn(w.was, consolePort) && !hasRuleOn(w.is, consolePort) {
		r.fail(drifting, "an update removes a rule that was added in the console", "%s, of %s", w.was.ID, w.by)
	}
}
