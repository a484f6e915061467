"""Prints the seconds that one call of errand's Python package takes, importing errand included.

python_package.py learn|parse|goals TEXTS
"""

import os
import sys
import time
from pathlib import Path

import pandas as pd

call, path = sys.argv[1:]
frame = pd.DataFrame({"text": Path(path).read_text("utf-8").splitlines()})
if call == "parse":
    os.environ["RAYON_NUM_THREADS"] = "1"

start = time.perf_counter()
import errand

getattr(errand, call)("library" if call == "goals" else frame)
print(time.perf_counter() - start)
