"""Each file here is one that a release wrote or read. They are never changed, and every release must open them whole."""

import json
import shutil
from pathlib import Path

import pytest

from rehint.project.parallel import Effort
from rehint.project.postponed import load_postponed, postponed_file
from rehint.project.settings import Settings, load_settings
from rehint.training.tables import table_series
from rehint.training.versions import Recipe
from samples import java_class, method, paragraph, report, small, tangled

HERE = Path(__file__).parent
WALKER = java_class("Walker", method("visit", range(20, 29)), report("visit"), report("copy"))
STATE = f"enum State {{ OPEN {{\n{method('start', range(8))}{method('end', range(8, 20))}}} }}"


def test_model_1(folder):
    scored = folder.write({"A.java": tangled("A", 50)}).scores("--model", HERE / "model-1.json")["A"]
    assert scored["probability"] == pytest.approx(0.2427, abs=1e-4)


def test_model_1_scores_an_enum_as_it_did_and_leaves_methods_to_the_pretrained_model(folder):
    result = folder.write({"State.java": STATE}).run(
        "check", "--all", "--format=json", "--model", HERE / "model-1.json"
    )
    document = json.loads(result.stdout)
    assert result.stderr == "" and document["classes"][0]["probability"] == pytest.approx(0.17944389, abs=1e-6)
    assert document["methods"] == folder.json("check", "--all")["methods"] != []


def test_baseline_1(folder):
    folder.write({"A.java": tangled("A", 50), "B.java": small("B")}).run(
        "check", "--baseline", HERE / "baseline-1.json"
    )
    result = folder.write({"A.java": tangled("A", 60)}).run("check", "--baseline", HERE / "baseline-1.json", status=1)
    assert "A.price() got worse" in result.stdout and "complexity 151 → 181" in result.stdout


def test_baseline_1_of_overloads_and_enum_constants(folder):
    def gate(files, status):
        result = folder.write({"Walker.java": WALKER, "State.java": STATE} | files).json(
            "check", "--baseline", "baseline.json", status=status
        )
        return [found["signature"] for found in result["methods"]]

    shutil.copy(HERE / "baseline-1-holders.json", folder.path / "baseline.json")
    more = WALKER.removesuffix("}\n")
    assert gate({}, 0) == gate({"Walker.java": WALKER.replace("copy", "twin").replace("Walker", "Mover")}, 0) == []
    assert gate({"Walker.java": more + "void visit(Leaf leaf) { if (leaf.isOpen()) seen(leaf); } }"}, 0) == []
    assert gate({"Walker.java": more + method("visit", range(30, 37)).replace("Order o", "Cart o") + "}"}, 1) == [
        "visit(Cart)"
    ]
    assert gate({"Walker.java": more + report("third") + "}"}, 1) == ["third(List, Writer)"]
    assert gate({"State.java": STATE.replace(paragraph(19), "".join(map(paragraph, range(19, 25))))}, 1) == [
        "OPEN.end(Order)"
    ]


def test_baseline_1_keeps_the_entries_of_other_files_when_it_is_written_again(folder):
    shutil.copy(HERE / "baseline-1.json", folder.path / "baseline.json")
    folder.write({"rehint.toml": "", "A.java": tangled("A", 50), "B.java": small("B")})
    folder.run("check", "--write-baseline", "baseline.json", "B.java")
    folder.run("check", "--baseline", "baseline.json")
    folder.write({"A.java": tangled("A", 60)}).run("check", "--baseline", "baseline.json", status=1)


def test_baseline_2(folder):
    folder.write({"Walker.java": WALKER, "State.java": STATE}).run("check", "--baseline", HERE / "baseline-2.json")
    folder.write({"State.java": STATE.replace(paragraph(19), paragraph(19) + paragraph(20) + paragraph(21))})
    assert (
        "cognitive complexity 60 → 70" in folder.run("check", "--baseline", HERE / "baseline-2.json", status=1).stdout
    )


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
