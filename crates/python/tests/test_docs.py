"""The Python in the docs runs, in a folder that holds only the stories."""

import re
import shutil
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("page", "made"), [("tutorial.md", "figure.pdf"), ("python.md", "out/report.html")])
def test_the_page_runs(root, tmp_path, page, made):
    shutil.copytree(root / "fixtures/stories", tmp_path / "stories")
    blocks = re.findall(r"^```python\n(.*?)^```", (root / "docs" / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)
    assert (tmp_path / made).stat().st_size > 1000
