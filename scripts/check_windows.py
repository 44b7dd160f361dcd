#!/usr/bin/env python3
"""Builds for Windows, and holds that program, under Wine, to what the Linux one gives.

The commands that a stopped run prints are pasted, unchanged, into Wine's cmd and into PowerShell.

It needs Debian's wine and wine64, what build_windows.sh needs, and PowerShell for Linux: `pwsh` on
the PATH, or its path in PWSH.
"""

import os
import pty
import select
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from project import ROOT, build, run, simstats

# A space in its folder makes every printed command quote the program.
FOLDER = "My Games"
PROGRAM = rf"C:\{FOLDER}\simstats.exe"
PATIENCE_SECONDS = 180

WRITERS = [
    "domino --games 200k -o",
    "domino --players 2-4 --hand-size 5,7 --games 10k --decimal-comma -o",
    "truco --hand '3e Kc' --vira 7p --games 200k --strategy dealt -o",
    "truco --players 4 --engine scalar --games 10k -o",
    "domino --match pernambuco --games 2k --strategy random -o",
    "truco --match --strategy reckless,thrifty --games 2k -o",
    "compare domino doubles heaviest random --games 10k -o",
    "domino --games 300 --log",
    "truco --games 300 --log",
]
# A few seconds on any CPU, since one thread of the scalar engine plays it.
LONG_RUN = (
    "domino --hand '6/6 6|5 0/1' --games 3M --seed 7 --engine scalar --threads 1 --strategy random"
)
CHECKPOINT = "simulação.csv"
AWKWARD_NAME = "-d'água & 5%.csv"


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(f"error: {complaint}")


@contextmanager
def installed_in_wine(program: Path, prefix: Path) -> Iterator[None]:
    """Makes a Windows of its own, with the program at PROGRAM."""
    os.environ.update(
        WINEPREFIX=str(prefix),
        WINEDEBUG="-all",
        # Otherwise Wine offers to download .NET and a browser.
        WINEDLLOVERRIDES="mscoree,mshtml=",
        LC_ALL="C.UTF-8",
    )
    folder = prefix / "drive_c" / FOLDER
    folder.mkdir(parents=True)
    shutil.copy(program, folder)
    shim = ROOT / "scripts" / "wine_shim.c"
    run("x86_64-w64-mingw32-gcc", "-shared", shim, "-o", "bcryptprimitives.dll", cwd=folder)
    # Wine's services outlive the command that starts them, and must not hold that one's pipes.
    run("wineserver", "--persistent")
    try:
        quiet = subprocess.DEVNULL
        subprocess.run(["wine", "wineboot"], stdout=quiet, stderr=quiet, check=True)
        yield
    finally:
        # Both concern only the prefix above.
        run("wineserver", "--kill")
        run("wineserver", "--wait")


@contextmanager
def started(arguments: str, folder: Path) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        ["wine", PROGRAM, *shlex.split(arguments)],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def messages(process: subprocess.Popen[str], status: int) -> str:
    """Waits for a run that must end with this status."""
    _, said = process.communicate(timeout=PATIENCE_SECONDS)
    complaint = f"{process.args!r} ended with {process.returncode}, not {status}:\n{said}"
    require(process.returncode == status, complaint)
    return said


def on_windows(arguments: str, folder: Path, status: int = 0) -> str:
    with started(arguments, folder) as process:
        return messages(process, status)


