"""Runs in the browser's Python, for browser/test_shipped_runtime.py."""

import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
from runtime import cases

import highdims


class Tally:
    def __init__(self):
        self.passed = set()

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            self.passed.add(report.nodeid.removeprefix("tests/").partition("/")[0])


def main(call_json):
    call = json.loads(call_json)
    before = set(sys.modules)
    found = {"figures": cases.figures(call["figures"])}
    layers = json.loads(Path(highdims.__file__).with_name("layers.json").read_bytes())
    found["rest"] = sorted(set(layers["rest"]).intersection(sys.modules) - before)
    found["maths"] = cases.maths()
    # Only now, or what they import would hide what the figures do.
    import pytest
    from runtime import absent

    np.__path__.append("/t/extras/numpy")
    absent.install()
    os.chdir("/t/tests")
    sys.dont_write_bytecode = True
    options = ["-q", "--tb=short", "--capture=sys", "--assert=plain", "--durations=10"]
    options += ["-p", "no:cacheprovider", "-p", "no:faulthandler", "-p", "no:debugging"]
    tally = Tally()
    with redirect_stdout(io.StringIO()) as log, redirect_stderr(log):
        status = pytest.main([*options, *call["folders"]], plugins=[tally])
    found |= {"status": status, "log": log.getvalue(), "passed": sorted(tally.passed)}
    return json.dumps(found | {"bits": np.dtype(np.intp).itemsize * 8})
