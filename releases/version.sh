#!/bin/sh
# Prints the version of everything that is released.
exec sed -n 's/^appVersion: //p' "$(dirname "$0")/chart/Chart.yaml"
