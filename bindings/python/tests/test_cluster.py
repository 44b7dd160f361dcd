"""The manual's run over Dask, on a real cluster of two processes."""

import os
import re
import signal
from pathlib import Path

import simstats
from dask.distributed import Client, as_completed

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "long-runs.md"


def test_a_run_that_loses_a_worker_has_the_bytes_of_an_unbroken_one():
    example = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    names = {"__name__": "manual"}
    exec(example.replace('"1B"', '"100M"'), names)
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        workers = client.run(os.getpid)
        futures = client.map(names["play"], range(1, 101))
        done = next(as_completed(futures))
        # Killing the worker that holds a finished shard makes Dask play that shard again.
        os.kill(workers[client.who_has([done])[done.key][0]], signal.SIGKILL)
        assert not all(future.done() for future in futures)
        shards = client.gather(futures)
    assert simstats.merge(shards).to_csv() == simstats.domino(games="100M", seed=7).to_csv()
