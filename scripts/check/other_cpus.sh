#!/usr/bin/env bash
# Shows that old x86 CPUs and ARM give the very same CSV, by running simstats under qemu.
#
# On an x86-64 Debian it needs the packages qemu-user, gcc-aarch64-linux-gnu and
# libc6-dev-arm64-cross, and a Rust that can build for aarch64-unknown-linux-gnu: either
#   rustup target add aarch64-unknown-linux-gnu
# or, with ARM_RUST set to the same folder,
#   micromamba create -p FOLDER -c conda-forge rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0
set -euo pipefail
cd "$(dirname "$0")/../.."
target=${CARGO_TARGET_DIR:-target}

cargo build --release --locked --quiet
PATH=${ARM_RUST:+$ARM_RUST/bin:}$PATH \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    cargo build --release --locked --quiet --target aarch64-unknown-linux-gnu --target-dir "$target/arm"
native=$target/release/simstats
arm=$target/arm/aarch64-unknown-linux-gnu/release/simstats

# The golden commands have every mode and strategy. The rest are long enough for the generator to
# reject some random words.
mapfile -t commands < <(cut -d ' ' -f 2- tests/data/format-1/commands.txt)
commands+=(
    "domino --seed 1 --games 1000003"
    "truco --seed 1 --games 1000003"
    "domino --seed 1 --games 10001 --players 2-4 --hand-size 1-14"
    "domino --seed 1 --games 20001 --players 2-3 --hand-size 2-7 --draw --redeal 4"
    "domino --seed 1 --games 50001 --players 3 --draw=one --reserve 2 --strategy variety"
    "domino --seed 1 --games 10001 --match pernambuco --score 2x1 --strategy random"
    "domino --seed 1 --games 5001 --match latin --players 2 --draw --target 300 --strategy doubles"
    "truco --seed 1 --games 20001 --match --players 2,4 --strategy reckless,thrifty --deck clean"
    "compare truco random strongest --seed 1 --games 10001 --match --after-tie highest"
    "compare domino doubles variety heaviest --seed 1 --games 20001"
    "compare truco thrifty strongest random --players 4 --seed 1 --games 100001"
    "domino --seed 1 --games 5001 --players 2-4 --hand-size 6 --strategy sharp"
    "domino --seed 1 --games 5001 --teams --strategy sharp,random"
    "domino --seed 1 --games 501 --match latin --players 2,4 --hand-size 6 --draw --strategy sharp"
    "truco --seed 1 --games 20001 --players 2,4 --strategy sharp"
    "truco --seed 1 --games 501 --players 2,4 --match --face-down --strategy sharp"
    "truco --seed 1 --games 501 --players 4 --match --signals"
)

# Takes the name of a CPU, the engine that it must choose, and the command that emulates it.
check() {
    local name=$1 engine=$2 command words
    shift 2
    if ! "$@" truco --games 1 2>&1 | grep "($engine," >/dev/null; then
        echo "$name did not choose the engine $engine" >&2
        exit 1
    fi
    for command in "${commands[@]}"; do
        read -ra words <<<"$command --quiet --format csv"
        # qemu warns of the CPU features that it does not emulate.
        if ! "$@" "${words[@]}" 2>/dev/null | cmp <("$native" "${words[@]}") -; then
            echo "$name differs on: simstats $command" >&2
            exit 1
        fi
    done
    echo "$name ($engine): ${#commands[@]} reports are the same, byte for byte"
}

check qemu64 scalar qemu-x86_64 -cpu qemu64 "$native"
check Nehalem sse4.2 qemu-x86_64 -cpu Nehalem "$native"
check Haswell avx2 qemu-x86_64 -cpu Haswell "$native"
check ARM neon qemu-aarch64 -L /usr/aarch64-linux-gnu "$arm"
