"""A real cluster of two worker processes, on loopback."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import subdivision_harbour
from distributed import Client, LocalCluster
from helpers import BASE_ONLY

from subdivision_core._cli import main
from subdivision_core.simulation import simulate


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_the_command_line_plays_on_a_cluster(client, capsys):
    arguments = ["simulate", "--bots", "random,random", "--games", "20", "--seed", "1", "--json"]
    assert main([*arguments, "--scheduler", client.scheduler.address]) == main(arguments) == 0
    on_cluster, here = map(json.loads, capsys.readouterr().out.splitlines())
    assert on_cluster == here


def test_a_plugin_variant_survives_the_death_of_a_worker(client, tmp_path):
    settings = {
        "games": 60,
        "seed": 2,
        "variant": "harbour:harbour",
        "registry": BASE_ONLY.extended(subdivision_harbour),
    }
    victim = psutil.Process(client.cluster.workers[0].pid)
    with ThreadPoolExecutor(1) as background:
        run = background.submit(
            simulate, ["greedy"], executor=client.get_executor(), logs=tmp_path, **settings
        )
        while not run.done() and len(list(tmp_path.iterdir())) < 5:
            time.sleep(0.01)
        victim.kill()
        assert not run.done()
        assert run.result(timeout=120) == simulate(["greedy"], **settings)
