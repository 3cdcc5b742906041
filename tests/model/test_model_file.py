import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rehint.errors import RehintError
from rehint.model.file import PRETRAINED_FILE, decode_model, encode_model, pretrained_model

CONTENT = PRETRAINED_FILE.read_text()


def test_a_model_survives_a_round_trip():
    assert encode_model(pretrained_model()).decode() == CONTENT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        (CONTENT[:500], "damaged"),
        ("[]", "damaged"),
        (CONTENT.replace('"version": 1', '"version": 2', 1), "upgrade rehint"),
        (CONTENT.replace("rehint-model", "other"), "not a rehint model"),
        (CONTENT.replace('"feature": "cognitive"', '"feature": "lcom3"'), "cannot measure from source (lcom3)"),
        (CONTENT.replace('"weight": ', '"weight": -', 1), "weight"),
    ],
    ids=range(7),
)
def test_an_unfit_model_is_an_error_and_never_a_fallback(shop, content, cause):
    shop.write({".rehint/model.json": content})
    assert cause in shop.error("check")


def test_a_missing_model_is_named(shop):
    assert "nowhere.json" in shop.error("check", "--model", "nowhere.json")


def test_a_model_of_other_metrics_still_loads_with_a_notice(shop):
    shop.write({".rehint/model.json": "\ufeff" + json.dumps(json.loads(CONTENT) | {"metrics_version": 0})})
    result = shop.run("check")
    assert "rehint train" in result.stderr
    assert "Model: .rehint/model.json" in result.stdout and "Cart is likely" in result.stdout


@given(st.integers(0, 3000), st.integers(0, 12), st.sampled_from(["", "0", "-1", "1e999", "null", '"', "[", "{}"]))
def test_a_mangled_model_is_refused_or_gives_probabilities(start, length, inserted):
    with suppress(RehintError):
        model = decode_model((CONTENT[:start] + inserted + CONTENT[start + length :]).encode(), Path("model.json"))
        assert 0 <= model.code.probability(dict.fromkeys(model.code.features, np.array([50.0])))[0] <= 1
