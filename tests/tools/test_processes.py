"""The command as a real process, among plugins and bots that behave badly."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import subdivision_core as sub

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")

COMMAND = [sys.executable, "-m", "subdivision_core"]
PLUGIN = """
import atexit, os, pathlib, sys, time
import subdivision_core as sub
from subdivision_core.bots import RandomBot

def noisy(seed):
    print("noise")
    print("noise", file=sys.__stdout__)
    os.write(1, b"noise")
    return RandomBot(seed)

def hanging(seed):
    if pathlib.Path("logs/game-0003.json").exists():
        pathlib.Path("hung").touch()
        time.sleep(999)
    return RandomBot(seed)

@sub.hookimpl
def subdivision_bots():
    return [sub.BotFactory(id=f"rude:{each.__name__}", make=each) for each in (noisy, hanging)]

noisy(0)
atexit.register(print, "noise")
"""
SLOW_START = """
import pathlib, sys, time
if any("popen_loky" in word for word in sys.orig_argv):
    pathlib.Path("starting").touch()
    time.sleep(999)
"""


@pytest.fixture(autouse=True)
def rude_plugin(tmp_path, monkeypatch):
    (tmp_path / "rude.py").write_text(PLUGIN)
    (info := tmp_path / "rude-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: rude\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[subdivision]\nrude = rude\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_standard_output_holds_the_result_alone(jobs):
    flags = ["--bots", "rude:noisy", "--games", "2", "--jobs", jobs, "--json"]
    result = subprocess.run([*COMMAND, "simulate", *flags], capture_output=True, check=True)
    assert (json.loads(result.stdout)["games"], b"noise" in result.stderr) == (2, True)


def test_a_file_may_be_standard_output():
    flags = ["--bots", "random", "--games", "1", "--csv", "/dev/stdout"]
    assert b"variant,section" in subprocess.check_output([*COMMAND, "simulate", *flags])


@pytest.mark.parametrize("closed", ["<&-", ">&-", "<&- >&- 2>&-"])
def test_play_with_closed_streams(closed):
    command = ["sh", "-c", f'"$@" {closed}', "sh", *COMMAND, "play"]
    result = subprocess.run(command, input=b"help\n", capture_output=True, check=False)
    assert (result.returncode, b"Traceback" in result.stderr) == (0, False)
    assert sub.load("subdivision-1.json").action_count == 0


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(("moment", "games"), [("starting", 0), ("hung", 3)])
def test_one_ctrl_c_ends_a_run_and_its_workers(tmp_path, request, moment, games):
    if moment == "starting":
        (tmp_path / "sitecustomize.py").write_text(SLOW_START)
    # A shell starts background jobs with Ctrl-C ignored, and children would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    flags = ["--bots", "rude:hanging", "--games", "9999", "--jobs", "2", "--logs", "logs", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "simulate", *flags], start_new_session=True, **pipes) as run:
        try:
            until((tmp_path / moment).exists)
            family = psutil.Process(run.pid).children(recursive=True)
            os.killpg(run.pid, signal.SIGINT)
            out, err = run.communicate(timeout=30)
        finally:
            if run.poll() is None:
                os.killpg(run.pid, signal.SIGKILL)
    assert (run.returncode, err.replace(b"noise", b"").strip()) == (130, b"")
    assert json.loads(out)["games"] == len(list((tmp_path / "logs").iterdir())) >= games
    assert len(family) >= 2
    until(lambda: not any(map(alive, family)))
