"""Runs that use what the second release added, drawn from a fixed seed."""

from collections.abc import Iterator
from random import Random

from promises import first_commands as first
from promises.case import LOG, REQUESTS, Case

SEED = 2

# It keeps every request, and lets the request's seed pick the answer.
BOT = {
    "bot.sh": f"""\
while IFS= read -r request; do
    printf '%s\\n' "$request" >>{REQUESTS}
    seed=${{request#*'"seed":'}} options=${{request#*'"options":['}} IFS=,
    set -- ${{options%%]*}}
    shift $((${{seed%%[!0-9]*}} % $#))
    answer=${{1#?}}
    echo "${{answer%?}}"
done
"""
}
BOT_TABLES = [
    "domino --strategy mine,doubles -n 8",
    "domino --players 3 --hand-size 5 --opening any --strategy mine -n 8",
    "domino --teams --blocked team --redeal 5 --strategy mine -n 5",
    "domino --players 2 --draw --reserve 2 --strategy mine,random -n 10",
    "domino --players 3 --draw=one --strategy mine -n 5",
    "domino --match pernambuco --score 3x4 --strategy mine -n 3",
    "domino --match latin --players 2 --draw --target 40 --strategy variety,mine -n 3",
    "truco --strategy mine -n 20",
    "truco --players 4 --variant mineiro --after-tie highest --strategy mine,thrifty -n 20",
    "truco --match --strategy mine,reckless -n 10",
    "truco --match --players 4 --deck clean --all-tied leader --strategy mine -n 10",
    "truco --match --players 4 --score 11x9 --iron sighted --strategy mine -n 15",
    "truco --match --variant mineiro --score 8x10 --strategy reckless,mine -n 15",
    "compare domino mine doubles -n 5",
    "compare truco mine thrifty --match -n 3",
]

# The tables at which `search-1` and `expert-1` are held to every choice, and the games at each.
THINKING_TABLES = {
    "domino": 25,
    "domino --players 2 --opening any": 30,
    "domino --players 3 --hand-size 5 --redeal 4": 30,
    "domino --teams": 25,
    "domino --teams --blocked team --hand-size 6": 25,
    "domino --players 2 --draw": 20,
    "domino --players 3 --draw=one --reserve 2": 15,
    "domino --match pernambuco": 4,
    "domino --match latin --score 60x40": 4,
    "domino --match latin --players 2 --draw --target 40": 4,
    "truco": 200,
    "truco --variant mineiro --after-tie highest": 100,
    "truco --deck clean --all-tied leader": 100,
    "truco --players 4": 100,
    "truco --match": 15,
    "truco --match --variant mineiro --iron sighted": 15,
    "truco --match --score 11x9": 40,
    "truco --match --players 4": 6,
    "truco --match --players 4 --variant mineiro --score 8x10": 20,
}
RIVALS = {"domino": "doubles", "truco": "reckless"}

SWEEPS = [
    "domino --players 2-4 --hand-size 5-7 --draw",
    "domino --players 2,4 --match latin --target 50",
    "truco --players 2,4 --match --deck clean --iron sighted",
    "compare domino doubles variety --players 2,4 --hand-size 5,6 --draw=one",
]
SPELLINGS = [
    "truco --suits english --hand 'Ah Ks' --vira 4d -n 500 --seed 1 --format csv",
    "truco --exact --deck clean --after-tie highest --all-tied leader --format csv",
    "truco --exact --deck clean --vira 3p --strategy thrifty --format json",
    "domino --draw=until-fit --players 2 -n 500 --seed 1 --lang pt-BR --format csv",
    "truco --match -n 500 --seed 1 --lang pt-BR --format json",
    "truco --match -n 20 --seed 1 --lang pt-BR --log -",
    "domino --strategy search-1,expert-1 -n 2 --seed 1 --format csv",
    "truco --strategy search-1,expert-1 -n 9 --seed 1 --format csv",
    "compare domino doubles random --until-decided --seed 1 --format csv",
    "compare domino doubles variety heaviest --until-decided -n 3000 --seed 2 --format json",
    "compare truco thrifty reckless --match --score 9x3 --until-decided --seed 3 --format csv",
    "compare domino expert search --teams -n 3 --seed 4 --format csv",
    "compare truco expert search --match -n 3 --seed 5 --format csv",
    "truco -n 300 --seed 1 --confidence 99.9% --format csv --decimal-comma",
    "compare truco thrifty random -n 300 --seed 1 --confidence 90% --format json",
    "domino --players 2 --draw --seed 1 --replay 7 --lang pt-BR",
    "completions bash",
]

REFUSED = """\
domino --draw=two
domino --reserve 2
domino --players 2 --draw --reserve 99
domino --redeal 2
domino --target 50
domino --match latin --target 0
domino --match latin --target 50 --score 50x0
domino --lang klingon
domino --bot mine
domino --bot 'two words=true'
domino --bot doubles=true
domino --bot-timeout never
truco --deck dirty
truco --deck clean --hand 4p
truco --deck clean --vira 7o
truco --after-tie lowest
truco --all-tied dealer
truco --match --iron deaf
truco --suits klingon
truco --exact --strategy expert
compare truco thrifty random --score 3x0
compare domino doubles random --until-decided --seed 1 --shard 1/2
completions nosh"""
FAILED = """\
domino --bot mine=true --strategy mine -n 9
domino --bot 'mine=while read l; do echo no; done' --strategy mine -n 9
truco --bot 'mine=sleep 5' --bot-timeout 0.1 --strategy mine -n 9"""


