"""What a job of `partiforce check` runs: python -m partiforce.cluster.job SOLVER RANKS DIR OUT."""

import json
import sys
from pathlib import Path

from partiforce.cluster import trial
from partiforce.io.files import write_text

if __name__ == "__main__":
    solver, ranks, scratch, result = sys.argv[1:]
    write_text(Path(result), json.dumps(trial.run(solver, int(ranks), scratch)))