def wait_for_file(path: Path, process: subprocess.Popen[str]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not path.exists():
        require(process.poll() is None and time.monotonic() < deadline, f"no {path.name} came")
        time.sleep(0.01)


def require_same(windows: Path, linux: Path, what: str) -> None:
    require(windows.exists(), f"{what}: there is no {windows.name}")
    require(
        windows.read_bytes() == linux.read_bytes(), f"{what}: {windows.name} is not as on Linux"
    )


def check_same_csv(folder: Path) -> None:
    # Each also replaces the file of the one before.
    for command in WRITERS:
        simstats(f"{command} linux.csv --seed 7 --quiet", folder)
        on_windows(f"{command} windows.csv --seed 7", folder)
        require_same(folder / "windows.csv", folder / "linux.csv", command)
    print(f"{len(WRITERS)} reports and logs are the same as on Linux.")


def check_wildcards(folder: Path) -> None:
    command = "truco --games 30k --seed 7 --quiet"
    simstats(f"{command} -o linux.csv", folder)
    for shard in [1, 2, 3]:
        on_windows(f"{command} --shard {shard}/3 -o part-{shard}.csv", folder)
    for number, pattern in enumerate(["part-*.csv", rf"..\{folder.name}\PART-?.csv"]):
        on_windows(f"merge {shlex.quote(pattern)} -o merged-{number}.csv", folder)
        require_same(folder / f"merged-{number}.csv", folder / "linux.csv", f"merge {pattern}")
    print("A merge by wildcard gives the single run's report.")


def check_null_device(folder: Path) -> None:
    on_windows("truco --games 100 --log NUL", folder)
    require(not any(folder.iterdir()), "--log NUL left a file")
    print("NUL takes a log.")


def check_lock(folder: Path) -> None:
    command = f"domino --games 1e15 --threads 1 --checkpoint {CHECKPOINT}"
    with started(command, folder) as first:
        wait_for_file(folder / CHECKPOINT, first)
        said = on_windows(command, folder, status=1)
        require("another run is using" in said, f"refused for another cause: {said}")
        first.send_signal(signal.SIGINT)
        messages(first, status=130)
    print("A second run on one checkpoint is refused.")


def check_console_events(folder: Path) -> None:
    source = ROOT / "tests" / "console_event.c"
    run("x86_64-w64-mingw32-gcc", source, "-o", "event.exe", cwd=folder)
    for number, name in [(1, "Ctrl-Break"), (2, "Closing the window")]:
        command = (
            f'"{PROGRAM}" domino --games 1e14 --strategy sharp --log {number}.log -o {number}.csv'
        )
        words = ["wine", "event.exe", str(number), f"{number}.log", command]
        subprocess.run(words, cwd=folder, capture_output=True, check=False)
        require((folder / f"{number}.partial.csv").exists(), f"{name} left no partial report")
        print(f"{name} saves the run.")


def paste_into_cmd(line: str, folder: Path) -> str:
    """Types at a terminal, since cmd would read a pipe or a batch file in an old code page."""
    keyboard, terminal = pty.openpty()
    # Or Enter would become a line feed, which cmd takes for a letter.
    tty.setraw(terminal)
    cmd = subprocess.Popen(
        ["wine", "cmd"], cwd=folder, stdin=terminal, stdout=terminal, stderr=terminal
    )
    try:
        shown = b""
        while b">" not in shown:
            is_ready = select.select([keyboard], [], [], PATIENCE_SECONDS)[0]
            require(bool(is_ready), f"cmd gave no prompt after {shown!r}")
            shown += os.read(keyboard, 4096)
        os.write(keyboard, f"{line} >NUL 2>said.txt & exit\r".encode())
        deadline = time.monotonic() + PATIENCE_SECONDS
        while cmd.poll() is None:
            require(time.monotonic() < deadline, f"cmd did not end after {shown[-2000:]!r}")
            # It stalls unless its echo is read.
            if select.select([keyboard], [], [], 0.1)[0]:
                shown += os.read(keyboard, 4096)
    finally:
        cmd.kill()
        os.close(keyboard)
        os.close(terminal)
    return (folder / "said.txt").read_text()


def paste_into_powershell(line: str, folder: Path) -> str:
    """PowerShell gets a drive C:, where a script stands in for the program and calls it."""
    stand_in = folder / "drive" / FOLDER / "simstats.exe"
    stand_in.parent.mkdir(parents=True)
    stand_in.write_text(f'#!/bin/sh\nexec wine {shlex.quote(PROGRAM)} "$@" 2>said.txt\n')
    stand_in.chmod(0o755)
    script = f"New-PSDrive C FileSystem (Resolve-Path drive)\n{line}\nexit $LASTEXITCODE\n"
    (folder / "pasted.ps1").write_text(script)
    os.environ.update(POWERSHELL_TELEMETRY_OPTOUT="1", POWERSHELL_UPDATECHECK="Off")
    run(powershell(), "-NoProfile", "-NonInteractive", "-File", "pasted.ps1", cwd=folder)
    return (folder / "said.txt").read_text()


def powershell() -> str:
    found = shutil.which(os.environ.get("PWSH", "pwsh"))
    if found is None:
        sys.exit("error: there is no PowerShell; put pwsh on the PATH, or its path in PWSH")
    return os.path.abspath(found)


def check_resuming(
    shell: str, paste: Callable[[str, Path], str], folder: Path, unbroken: Path
) -> None:
    output = shlex.quote(f"--output={AWKWARD_NAME}")
    with started(f"{LONG_RUN} --checkpoint {CHECKPOINT} {output}", folder) as process:
        wait_for_file(folder / CHECKPOINT, process)
        # Wine passes this on as Ctrl-C.
        process.send_signal(signal.SIGINT)
        said = messages(process, status=130).splitlines()
    line = said[said.index(f"In {shell}:") + 1].strip()
    answer = paste(line, folder)
    # A run that starts again from its first game would end with the same report.
    require(f"Going on from {CHECKPOINT}" in answer, f"{line}\ndid not resume:\n{answer}")
    for name in [CHECKPOINT, AWKWARD_NAME]:
        require_same(folder / name, unbroken, line)
    print(f"A stopped run goes on in {shell}, to the report of an unbroken one:\n  {line}")


def main() -> None:
    for tool in ["wine", "wineserver"]:
        require(shutil.which(tool) is not None, f"there is no {tool}; install wine and wine64")
    powershell()
    build()
    program = Path(run(ROOT / "scripts" / "build_windows.sh").strip())
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)

        def new_folder() -> Path:
            return Path(tempfile.mkdtemp(dir=work))

        with installed_in_wine(program, work / "wine"):
            for check in [check_same_csv, check_wildcards, check_null_device, check_lock]:
                check(new_folder())
            simstats(f"{LONG_RUN} --quiet -o unbroken.csv", work)
            for shell, paste in [("cmd", paste_into_cmd), ("PowerShell", paste_into_powershell)]:
                check_resuming(shell, paste, new_folder(), work / "unbroken.csv")
            check_console_events(new_folder())


if __name__ == "__main__":
    main()
