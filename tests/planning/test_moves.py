"""Extract Class in a project: the smell, the proposal, the files that `fix` writes, and what other files forbid."""

import pytest

from rehint.metrics.measure import measure
from rehint.planning.class_names import class_names
from rehint.planning.mend_group import extraction_from
from rehint.project.java_sources import JavaSources
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index
from samples import COUPONS, depot

DEPOT = """package store;

import java.util.*;

public class Depot {
    private static final int LIMIT = 3;
    private int total = 1;

    int add(int amount) {
        return total += Math.min(check(amount), LIMIT);
    }

    int check(int amount) {
        return amount;
    }

    int limit() {
        return LIMIT;
    }
}
"""


def moved(tmp_path, others, members=("add", "check"), name="Tally", text=DEPOT):
    for path, content in {"main/store/Depot.java": text, **others}.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(content)
    file = JavaFile(str(tmp_path / "main/store/Depot.java"), text, Index(JavaSources(str(tmp_path))))
    return extraction_from(file, "Depot", members, ["total"]).named(name)


@pytest.mark.parametrize(
    ("text", "is_a_smell"),
    [
        (depot(COUPONS), True),
        (depot(COUPONS, "public class Depot implements Runnable"), True),
        (depot(COUPONS, "public class Depot implements Cloneable"), False),
        (depot(COUPONS, "public class Depot extends Building"), False),
        (depot(COUPONS, "public class CouponBook"), False),
        (depot(COUPONS.replace("private int coupons", "@Inject private int coupons")), False),
        (depot(COUPONS.replace("int addCoupon", "synchronized int addCoupon")), False),
        (depot(COUPONS.replace("private int coupons", "int coupons")), False),
    ],
)
def test_a_group_is_a_smell_only_if_it_is_another_subject_and_could_move(text, is_a_smell):
    assert bool(measure(text, "Depot.java").classes[0].groups) == is_a_smell


def test_fix_moves_a_group_once(folder):
    folder.write({"Depot.java": depot(COUPONS)})
    [step] = folder.json("fix", "--yes", "--all", "Depot.java")["applied"]
    assert (step["kind"], step["name"]) == ("extract_class", "CouponSupport")
    assert "return couponSupport.addCoupon(n);" in (folder.path / "Depot.java").read_text()
    assert (folder.path / "CouponSupport.java").read_text().startswith("final class CouponSupport {\n    private int")
    assert folder.json("fix", "--yes", "--all")["applied"] == []


def test_two_files_never_make_the_same_new_class(folder):
    folder.write({"Depot.java": depot(COUPONS), "Store.java": depot(COUPONS, "public class Store")})
    names = [
        step["name"] for step in folder.json("fix", "--yes", "--all")["applied"] if step["kind"] == "extract_class"
    ]
    assert len(set(names)) == 2 and all((folder.path / f"{name}.java").exists() for name in names)
    assert folder.json("fix", "--yes", "--all")["applied"] == []


def test_the_smells_that_move_along_are_mended_too(folder):
    def copies(names, state):
        body = "".join(
            f"        if (n > {state} + {step}) {{\n            {state} += n;\n        }}\n" for step in range(4)
        )
        members = (f"    int {name}(int n) {{\n{body}        return {state};\n    }}\n\n" for name in names.split())
        return f"    private int {state} = 1;\n\n" + "".join(members)

    groups = copies("addCoupon checkCoupon mergeCoupon", "coupons") + copies(
        "loadPallet sortPallet movePallet", "pallets"
    )
    folder.write({"Depot.java": f"public class Depot {{\n{groups}}}\n"})
    steps = folder.json("fix", "--yes", "--all")["applied"]
    assert ("share_duplicate", "CouponSupport") in [(step["kind"], step["class"]) for step in steps]
    assert folder.json("fix", "--yes", "--all")["applied"] == []


def test_a_picked_move_keeps_the_files_encoding_and_layout(folder):
    text = "/* \xa9 Depot.java, under licence */\npackage store;\n\n" + depot(COUPONS)
    folder.write({"store/Depot.java": text.replace("    ", "\t").replace("\n", "\r\n").encode("latin-1")})
    kinds = [proposal["kind"] for proposal in folder.json("suggest", "--all", "store/Depot.java")["suggestions"]]
    pick = str(kinds.index("extract_class") + 1)
    folder.run("fix", "--yes", "--all", "store/Depot.java", "--pick", pick, "--name", "Coupons")
    new, old = ((folder.path / f"store/{name}.java").read_bytes() for name in ("Coupons", "Depot"))
    assert new.startswith(
        b"/* \xa9 Coupons.java, under licence */\r\npackage store;\r\n\r\nfinal class Coupons {\r\n\tp"
    )
    assert b"\tprivate final Coupons coupons = new Coupons();\r\n" in old
    assert all(content.count(b"\n") == content.count(b"\r\n") and b"  " not in content for content in (new, old))


