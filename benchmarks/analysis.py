"""`analyze` beside pandas and statsmodels, from a 500,000 × 20 CSV to standard errors.

Also the memory that files of 0 and 1 take, long or wide.

Each run has a process of its own. Its time leaves out the imports, and its memory is the
process's peak, imports included.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import files
from benchmarks.timing import verdict

OURS = (
    "from logreg_app import analyze",
    "errors = analyze(path).coefficients['std_error']",
)
THEIRS = (
    "import pandas as pd; from statsmodels.discrete.discrete_model import Logit",
    """frame = pd.read_csv(path)
y = frame.pop("outcome") == "yes"
X = pd.get_dummies(frame, drop_first=True, dtype=float).assign(intercept=1.0)
errors = Logit(y, X).fit(disp=False).bse""",
)
BITS = (OURS[0], "errors = analyze(path, 'c0', features=['c1', 'c2']).coefficients['std_error']")
IDLE = (OURS[0], "errors = []")
SCRIPT = """
import json, re, sys, time
{}
path, began = sys.argv[1], time.perf_counter()
{}
seconds = time.perf_counter() - began
peak = int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024
print(json.dumps([seconds, peak, sorted(errors)]))
"""


def run(program, path):
    return json.loads(
        subprocess.check_output([sys.executable, "-c", SCRIPT.format(*program), path])
    )


def memory():
    print("Peak memory of analyze on a file of 0 and 1, beyond that of the imports")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "bits.csv"
        for megabytes, columns in (190, 20), (190, 1_000), (9.7, 20_000):
            path.write_bytes(files.bits(megabytes, columns))
            peak = run(BITS, path)[1] - run(IDLE, path)[1]
            times = peak / megabytes
            target = f" (target below 8×) {verdict(times < 8)}" if megabytes > 100 else ""
            print(f"  {megabytes} MB, {columns:,} columns: {peak:.0f} MB, {times:.1f}×{target}")


def speed():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(files.table(500_000, numbers=14, texts=5))
        rounds = [(run(OURS, path), run(THEIRS, path)) for _ in range(7)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    np.testing.assert_allclose(ours[2], theirs[2], rtol=1e-6)
    ratio = theirs[0] / ours[0]
    print("analyze beside read_csv, get_dummies and Logit, on 500,000 × 20")
    print(f"  {ours[0]:.2f} s against {theirs[0]:.2f} s:", end=" ")
    print(f"{ratio:.1f}× (target 2×) {verdict(ratio >= 2)}")
    share = ours[1] / theirs[1]
    print(f"  {ours[1]:.0f} MB against {theirs[1]:.0f} MB:", end=" ")
    print(f"{share:.2f}× (target below 1×) {verdict(share < 1)}")


def main():
    speed()
    memory()


if __name__ == "__main__":
    main()
