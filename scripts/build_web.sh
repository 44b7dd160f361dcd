#!/usr/bin/env bash
# Builds the web page as one HTML file, and prints its path. Beside it, site/ is the page for a host.
# bindings/web is then the npm package, ready for `npm pack`.
#
# It needs Node.js with npm, and rustup's target wasm32-unknown-unknown, which it adds if need be.
# Where rustup cannot, set WASM_TOOLCHAIN to the folder of a Rust that has the target, such as
#   micromamba create -p FOLDER -c conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
set -euo pipefail
cd "$(dirname "$0")/.."

triple=wasm32-unknown-unknown
folder=${CARGO_TARGET_DIR:-target}/web
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)

cargo build --quiet --locked --examples --manifest-path scripts/release/bindgen/Cargo.toml \
    --target-dir "$folder/tools"

if [[ -n ${WASM_TOOLCHAIN:-} ]]; then
    PATH=$WASM_TOOLCHAIN/bin:$PATH
elif ! rustup target add "$triple" >&2; then
    echo "error: rustup cannot add $triple; set WASM_TOOLCHAIN to a Rust that has it" >&2
    exit 1
fi
RUSTFLAGS="-C target-feature=+simd128 -C strip=debuginfo" cargo build --quiet --locked \
    --profile web --package simstats-web --target "$triple" --target-dir "$folder"

cd bindings/web
"$folder/tools/debug/examples/bindgen" "$folder/$triple/web/simstats_web.wasm" generated
[[ -d node_modules ]] || npm ci --silent >&2
cp ../../LICENSE ../../THIRD-PARTY-NOTICES.txt .
npm run --silent build >&2
node bundle.mjs "$folder"
echo "$folder/simstats.html"