def test_a_move_that_needs_hands_says_why(folder):
    folder.write({"Depot.java": depot(COUPONS, "public class Depot implements Cloneable")})
    proposal = next(p for p in folder.json("suggest", "--all", "Depot.java")["suggestions"] if "obstacle" in p)
    assert "cloneable" in proposal["obstacle"]
    assert f"by hand: {proposal['obstacle']}" in folder.run("suggest", "--all", "Depot.java").stdout


def test_the_cost_names_all_that_crosses():
    text = DEPOT.replace("return LIMIT;", "return LIMIT + total;")
    file = JavaFile("Depot.java", text, Index())
    crossings = extraction_from(file, "Depot", ["add", "check"], ["total"]).crossings
    assert [member.name for member in crossings.callers] == ["limit"]
    assert (crossings.delegates, crossings.shared, crossings.opened, crossings.reached) == (
        ["add", "check"],
        ["LIMIT"],
        ["LIMIT"],
        ["total"],
    )


def test_other_files_that_only_call_the_class_forbid_nothing(tmp_path):
    result = moved(tmp_path, {"main/store/Big.java": "package store; class Big extends Depot { int n = add(1); }"})
    [new] = result.new_files.values()
    assert "Depot.LIMIT" in new and "import" not in new


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("class Other extends Depot { int check(int n) { return 0; } }", "may override check"),
        ("class Other { Depot d = new Depot() { int check(int n) { return 0; } }; }", "may override check"),
        ("class Other { int LIMIT; class Inner extends Depot { int n = LIMIT; } }", "LIMIT would have to be opened"),
        ("import static store.Depot.*; class Other { int n = LIMIT; }", "would import it"),
        ("class Other extends Depot implements Cloneable {}", "cloneable"),
        ('class Other { Object f = Depot.class.getDeclaredField("total"); }', "by reflection"),
        ("class Other { @InjectMocks Depot depot; }", "has a library set the fields"),
        ("class Other { Depot depot = gson.fromJson(text, Depot.class); }", "has a library set the fields"),
        ("class Other { @Spy Depot depot; { when(depot.check(1)); } }", "may stub check"),
        ("import lib.*; class Other { Tally tally; }", "already uses the name Tally"),
    ],
)
def test_what_another_file_does_can_forbid_a_move(tmp_path, code, reason):
    with pytest.raises(Refusal, match=reason):
        moved(tmp_path, {"test/store/Other.java": f"package store;\n{code}"})


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("int check", "public int check", "may override check"),
        ("class Depot", "class Depot extends lib.Building", "cannot see"),
        ("import java.util.*;", "import lombok.Data;", "Lombok"),
        ("private int total = 1", "private int total = 1; transient int cache", "transient"),
        ("int limit", '@Uses("total") int limit', "an annotation names"),
    ],
)
def test_what_cannot_be_proved_is_refused(tmp_path, old, new, reason):
    text = DEPOT.replace(old, new)
    with pytest.raises(Refusal, match=reason):
        moved(tmp_path, {}, text=text)


@pytest.mark.parametrize("name", ["depot", "Random", "String", "record", "two words", "LIMIT"])
def test_a_name_that_is_taken_is_refused(tmp_path, name):
    with pytest.raises(Refusal, match=r"name|already"):
        moved(tmp_path, {}, name=name)


def test_a_logger_is_declared_again_and_keeps_its_name(tmp_path):
    logger = "private static final Logger LOG = Logger.getLogger(Depot.class.getName());"
    text = DEPOT.replace("java.util.*", "java.util.logging.Logger").replace("return", 'LOG.fine("");\n        return')
    result = moved(tmp_path, {}, text=text.replace("private int", f"{logger}\n    private int"))
    assert all(logger in content for content in (result.file.tree.text, *result.new_files.values()))


@pytest.mark.parametrize(
    ("names", "neighbours", "expected"),
    [
        ("parseV6Address parseAddressMask isAddress", [], "AddressParser"),
        ("readNumeric readFloat readBigDecimal", [], "NumericReader"),
        ("quoteName quoteText unquoted", ["DateUtils", "Depot"], "QuoteUtils"),
        ("addCoupon couponsOf mergeCoupons", [], "CouponSupport"),
    ],
)
def test_a_class_is_named_for_what_its_methods_share(names, neighbours, expected):
    assert class_names("Depot", names.split(), [], neighbours, is_static=True)[0] == expected
