"""The Python in the docs runs, in a folder that holds only the stories."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pandas as pd
import pytest


@pytest.mark.parametrize(("page", "made"), [("tutorial.md", "figure.pdf"), ("python.md", "out/report.html")])
def test_the_page_runs(root, tmp_path, page, made):
    shutil.copytree(root / "fixtures/stories", tmp_path / "stories")
    blocks = re.findall(r"^```python\n(.*?)^```", (root / "docs" / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)
    assert (tmp_path / made).stat().st_size > 1000


def test_the_example_of_a_cloze_model_in_any_language_equals_our_unigram(root, tmp_path):
    environment = {**os.environ, "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    for command in [
        [sys.executable, "-m", "errand", "chains", root / "fixtures/stories/restaurant", "-o", "chains"],
        [sys.executable, root / "crates/errand/examples/own_cloze_model.py", "--train", "chains"],
    ]:
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    ranks = pd.read_json(tmp_path / "ranks.jsonl", lines=True).pivot(index="item", columns="model", values="rank")
    assert len(ranks) > 100 and list(ranks.predictions) == list(ranks.unigram)
