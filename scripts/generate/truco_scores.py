"""Solves every score of two-player truco, and writes the values that ship with the program."""

import argparse
import math

from scripts.project import ROOT, parse_csv, simstats

SCORES = ROOT / "crates/truco/src/search/scores.csv"
TABLES = {"paulista": "", "clean": "--deck clean", "mineiro": "--variant mineiro"}
USUAL_GAP = 0.0005
# A match has about twelve hands, and their gaps add up. This keeps the sum at 0x0 under 0.002.
GAP_OF_DEFAULT_RULES = 0.00015
MILLION = 1_000_000


def solve(table: str, iron: str) -> list[str]:
    """The lines of the leader's chance at each score, with its bounds rounded outwards."""
    gap = GAP_OF_DEFAULT_RULES if (table, iron) == ("paulista", "blind") else USUAL_GAP
    command = f"solve truco --match --afresh --seat 1 --gap {gap} {TABLES[table]} --iron {iron}"
    lines = {}
    for row in parse_csv(simstats(f"{command} --format csv")):
        if row["metric"] == "win":
            own, other = map(int, row["score"].split("x"))
            low = math.floor(float(row["low"]) * MILLION) / MILLION
            high = math.ceil(float(row["high"]) * MILLION) / MILLION
            chances = f"{low:.6f},{float(row['value']):.6f},{high:.6f}"
            lines[own, other] = f"{table},{iron},{own},{other},{chances}"
    return [lines[score] for score in sorted(lines)]


def main(only: str | None) -> None:
    header, *kept = SCORES.read_text().splitlines()
    lines = [header]
    for table in TABLES:
        if only in (None, table):
            lines += solve(table, "blind") + solve(table, "sighted")
        else:
            lines += [line for line in kept if line.startswith(f"{table},")]
    SCORES.write_text("\n".join(lines) + "\n", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, help="one table, instead of all three")
    main(parser.parse_args().only)
