"""What the installed wheel holds besides the library."""

import json
import os
import runpy
import signal
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

import pytest

COMMAND = str(Path(sysconfig.get_path("scripts")) / "taquin")


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "taquin"]])
def test_the_command_answers_and_gives_its_exit_code(command: list[str]) -> None:
    arguments = [*command, "solve", "--format", "json"]
    done = subprocess.run(arguments, input="1 0/3 2\n2 1/3 0\n", capture_output=True, text=True, check=False)
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert (done.returncode, statuses, done.stderr) == (1, ["optimal", "unsolvable"], "")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_the_command_by_the_signal() -> None:
    # A child inherits an ignored signal, but not a handled one.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        [COMMAND, "solve", "--format", "json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
    ) as process:
        process.stdin.write(b"1 0/3 2\n")
        assert b"optimal" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(120), process.stderr.read()) == (-signal.SIGINT, b"")


def test_it_has_a_description() -> None:
    assert "taquin.solve(" in distribution("taquin").metadata["Description"]


def test_it_has_the_notices_of_todays_dependencies() -> None:
    notices = runpy.run_path(str(Path(__file__).parent.parent / "notices.py"))["notices"]
    current = notices("python")
    shipped = distribution("taquin").read_text("licenses/LICENSE-THIRD-PARTY")
    is_current = shipped == current
    assert "pyo3 (" in current
    assert is_current, "run crates/python/notices.py, and build the wheel again"
    of_npm = (Path(__file__).parents[2] / "wasm" / "LICENSE-THIRD-PARTY").read_text(encoding="utf-8")
    is_current = of_npm == notices("wasm")
    assert is_current, "run crates/python/notices.py"
