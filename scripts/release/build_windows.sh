#!/usr/bin/env bash
# Builds the program for 64-bit Windows, on Linux, and prints the path of simstats.exe.
#
# It needs Debian's gcc-mingw-w64-x86-64, and rustup's target, which it adds if need be. Where
# rustup cannot, set WINDOWS_TOOLCHAIN to the folder of a Rust that has rust-src, and the standard
# library is built from that source. conda-forge's `rust` and `rust-src` make such a folder.
set -euo pipefail
cd "$(dirname "$0")/../.."

triple=x86_64-pc-windows-gnu
# This build is slow, so it has its own target folder, where its lock holds up no other build.
folder=${CARGO_TARGET_DIR:-target}/windows
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)
build=(cargo build --release --locked --target "$triple" --target-dir "$folder")

refuse() {
    echo "error: $1" >&2
    exit 1
}

rustup_has_target() {
    command -v rustup >/dev/null || return 1
    rustup target list --installed | grep -qx "$triple" || rustup target add "$triple" >&2
}

command -v x86_64-w64-mingw32-gcc >/dev/null ||
    refuse "there is no linker for Windows; install gcc-mingw-w64-x86-64"

if rustup_has_target; then
    "${build[@]}"
elif [[ -z ${WINDOWS_TOOLCHAIN:-} ]]; then
    refuse "rustup cannot add $triple; set WINDOWS_TOOLCHAIN to the folder of a Rust with rust-src"
elif [[ ! -d $WINDOWS_TOOLCHAIN/lib/rustlib/src/rust ]]; then
    refuse "WINDOWS_TOOLCHAIN is $WINDOWS_TOOLCHAIN, which has no Rust with rust-src"
else
    # RUSTC_BOOTSTRAP lets a stable Rust take -Z flags.
    PATH=$WINDOWS_TOOLCHAIN/bin:$PATH RUSTC_BOOTSTRAP=1 "${build[@]}" -Zbuild-std
fi
echo "$folder/$triple/release/simstats.exe"
