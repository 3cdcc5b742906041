"""Each file here is one that a release wrote or read. They are never changed, and every release must open them whole."""

import shutil
from pathlib import Path

import pytest

from rehint.project.parallel import Effort
from rehint.project.postponed import load_postponed, postponed_file
from rehint.project.settings import Settings, load_settings
from rehint.training.tables import table_series
from rehint.training.versions import Recipe
from samples import small, tangled

HERE = Path(__file__).parent


def test_model_1(folder):
    scored = folder.write({"A.java": tangled("A", 50)}).scores("--model", HERE / "model-1.json")["A"]
    assert scored["probability"] == pytest.approx(0.2427, abs=1e-4)


def test_baseline_1(folder):
    folder.write({"A.java": tangled("A", 50), "B.java": small("B")}).run(
        "check", "--baseline", HERE / "baseline-1.json"
    )
    result = folder.write({"A.java": tangled("A", 60)}).run("check", "--baseline", HERE / "baseline-1.json", status=1)
    assert "price(): complexity 151 → 181" in result.stdout


def test_settings_1(folder):
    shutil.copy(HERE / "settings-1.toml", folder.path / "rehint.toml")
    assert load_settings(folder.path) == Settings(1, "balanced", ("old/",), ("src/test/",), False, 20, "debt.json")


def test_postponed_1():
    postponed_file().parent.mkdir()
    shutil.copy(HERE / "postponed-1.json", postponed_file())
    assert load_postponed()["/shop/A.java#A"]["total_operands"] == 1557


def test_table_1():
    series = table_series([HERE / "table-1.csv"], Recipe(None, Effort()))
    (version,) = series.labelled()
    assert (series.label, version.outcomes.tolist()) == ("restructuring", [0, 0, 0, 1, 1, 1])
    assert version.columns["cyclomatic"].tolist() == [1, 85, 91, 13, 19, 25]
