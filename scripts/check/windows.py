"""Tests the Windows program under Wine, against what the Linux program gives."""

import os
import pty
import select
import shlex
import shutil
import signal
import subprocess
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from scripts.project import ROOT, run, simstats

# The space makes every printed command quote the program's path.
FOLDER = "My Games"
PROGRAM = rf"C:\{FOLDER}\simstats.exe"
TIMEOUT_SECONDS = 180

# Commands that end with the flag of a file to write.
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
# One thread of the scalar engine takes a few seconds over this run, on any CPU.
LONG_RUN = "domino --hand '6/6 6|5 0/1' -n 3M --seed 7 --engine scalar -j 1 --strategy random"
CHECKPOINT = "simulação.csv"
AWKWARD_NAME = "-d'água & 5%.csv"


@pytest.fixture(scope="session", autouse=True)
def wine(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """A fresh Wine prefix, with the program at PROGRAM."""
    prefix = tmp_path_factory.mktemp("wine")
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    # Otherwise Wine offers to download .NET and a browser.
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml="
    folder = prefix / "drive_c" / FOLDER
    folder.mkdir(parents=True)
    shutil.copy(run(ROOT / "scripts/release/build_windows.sh").strip(), folder)
    shim = ROOT / "scripts/check/wine_shim.c"
    run("x86_64-w64-mingw32-gcc", "-shared", shim, "-o", "bcryptprimitives.dll", cwd=folder)
    # Wine's services outlive the command that starts them, so they must not inherit its pipes.
    run("wineserver", "--persistent")
    try:
        quiet = subprocess.DEVNULL
        subprocess.run(["wine", "wineboot"], stdout=quiet, stderr=quiet, check=True)
        yield
    finally:
        # These commands stop only the server of this prefix.
        run("wineserver", "--kill")
        run("wineserver", "--wait")


@contextmanager
def started(arguments: str, folder: Path) -> Iterator[subprocess.Popen[str]]:
    words = ["wine", PROGRAM, *shlex.split(arguments)]
    with subprocess.Popen(words, cwd=folder, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process: subprocess.Popen[str], status: int) -> str:
    """Waits for a run that must end with `status`, and returns its standard error."""
    _, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
    assert process.returncode == status, stderr
    return stderr


def on_windows(arguments: str, folder: Path, status: int = 0) -> str:
    with started(arguments, folder) as process:
        return finish(process, status)


def wait_for_file(path: Path, process: subprocess.Popen[str]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not path.exists():
        assert process.poll() is None and time.monotonic() < deadline, f"no {path.name} came"
        time.sleep(0.01)


def assert_as_on_linux(path: Path) -> None:
    assert path.read_bytes() == path.with_name("linux.csv").read_bytes()


def test_reports_and_logs_are_the_same_as_on_linux(tmp_path: Path) -> None:
    # Each command also has to replace the file of the one before.
    for command in WRITERS:
        simstats(f"{command} linux.csv --seed 7 --quiet", tmp_path)
        on_windows(f"{command} windows.csv --seed 7", tmp_path)
        assert_as_on_linux(tmp_path / "windows.csv")


def test_merge_expands_wildcards(tmp_path: Path) -> None:
    command = "truco --games 30k --seed 7 --quiet"
    simstats(f"{command} -o linux.csv", tmp_path)
    for shard in [1, 2, 3]:
        on_windows(f"{command} --shard {shard}/3 -o part-{shard}.csv", tmp_path)
    for number, pattern in enumerate(["part-*.csv", rf"..\{tmp_path.name}\PART-?.csv"]):
        on_windows(f"merge {shlex.quote(pattern)} -o merged-{number}.csv", tmp_path)
        assert_as_on_linux(tmp_path / f"merged-{number}.csv")


def test_the_null_device_takes_a_log(tmp_path: Path) -> None:
    on_windows("truco --games 100 --log NUL", tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_second_run_on_one_checkpoint_is_refused(tmp_path: Path) -> None:
    command = f"domino --games 1e15 --threads 1 --checkpoint {CHECKPOINT}"
    with started(command, tmp_path) as first:
        wait_for_file(tmp_path / CHECKPOINT, first)
        assert "another run is using" in on_windows(command, tmp_path, status=1)
        first.send_signal(signal.SIGINT)
        finish(first, status=130)


@pytest.mark.parametrize("event", ["1", "2"], ids=["Ctrl-Break", "closing the window"])
def test_a_console_event_saves_the_run(event: str, tmp_path: Path) -> None:
    run("x86_64-w64-mingw32-gcc", ROOT / "tests/console_event.c", "-o", "event.exe", cwd=tmp_path)
    command = f'"{PROGRAM}" domino --games 1e14 --strategy sharp --log run.log -o run.csv'
    words = ["wine", "event.exe", event, "run.log", command]
    subprocess.run(words, cwd=tmp_path, capture_output=True, check=False)
    assert (tmp_path / "run.partial.csv").exists()


def paste_into_cmd(line: str, folder: Path) -> None:
    """Types at a terminal, since cmd would read a pipe or a batch file in an old code page."""
    keyboard, terminal = pty.openpty()
    # Otherwise Enter becomes a line feed, which cmd takes for a letter.
    tty.setraw(terminal)
    cmd = subprocess.Popen(
        ["wine", "cmd"], cwd=folder, stdin=terminal, stdout=terminal, stderr=terminal
    )
    try:
        shown, keys = b"", f"{line} >NUL 2>stderr.txt & exit\r".encode()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while cmd.poll() is None:
            assert time.monotonic() < deadline, f"cmd did not end after {shown[-2000:]!r}"
            # cmd stalls unless its echo is read.
            if select.select([keyboard], [], [], 0.1)[0]:
                shown += os.read(keyboard, 4096)
            if keys and b">" in shown:
                keys = keys[os.write(keyboard, keys) :]
    finally:
        cmd.kill()
        os.close(keyboard)
        os.close(terminal)


def paste_into_powershell(line: str, folder: Path) -> None:
    """Gives PowerShell for Linux a drive C:, where a shell script calls the program in Wine."""
    stand_in = folder / "drive" / FOLDER / "simstats.exe"
    stand_in.parent.mkdir(parents=True)
    stand_in.write_text(f'#!/bin/sh\nexec wine {shlex.quote(PROGRAM)} "$@" 2>stderr.txt\n')
    stand_in.chmod(0o755)
    script = f"New-PSDrive C FileSystem (Resolve-Path drive)\n{line}\nexit $LASTEXITCODE\n"
    (folder / "pasted.ps1").write_text(script)
    os.environ.update(POWERSHELL_TELEMETRY_OPTOUT="1", POWERSHELL_UPDATECHECK="Off")
    powershell = os.environ.get("PWSH", "pwsh")
    run(powershell, "-NoProfile", "-NonInteractive", "-File", "pasted.ps1", cwd=folder)


SHELLS = {"cmd": paste_into_cmd, "PowerShell": paste_into_powershell}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_stopped_run_prints_the_command_that_resumes_it(shell: str, tmp_path: Path) -> None:
    output = shlex.quote(f"--output={AWKWARD_NAME}")
    with started(f"{LONG_RUN} --checkpoint {CHECKPOINT} {output}", tmp_path) as process:
        wait_for_file(tmp_path / CHECKPOINT, process)
        # Wine passes this signal on as Ctrl-C.
        process.send_signal(signal.SIGINT)
        lines = finish(process, status=130).splitlines()
    SHELLS[shell](lines[lines.index(f"In {shell}:") + 1].strip(), tmp_path)
    # Equal reports alone would not tell a resumed run from one that started again.
    assert f"Going on from {CHECKPOINT}" in (tmp_path / "stderr.txt").read_text()
    simstats(f"{LONG_RUN} --quiet -o linux.csv", tmp_path)
    assert_as_on_linux(tmp_path / CHECKPOINT)
    assert_as_on_linux(tmp_path / AWKWARD_NAME)
