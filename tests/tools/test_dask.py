"""A real cluster of two worker processes, on loopback."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import dask
import psutil
import pytest
import subdivision_harbour
from distributed import Client, LocalCluster
from helpers import BASE_ONLY, variant

from subdivision_core._cli import main
from subdivision_core.simulation import BotFailed, simulate


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        # Dask may wait this long, and more than once, for a worker that a test has killed.
        dask.config.set({"distributed.comm.timeouts.connect": "10s"}),
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_the_command_line_plays_on_a_cluster(client, capsys):
    arguments = ["simulate", "--bots", "random,random", "--games", "20", "--seed", "1", "--json"]
    assert main([*arguments, "--scheduler", client.scheduler.address]) == main(arguments) == 0
    on_cluster, here = map(json.loads, capsys.readouterr().out.splitlines())
    assert on_cluster == here


def test_learner_trains_on_a_cluster(client):
    short = variant(rounds=1, turns=3, bonus_tiles=())
    settings = {"variant": short, "training": 8, "games": 3, "seed": 1}
    on_cluster = simulate(["learner"], executor=client.get_executor(), **settings)
    assert on_cluster == simulate(["learner"], **settings)


def test_a_plugin_variant_survives_the_death_of_a_worker(client, tmp_path):
    settings = {
        "games": 400,
        "seed": 2,
        "variant": "harbour:harbour",
        "registry": BASE_ONLY.extended(subdivision_harbour),
    }
    victim = psutil.Process(client.cluster.workers[0].pid)
    with ThreadPoolExecutor(1) as background:
        run = background.submit(
            simulate, ["random"], executor=client.get_executor(), logs=tmp_path, **settings
        )
        while not run.done() and len(list(tmp_path.iterdir())) < 5:
            time.sleep(0.01)
        victim.kill()
        assert not run.done()
        assert run.result(timeout=120) == simulate(["random"], **settings)


def test_a_cluster_with_no_workers_ends_the_run(monkeypatch, run):
    monkeypatch.setattr("subdivision_core._workers._SECONDS_WITHOUT_WORKERS", 0.5)
    with LocalCluster(
        n_workers=0, host="127.0.0.1", scheduler_port=0, dashboard_address="127.0.0.1:0"
    ) as empty:
        address = empty.scheduler_address
        err = run("simulate", "--bots", "random", "--scheduler", address, status=1).err
    assert f"no workers for 0.5 s; start one with: dask worker {address}" in err


class Misreading(ThreadPoolExecutor):
    """Answers some batches as Dask does if a worker dies just as its result is fetched."""

    def __init__(self, misread):
        super().__init__(1)
        self.misread, self.calls = misread, count()

    def submit(self, *call):
        if next(self.calls) in self.misread:
            return super().submit(lambda: None.with_traceback)
        return super().submit(*call)


def test_a_result_that_dask_misreads_is_asked_for_again():
    expected = simulate(["random"], games=50, seed=3)
    with Misreading({0, 7, 31}) as executor:
        assert simulate(["random"], games=50, seed=3, executor=executor) == expected


def test_a_batch_that_fails_again_ends_the_run():
    with Misreading({0, 1}) as executor, pytest.raises(BotFailed, match="with_traceback"):
        simulate(["random"], games=1, executor=executor)
