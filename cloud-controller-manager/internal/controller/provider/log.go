package provider

import "k8s.io/klog/v2"

// withTrueEvents returns a logger for the framework's service controller, which logs each event that it records.
// The logger leaves out those that may be false.
func withTrueEvents(logger klog.Logger) klog.Logger {
	if logger.GetSink() == nil {
		return logger
	}
	// One level deeper, so that each line still names the file that it comes from.
	return logger.WithSink(trueEventsSink{logger.WithCallDepth(1).GetSink()})
}

type trueEventsSink struct{ klog.LogSink }

func (s trueEventsSink) Info(level int, message string, keysAndValues ...any) {
	if message != "Event occurred" || isTrueEvent(reasonIn(keysAndValues)) {
		s.LogSink.Info(level, message, keysAndValues...)
	}
}

func reasonIn(keysAndValues []any) string {
	for i := 0; i+1 < len(keysAndValues); i += 2 {
		if keysAndValues[i] == "reason" {
			reason, _ := keysAndValues[i+1].(string)
			return reason
		}
	}
	return ""
}
