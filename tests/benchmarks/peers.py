"""Installs each peer in an environment of its own, and measures it there."""

import subprocess
import sys
from pathlib import Path

import platformdirs

from tests.benchmarks.measuring import once
from tests.support import ROOT

FOLDER = platformdirs.user_cache_path("simulator") / "peers"
PACKAGES = {
    "puffer": ["numpy==1.26.4", "gymnasium==0.29.1", "gym==0.23.0", "psutil", "unearth"],
    "spiel": ["open_spiel==2.0.2"],
    "events": ["eventsourcing==9.5.11"],
    "minigrid": ["minigrid==3.4.0"],
}
OLDER_PYTHONS = {"puffer": "3.11", "spiel": "3.14"}  # the newest that they run on
FIRST_RELEASE = "97934e2"
PUFFER_SOURCE = FOLDER / "puffer" / "source"


def rate(work):
    peer = "puffer" if work in ("snakes", "squared") else work.partition("_")[0]
    environment = {"PYTHONPATH": str(PUFFER_SOURCE)} if peer == "puffer" else {}
    script = Path(__file__).with_name("peer_rates.py")
    return float(once(_installed(peer), script, work, environment=environment).output.split()[-1])


def first_release():
    """Its command. It is installed from this repository's history."""
    folder = FOLDER / FIRST_RELEASE
    if not (folder / "bin" / "simulator").exists():
        _run("uv", "venv", "--quiet", "--clear", "--python", sys.executable, folder)
        _run(
            "uv",
            "pip",
            "install",
            "--quiet",
            "--compile-bytecode",
            "--python",
            folder,
            f"git+{ROOT.as_uri()}@{FIRST_RELEASE}",
        )
    return folder / "bin" / "simulator"


def _installed(peer):
    python, done = FOLDER / peer / "bin" / "python", FOLDER / peer / "installed"
    if not done.exists():
        _run("uv", "venv", "--quiet", "--clear", "--python", OLDER_PYTHONS.get(peer, sys.executable), FOLDER / peer)
        _run("uv", "pip", "install", "--quiet", "--python", python, *PACKAGES[peer])
        if peer == "puffer":
            _build_puffer(python)
        done.touch()
    return python


def _build_puffer(python):
    """Its own build downloads more than it needs here, so only its source is fetched, and two games are compiled."""
    fetch = (
        "import sys, unearth; finder = unearth.PackageFinder(no_binary=['pufferlib']);"
        "finder.download_and_unpack(finder.find_best_match('pufferlib==3.0.0').best.link, sys.argv[1])"
    )
    _run(python, "-c", fetch, PUFFER_SOURCE)
    includes = _run(python, "-c", "import numpy, sysconfig; print(numpy.get_include(), sysconfig.get_path('include'))")
    [raylib] = PUFFER_SOURCE.glob("raylib-*linux*")
    for game in ("snake", "squared"):
        folder = PUFFER_SOURCE / "pufferlib" / "ocean" / game
        headers = [f"-I{path}" for path in (*includes.split(), raylib / "include")]
        inputs = (folder / "binding.c", raylib / "lib" / "libraylib.a", "-lm")
        _run("gcc", "-w", "-O2", "-flto", "-shared", "-fPIC", *headers, *inputs, "-o", folder / "binding.so")


def _run(*command):
    return subprocess.check_output(list(map(str, command)), text=True)