def drawing(draw: Random) -> str:
    players = draw.choice([2, 2, 3, 4])
    hand_size = draw.randint(4, 7 if players < 4 else 6)
    return (
        f"domino --players {players} --hand-size {hand_size}"
        f" {draw.choice(['--draw', '--draw=one'])} {draw.choice(['', '--reserve 2'])}"
        f" {draw.choice(['', '--redeal 4', '--opening any'])}"
        f" {first.strategy_flag(draw, first.DOMINO_STRATEGIES, players)}"
    )


def domino_match(draw: Random) -> str:
    players, target = draw.choice([2, 4]), draw.randint(3, 12)
    name, target = draw.choice([("pernambuco", target), ("latin", 12 * target)])
    return (
        f"domino --match {name} --players {players} --target {target}"
        f" {draw.choice(['', '--redeal 5', '--draw --hand-size 6'])}"
        f" {first.strategy_flag(draw, first.DOMINO_STRATEGIES, players)}"
        f" {first.score_flag(draw, range(target))}"
    )


def house_rules(draw: Random) -> str:
    rules = ["--deck clean", "--after-tie highest", "--all-tied leader"]
    return " ".join(draw.sample(rules, draw.randint(1, 3)))


def truco(draw: Random) -> str:
    players = draw.choice([2, 4])
    strategies = first.strategy_flag(draw, first.TRUCO_STRATEGIES, players)
    return f"truco --players {players} {house_rules(draw)} {strategies}"


def truco_match(draw: Random) -> str:
    score = first.score_flag(draw, range(6, 12))
    return f"{truco(draw)} --match {draw.choice(['', '--iron sighted'])} {score}"


def comparison(draw: Random) -> str:
    if draw.random() < 0.5:
        names = draw.sample(first.TRUCO_STRATEGIES, 2)
        table = f"{house_rules(draw)} {draw.choice(['', '--match --score 9x6'])}"
        return f"compare truco {' '.join(names)} {table}"
    names = draw.sample(first.DOMINO_STRATEGIES, 2)
    table = draw.choice(["", "--match latin --target 60 --score 20x0"])
    return f"compare domino {' '.join(names)} --players 2 --draw {table}"


def setups(draw: Random, rounds: int) -> list[str]:
    return [kind(draw) for kind in [drawing, domino_match, truco, truco_match] * rounds]


def runs(draw: Random) -> Iterator[Case]:
    for setup in [*setups(draw, 12), *(comparison(draw) for _ in range(12)), *SWEEPS]:
        games = draw.choice([draw.randint(1, 60), draw.randint(1_000, 9_000)])
        flags = draw.choice([*first.OUTPUTS[:3], "--engine scalar --format json"])
        yield Case(f"{setup} --games {games} {first.seed_flag(draw)} {flags}")
    for setup in setups(draw, 8):
        flags = f"{first.seed_flag(draw)} {draw.choice(first.LOGS)}"
        yield Case(f"{setup} --games {draw.randint(1, 200)} {flags}")
    for setup in [*setups(draw, 2), comparison(draw), *SWEEPS]:
        seed = first.seed_flag(draw)
        run = f"{setup} --games 500 {seed}"
        shards = tuple(f"{run} --shard {part}/2 -o {part}.csv" for part in (1, 2))
        yield Case("merge 2.csv 1.csv --format csv", shards)
        yield Case(
            f"{setup} --games 700 --format csv --checkpoint saved.csv",
            saved=(f"{run} --checkpoint saved.csv",),
            reference=f"{setup} --games 700 {seed} --format csv -o saved.csv",
        )


def thinking(draw: Random) -> Iterator[Case]:
    """Each strategy meets itself, and a simple one, whose moves `expert` reads otherwise."""
    for table, games in THINKING_TABLES.items():
        players = 3 if "--players 3" in table else 2
        for name in ["expert"] if "--draw" in table else ["search", "expert"]:
            mixed = ",".join([RIVALS[table.split()[0]], name, "random"][:players])
            for seats, count in ((name, games), (mixed, games // 2)):
                yield Case(f"{table} --strategy {seats} -n {count} {first.seed_flag(draw)} --log -")


def bots(draw: Random) -> Iterator[Case]:
    for table in BOT_TABLES:
        flags = f"--bot 'mine=sh bot.sh' --threads 1 {first.seed_flag(draw)} --format csv"
        yield Case(f"{table} {flags} {'' if 'compare' in table else f'--log {LOG}'}", files=BOT)


def cases() -> dict[str, list[Case]]:
    draw = Random(SEED)
    return {
        "runs": [*runs(draw), *map(Case, SPELLINGS)],
        "strategies": list(thinking(draw)),
        "bots": [*bots(draw), *(Case(command, status=1) for command in FAILED.splitlines())],
        "refusals": [Case(command, status=2) for command in REFUSED.splitlines()],
    }
