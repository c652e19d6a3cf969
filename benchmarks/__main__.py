"""Run every benchmark, or those named: python -m benchmarks [fitting analysis browser …]"""

import subprocess
import sys

ALL = [
    *("fitting", "solver", "analysis", "modelling", "tasks", "estimates"),
    *("browser", "hand", "classroom", "memory"),
]

for name in sys.argv[1:] or ALL:
    subprocess.run([sys.executable, "-u", "-m", f"benchmarks.{name}"], check=True)
    print(flush=True)
