"""A real scheduler and real workers, on loopback only."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

from simulator.batch.work.cluster import ClusterWorkers
from tests.support import HALL, ROOT, cli, needs_posix, spawn, started, write

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
RUN = ["run", "work/duel.toml", "--json"]


class Cluster(ExitStack):
    def start(self, *arguments, **environment):
        folder = Path(f"machine-{len(list(Path().glob('machine-*')))}")  # none of the scenario's files is there
        folder.mkdir()
        process = subprocess.Popen(
            [*DASK, *arguments, *ON_LOOPBACK], cwd=folder, env=os.environ | environment, stderr=subprocess.DEVNULL
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def add_worker(self, **environment):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny", **environment)


@pytest.fixture
def cluster():
    write("work/hall.txt", HALL)
    write("work/walk.txt", "e\nlook\nw")
    write(
        "work/duel.toml",
        'game = "dungeon"\nmap = ["hall.txt", "small"]\nplayers.human = ["collector", "loop:walk.txt"]',
    )
    with Cluster() as cluster:
        card = Path("scheduler.json").absolute()
        scheduler = cluster.scheduler = cluster.start("scheduler", "--port", "0", "--scheduler-file", card)
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        cluster.address = json.loads(card.read_text())["address"]
        cluster.client = cluster.enter_context(Client(cluster.address))
        yield cluster


def test_a_cluster_gives_the_bytes_of_a_local_run_even_when_a_worker_dies(cluster):
    workers = [cluster.add_worker(), cluster.add_worker()]
    run = [*RUN, "--matches", "8000", "--compile"]
    local = cli(*run, "--save", "local.db").stdout
    cluster.client.wait_for_workers(2, timeout=120)
    assert spawn(*run, "--cluster", cluster.address, "--save", "whole.db").stdout == local

    command = [*run, "--cluster", cluster.address, "--save", "shaken.db"]
    with started(*command, stdout=subprocess.PIPE, text=True) as process:
        while not Path("shaken.db").exists():
            assert process.poll() is None
            time.sleep(0.002)
        workers[0].kill()
        assert process.poll() is None
        assert process.communicate(timeout=120)[0] == local
    assert Path("whole.db").read_bytes() == Path("shaken.db").read_bytes() == Path("local.db").read_bytes()

    bot = write(
        "work/bot.py", "class Bot:\n    def __init__(self, briefing): pass\n    def act(self, reply): return 'w'"
    )
    outside = [*RUN, "--matches", "10", "--max-turns", "50", "--bot", f"python:{bot}:Bot"]
    assert spawn(*outside, "--cluster", cluster.address).stdout == cli(*outside).stdout


@pytest.mark.parametrize(
    ("victim", "status"), [("scheduler", 2), pytest.param("run", -signal.SIGINT, marks=needs_posix)]
)
def test_a_run_that_is_cut_short_leaves_a_sound_file(cluster, victim, status):
    cluster.add_worker()
    command = [*RUN, "--matches", "100000000", "--compile", "--cluster", cluster.address, "--save", "r.db"]
    with started(*command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        while not Path("r.db").exists():
            assert process.poll() is None
            time.sleep(0.01)
        cluster.scheduler.kill() if victim == "scheduler" else process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == status
    assert "the run was interrupted" in cli("verify", "r.db").stdout


LIST_THREADS_AT_THE_END = """
import sys, threading
from simulator.cli.main import simulator
simulator(sys.argv[1:], standalone_mode=False)
print([thread.name for thread in threading.enumerate()])
"""


def test_no_thread_is_left_that_could_keep_the_process_from_ending(cluster):
    """Python waits for Dask's callback thread as it exits, and that thread may wait for a loop that has stopped."""
    cluster.add_worker()
    command = [sys.executable, "-c", LIST_THREADS_AT_THE_END, *RUN, "--matches", "2", "--cluster", cluster.address]
    threads = subprocess.check_output(command, text=True, timeout=120).splitlines()[-1]
    assert "MainThread" in threads and "Dask-Callback" not in threads


def test_a_worker_with_other_code_is_refused(cluster):
    rules = shutil.copytree(ROOT / "simulator", "other/simulator") / Path("games/dungeon/rules.py")
    rules.write_text(rules.read_text().replace("mover.gold + 1", "mover.gold + 2"))
    cluster.add_worker(PYTHONPATH=str(Path("other").absolute()))
    cluster.client.wait_for_workers(1, timeout=120)
    assert "has other code" in spawn(*RUN, "--cluster", cluster.address, "--save", "r.db", status=2).stderr
    assert not Path("r.db").exists()


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:port", "tcp://127.0.0.1:99999", "127.0.0.1"])
def test_a_mistyped_address_gets_one_line(address):
    [line] = spawn("run", "fountain", "--cluster", address, status=2).stderr.splitlines()
    assert "port" in line


def test_it_says_when_it_waits_for_a_worker(cluster):
    command = [*RUN, "--matches", "2", "--cluster", cluster.address]
    with started(*command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline().startswith("Waiting for a worker")
        cluster.add_worker()
        assert process.wait(120) == 0


def test_a_closed_port_gives_a_clear_error():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        error = spawn("run", "fountain", "--cluster", address, status=2).stderr
    assert error.startswith(f"Error: {address}: cannot reach a Dask scheduler")
    assert error.count("\n") == 1


STUCK_BOT = """
import os, pathlib, time
class Bot:
    def __init__(self, briefing):
        pathlib.Path({folder!r}, f"playing-{{os.getppid()}}").touch()
        worker = os.getppid()
        while not pathlib.Path({folder!r}, "go").exists() and os.getppid() == worker:
            time.sleep(0.02)
    def act(self, reply): return "quit"
"""


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.02)


@needs_posix
def test_a_run_outlasts_all_its_workers_and_says_when_none_is_left(cluster):
    cluster.client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    bot = write("bot.py", STUCK_BOT.format(folder=str(Path.cwd())))
    worker = cluster.add_worker()
    cluster.client.wait_for_workers(1, timeout=120)
    options = f"--human python:{bot}:Bot --matches 4 --turn-timeout 200 --json --cluster {cluster.address}".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with started("run", "fountain", *options, **pipes) as process:
        wait_until(Path(f"playing-{worker.pid}").exists, process)
        worker.kill()
        assert any(line.startswith("No worker is left") for line in process.stderr)
        write("go", "")
        cluster.add_worker()
        assert json.loads(process.communicate(timeout=120)[0])["outcomes"] == {"quit": 4}


def test_workers_that_join_late_are_counted(cluster, monkeypatch):
    monkeypatch.setattr("simulator.batch.work.cluster.RECOUNT_SECONDS", 0)
    cluster.add_worker()
    cluster.client.wait_for_workers(1, timeout=120)
    workers = ClusterWorkers(cluster.address, [], note=print)
    cluster.callback(workers.close, is_done=True)
    assert workers.count == 1
    cluster.start("worker", cluster.address, "--nthreads", "8", "--no-nanny")
    cluster.client.wait_for_workers(2, timeout=120)
    assert workers.count == 9
