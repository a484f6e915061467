"""The tables of a run."""

import pickle
import subprocess
import sys
from xml.etree import ElementTree

import errand
import pandas as pd
import pytest
from errand._found import COLUMNS


def test_python_and_the_command_give_the_same_tables(frame, found, tmp_path):
    frame.rename_axis("id").reset_index().to_json(tmp_path / "texts.jsonl", orient="records", lines=True)
    subprocess.run([sys.executable, "-m", "errand", "run", "texts.jsonl", "-o", "out"], cwd=tmp_path, check=True)
    loaded = errand.load(tmp_path / "out")
    for name, columns in COLUMNS.items():
        written = pd.read_json(tmp_path / f"out/tables/{name}.jsonl", lines=True)
        assert len(written) and set(columns.split()) <= set(written.columns), name
        # A frame has no file and no lines.
        shared = [column for column in columns.split() if column not in ("file", "line")]
        pd.testing.assert_frame_equal(getattr(found, name)[shared], getattr(loaded, name)[shared], check_dtype=False)


def test_columns_come_back_with_their_types_and_offsets_point_into_the_text(frame, found):
    for table in [found.stories, found.mentions, found.events, found.trips]:
        assert list(table.age) == list(frame.age[table.document]) and table.age.dtype == "int64"
    for row in found.mentions.itertuples():
        assert frame.text[row.document][row.start : row.end] == row.word
    assert (found.stories.groupby("scenario").kind.nunique() == 1).all()


def test_results_pickle_save_and_load(found, tmp_path):
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(found)).events, found.events)
    found.save(tmp_path)
    assert (tmp_path / "report.html").is_file()
    pd.testing.assert_frame_equal(errand.load(tmp_path).steps, found.steps)
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(errand.ErrandError, match="is not as an earlier run left it"):
        found.save(tmp_path)
    with pytest.raises(errand.ErrandError, match="holds no results"):
        errand.load(tmp_path / "tables")


def test_a_script_draws_itself(found):
    script = pickle.loads(pickle.dumps(found.script("restaurant")))
    assert any("order" in sentence for sentence in script.steps.sentence)
    assert list(script.steps.sentence) == list(found.steps[found.steps.scenario == script.name].sentence)
    assert (script.links.before < script.links.after).all() and len(script.roles)
    drawn = "".join(ElementTree.fromstring(script._repr_svg_()).itertext())
    assert script.steps.sentence[0].lower() in drawn.lower()


def test_built_in_knowledge():
    assert any("book" in wording for wording in errand.goals("Libraries").wording)
    assert "post office" in list(errand.where("buy stamps").place)
    assert "dentist" in errand.script("dentist").name
    with pytest.raises(errand.ErrandError, match="xqzzy"):
        errand.goals("xqzzy")
