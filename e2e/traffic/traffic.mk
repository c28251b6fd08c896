.PHONY: test-traffic

test-traffic: ## Count the requests that changes lose, with real packets; needs Linux. RUN=regexp picks some
	go test ./e2e/traffic -count=1 -timeout=0 -parallel=3 -v -run='$(RUN)' -traffic
