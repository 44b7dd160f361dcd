#!/usr/bin/env bash
# Puts in dist/ what someone without Rust can use: archives of the Linux and Windows programs, the
# wheel, the npm package and the web page, as one file and for a host, each with the licence and
# the notices. Each then plays one seed outside the checkout, and all must give the same CSV.
#
# It runs on x86-64 Linux. It needs what build_windows.sh and build_web.sh need, Debian's binutils,
# zip, unzip, wine, wine64 and chromium, and `pip install 'maturin[zig]' cargo-zigbuild playwright`.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD

# Zig links against this old glibc, which is CentOS 7's. A static musl would run as widely, but its
# allocator is slow with many threads.
glibc=2.17
triple=x86_64-unknown-linux-gnu
# Zig's build has its own target folder, since a change of linker makes Cargo rebuild everything.
folder=${CARGO_TARGET_DIR:-target}/portable
licences=(LICENSE THIRD-PARTY-NOTICES.txt)
version=$(cargo pkgid --package simstats)
version=${version##*[#@]}
linux=simstats-$version-linux-x86_64
windows=simstats-$version-windows-x86_64

trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT

# Copies a program, $2, and the licences into the folder $1 of an archive.
stage() {
    mkdir -p "$trial/staged/$1"
    cp "$2" "${licences[@]}" "$trial/staged/$1"
}

# Fails if the binary $1 needs a glibc newer than $glibc.
check_glibc() {
    local newest
    newest=$({
        echo "$glibc"
        readelf --version-info "$1" | sed -n 's/.*Name: GLIBC_\([0-9.]*\).*/\1/p'
    } | sort -t . -k 1,1n -k 2,2n -k 3,3n | tail -n 1)
    if [[ $newest != "$glibc" ]]; then
        echo "error: $1 needs glibc $newest, but must run on $glibc" >&2
        exit 1
    fi
}

python3 -m scripts.release.notices --check
rm -rf dist
mkdir dist

cargo zigbuild --release --locked --quiet --target "$triple.$glibc" --target-dir "$folder"
stage "$linux" "$folder/$triple/release/simstats"
tar -czf "dist/$linux.tar.gz" -C "$trial/staged" "$linux"

built=$(scripts/release/build_windows.sh)
stage "$windows" "$built"
# MinGW's start-up code is linked into the program.
cp /usr/share/doc/mingw-w64-common/copyright "$trial/staged/$windows/MINGW-NOTICES.txt"
(cd "$trial/staged" && zip -qr "$root/dist/$windows.zip" "$windows")

built=$(scripts/build_web.sh)
cp "$built" dist/
(cd "$(dirname "$built")" && zip -qr "$root/dist/simstats-$version-site.zip" site)
npm pack --silent --pack-destination dist ./bindings/web >/dev/null
maturin build --release --locked --quiet --zig --compatibility manylinux2014 \
    --target-dir "$folder/wheel" --out dist

cp dist/* "$trial"
cd "$trial"
tar -xzf "$linux.tar.gz"
unzip -q "$windows.zip"
unzip -q ./*.whl -d wheel
npm install --silent --offline --prefix . "./simstats-$version.tgz"
for licence in "${licences[@]}"; do
    for unpacked in "$linux" "$windows" wheel/*.dist-info/licenses node_modules/simstats; do
        cmp "$root/$licence" "$unpacked/$licence"
    done
done
check_glibc "$linux/simstats"
check_glibc wheel/simstats/_native*.so

words=(domino --games 1000000 --seed 42 --format csv --quiet)

"$linux/simstats" "${words[@]}" >linux.csv

x86_64-w64-mingw32-gcc -shared -o "$windows/bcryptprimitives.dll" "$root/scripts/check/wine_shim.c"
WINEPREFIX=$trial/wine WINEDEBUG=-all wine "$windows/simstats.exe" "${words[@]}" >windows.csv

python3 -m venv python
python/bin/pip install --quiet --disable-pip-version-check ./*.whl
python/bin/simstats "${words[@]}" >wheel.csv

node --input-type=module >npm.csv <<'SCRIPT'
import { simulate } from "simstats";
process.stdout.write(simulate("domino", { games: 1_000_000, seed: 42 }).csv);
SCRIPT

python3 - <<'PYTHON'
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto(Path("simstats.html").resolve().as_uri() + "#games=1000000&seed=42")
    page.click("#play")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as("page.csv")
PYTHON

for other in windows wheel npm page; do
    cmp linux.csv "$other.csv"
done
echo "All five give the same CSV:"
ls -l "$root/dist"
