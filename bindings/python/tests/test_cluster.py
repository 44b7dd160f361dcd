"""The manual's run over Dask, on a real cluster of two processes."""

import os
import re
import signal
from pathlib import Path

import simstats
from dask.distributed import Client, wait

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "long-runs.md"


def test_a_run_that_loses_a_worker_has_the_bytes_of_an_unbroken_one():
    example = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    names = {"__name__": "manual"}
    exec(example.replace('"1B"', '"20M"'), names)
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        workers = client.run(os.getpid)
        first = client.submit(names["play"], 1)
        wait(first)
        holder = workers[client.who_has([first])[first.key][0]]
        futures = [first, *client.map(names["play"], range(2, 101))]
        # Killing the worker that holds a finished shard makes Dask play that shard again.
        os.kill(holder, signal.SIGKILL)
        assert not all(future.done() for future in futures)
        shards = client.gather(futures)
    assert simstats.merge(shards).to_csv() == simstats.domino(games="20M", seed=7).to_csv()
