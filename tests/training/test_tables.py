import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rehint.errors import RehintError
from rehint.project.parallel import Effort
from rehint.training.tables import table_series
from rehint.training.team import train
from rehint.training.versions import Recipe


def table(version):
    """Another tool's table. In each version, every fifth of the large classes gets simpler."""
    rows = [
        f"shop,{version}.0,shop.C{n},{n % 7 + 1},{40 * n + 3},{n + 9 - version * (n > 20 and n % 5 == 0)},1.25,{n % 2}"
        for n in range(50)
    ]
    return "\n".join(["name,version,name,wmc,loc,max_cc,avg_cc,bug", *rows]) + "\n"


def semicolons(text):
    return re.sub(r"(\d)\.(\d)", r"\1,\2", text.replace(",", ";"))


SAVED_AS = {
    "semicolons and decimal commas": semicolons,
    "tabs": lambda text: text.replace(",", "\t"),
    "a BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "lone CR": lambda text: text.replace("\n", "\r"),
    "upper-case headers": lambda text: text[:44].upper() + text[44:],
    "a title row": lambda text: "Metrics, as of 2020\n\n" + text,
    "a padded title row": lambda text: "Metrics;2020;;;;;;\n" + semicolons(text),
    "empty rows": lambda text: text.replace("\n", "\n\n,,,,,,,\n"),
    "a slip in the project's name": lambda text: text.replace("shop,", "Shop.,", 1),
    "a total": lambda text: text + "Total,,,190,49150,1675,,25\n",
    "a separator hint": lambda text: "sep=;\n" + semicolons(text),
    "thousands marks": lambda text: re.sub(r",(\d)(\d{3}),", r',"\1,\2",', text),
    "another row order": lambda text: "".join(
        text.splitlines(keepends=True)[:1] + text.splitlines(keepends=True)[:0:-1]
    ),
}


def read(folder, texts, suffix="csv", **options):
    folder.write({f"{index}.{suffix}": text for index, text in enumerate(texts)})
    return table_series(
        [folder.path / f"{index}.{suffix}" for index in range(len(texts))], Recipe(None, Effort(), **options)
    )


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_as_people_save_it_reads_as_a_clean_one(folder, save):
    clean = read(folder, [table(1), table(2)]).labelled()[0]
    saved = read(folder, [save(table(1)), table(2)]).labelled()[0]
    assert (saved.keys, saved.outcomes.sum(), list(saved.columns)) == (
        clean.keys,
        5,
        ["wmc", "loc", "max_cc", "avg_cc"],
    )
    assert all(np.array_equal(saved.columns[name], values) for name, values in clean.columns.items())


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([table(1)], "one version cannot give labels"),
        (["loc,cc\n1,2\n3,4\n"] * 2, "no column names the classes"),
        (["class,loc\nA,2\nB,4\n"] * 2, "share no column for cyclomatic"),
        (["class,cc\nA,2\nB,4\n", "class,cc\nC,2\nD,4\n"], "no class is in two"),
        ([table(1).replace(",83,", ",8e,"), table(2)], "line 4, column loc: '8e' is not a number"),
        (['class,cc\nA,"1,234"\nB,4\n'] * 2, "decimal comma or a thousands mark"),
        ([table(1) + "shop,1.0,shop.X,1\n", table(2)], "line 52: 4 cells"),
        ([table(1).encode("utf-16"), table(2)], "UTF-16"),
        ([""], "no header row"),
    ],
    ids=range(9),
)
def test_a_table_that_cannot_serve_says_why(folder, texts, cause):
    with pytest.raises(RehintError, match=cause):
        read(folder, texts)


def test_a_table_may_bring_its_own_label(folder):
    arff = "% note\r\n@relation r\r\n@attribute TOTAL_LOC numeric\r\n@attribute Changed {Y,N}\r\n@data \r\n9,Y\r\n2,N\r\n?,N"
    (version,) = read(folder, [arff], "arff", label_column="changed").labelled()
    assert (version.outcomes.tolist(), version.columns["loc"][:2].tolist()) == ([1, 0, 0], [9, 2])
    assert read(folder, ["class,loc,Refactored\nA,9,yes\nB,2,no\nC,3,\n"]).labelled()[0].outcomes.tolist() == [1, 0]


def test_a_model_of_columns_that_rehint_cannot_measure_is_never_the_default(shop):
    names = [f"v{version}.csv" for version in range(4)]
    shop.write({name: table(version) for version, name in enumerate(names)})
    for options in ([], ["--output", ".rehint/model.json"]):
        output = shop.run("train", *names, *options).stdout
        assert (
            "columns fell: max_cc" in output
            and "cannot measure these columns from source: avg_cc, max_cc, wmc" in output
        )
        assert shop.json("check")["model"] == "pretrained"
    assert "cannot measure" in shop.error("check", "--model", ".rehint/versions-model.json")
    assert shop.json("evaluate", *names, "--protocol=paper") == shop.json("evaluate", *names, "--protocol=paper")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, 600), st.integers(0, 2000), st.text(',;\t"\n\r.0e-%a', max_size=6), st.sampled_from(["csv", "arff"])
)
def test_a_mangled_table_is_read_or_refused(folder, start, length, inserted, suffix):
    text = table(1)
    if suffix == "arff":
        text = "@relation r\n@attribute loc numeric\n@attribute label {0,1}\n@data\n" + "5,0\n9,1\n" * 80
    with suppress(RehintError):
        training = train([read(folder, [text[:start] + inserted + text[start + length :], text], suffix)], "infogain")
        assert training.objection
