import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell starts a background job deaf to Ctrl-C, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its threads spin for 0.1 s in each process that the tests start


def pytest_xdist_auto_num_workers():
    """Many tests wait for a process or a terminal, so one more worker keeps the cores busy."""
    return (os.process_cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Before the whole suite, compile both games, or each worker would do so."""
    if not (session.config.option.file_or_dir or hasattr(session.config, "workerinput")):
        load = "import sys; from simulator.batch.work.kernels import load_kernel; load_kernel(sys.argv[1], len, print)"
        for process in [subprocess.Popen([sys.executable, "-c", load, game]) for game in ("dungeon", "fountain")]:
            process.wait()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test runs in a folder of its own, with a data folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIMULATOR_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def _program(what, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        # CI installs these programs, so there a missing one is a fault.
        (pytest.fail if os.environ.get("SIMULATOR_TESTS_MAY_NOT_SKIP") else pytest.skip)(f"needs {what} on the PATH")
    return found


@pytest.fixture(scope="session")
def java():
    _program("a JDK, version 17 or newer", "javac")
    return _program("Java", "java")


@pytest.fixture(scope="session")
def pdftotext():
    return _program("Poppler's pdftotext", "pdftotext")


@pytest.fixture(scope="module")
def playwright():
    """Not for the session, since its event loop would be in the way of other modules' `asyncio.run`."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def chromium(playwright):
    program = _program("Chromium", "chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(chromium):
    """A page in headless Chromium. It fails the test on a script error, or if it asks for anything but a file."""
    page, problems = chromium.new_page(offline=True), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url))
    yield page
    page.close()
    assert problems == []


@pytest.fixture
def firefox(tmp_path):
    """Headless, through Marionette. Playwright drives only a build of its own."""
    from marionette_driver.marionette import Marionette

    program = _program("Firefox", "firefox-esr", "firefox")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    browser = Marionette(bin=program, headless=True, port=port, gecko_log=str(tmp_path / "firefox.log"))
    try:
        browser.start_session()
        yield browser
    finally:
        browser.instance.close(clean=True)
        browser.instance = None
