"""`make chaos`: drive runs over real parts while killing each of them, then check the promises."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.chaos.audit import audit
from tests.chaos.storm import storm

parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)
parser.add_argument("--runs", type=int, default=2000)
parser.add_argument("--rounds", type=int, default=2, help="how often each worker, PostgreSQL and Redis is killed")
options = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="flowstudio-chaos-"))
sys.stdout.write(f"Driving {options.runs:,} runs. The servers log to {folder}.\n")
sys.stdout.flush()
report = audit(storm(folder, options.runs, options.rounds))
sys.stdout.write(f"{report}\n")
sys.exit(1 if report.broken else 0)
