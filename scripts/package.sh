#!/usr/bin/env bash
# Puts in dist/ what someone without Rust can use: the Linux and Windows programs, the wheel and the
# web page. Each then plays one seed outside the checkout, and all must give the same CSV.
#
# It needs what build_windows.sh and build_web.sh need, Debian's wine, wine64 and chromium, and
# `pip install maturin playwright`.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

rm -rf dist
mkdir dist
cargo build --release --locked --quiet
cp "${CARGO_TARGET_DIR:-target}/release/simstats" dist/
built=$(scripts/build_windows.sh)
cp "$built" dist/
built=$(scripts/build_web.sh)
cp "$built" dist/
maturin build --release --locked --quiet --out dist

trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
cp dist/* "$trial"
cd "$trial"
words=(domino --games 1000000 --seed 42 --format csv --quiet)

./simstats "${words[@]}" >linux.csv

x86_64-w64-mingw32-gcc -shared -o bcryptprimitives.dll "$root/scripts/wine_shim.c"
WINEPREFIX=$trial/wine WINEDEBUG=-all wine simstats.exe "${words[@]}" >windows.csv

python3 -m venv python
python/bin/pip install --quiet --disable-pip-version-check ./*.whl
python/bin/simstats "${words[@]}" >wheel.csv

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

for other in windows wheel page; do
    cmp linux.csv "$other.csv"
done
echo "All four give the same CSV:"
ls -l "$root/dist"
