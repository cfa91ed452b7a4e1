#!/bin/sh
# Runs the fault tests at length, and then every fuzz target in the repository.
# PARLOR_SEED repeats a run's choices, and PARLOR_FUZZ_TIME is each target's share.
set -eu
cd "$(dirname "$0")/../../.."

PARLOR_SEED=${PARLOR_SEED:-$(od -An -N4 -tu4 /dev/urandom | tr -d ' ')}
export PARLOR_SEED AWS_EC2_METADATA_DISABLED=true
echo "To repeat this run: PARLOR_SEED=$PARLOR_SEED make soak"

PARLOR_SOAK=1 go test -count 1 -p 1 -timeout 2h ./localdev/e2e/faults/...

# Go fuzzes one target of one package at a time.
targets=$(grep -r --include '*_test.go' -o '^func Fuzz[A-Za-z0-9_]*' client engine functions infra localdev | sed 's/:func /:/' | sort)
[ -n "$targets" ] || { echo "No fuzz target was found." >&2; exit 1; }
for target in $targets; do
	package=./$(dirname "${target%:*}")
	echo "Fuzzing ${target#*:} in $package"
	go test -run '^$' -fuzz "^${target#*:}\$" -fuzztime "${PARLOR_FUZZ_TIME:-30s}" -fuzzminimizetime 5x "$package"
done
