#!/usr/bin/env bash
# Runs the chi-square tests of both deals on 10^9 games, or on as many as the first argument says.
# It takes about ten minutes on two cores. docs/stream.md describes the tests.
set -euo pipefail
cd "$(dirname "$0")/.."
SIMSTATS_DEALS=${1:-1000000000} cargo test --release --locked --lib the_deal_is_fair -- \
    --nocapture --test-threads 1
