"""What makes a plan one that a maintainer would merge."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from every_edit import opened
from rehint.metrics.measure import measure
from rehint.planning.mend_method import MOST_LINES
from rehint.planning.mending import Answer, Mending
from rehint.planning.planner import Planner, plan_for
from rehint.planning.ranges import RangeFinder
from rehint.planning.sizes import Sizes
from rehint.planning.steps import Target
from rehint.syntax.declarations import Function
from samples import CART, CART_PATH, tangled


def mended(text, class_name="A", limits=(15, 60), decide=None):
    mending = Mending(opened(text), decide)
    planner = Planner(mending, Target(class_name, *limits))
    planner.run()
    return mending.file.tree.text, planner.plan(is_applied=True)


def members(text):
    return {member.name: member for member in measure(text, "A.java").classes[0].members}


def in_class(body, header="void load(Store store, Report report)"):
    lines = "".join(f"        {line}\n" for line in body.strip("\n").split("\n"))
    return f"class A {{\n    {header} {{\n{lines}    }}\n}}\n"


def knot(noun, indent=""):
    """Of complexity 10, and unlike that of another noun."""
    code = f"""for (Item {noun} : store.{noun}s()) {{
    if ({noun}.isNew{noun.title()}()) {{
        if ({noun}.size() > 3) {{
            report.addLarge{noun.title()}({noun});
        }} else if ({noun}.isEmpty() || {noun}.isOld()) {{
            report.addEmpty{noun.title()}({noun});
        }}
    }} else {{
        report.skip{noun.title()}({noun});
    }}
    report.count{noun.title()}({noun}.size() > 1 && store.isOpen());
}}"""
    return "\n".join(indent + line for line in code.split("\n"))


@pytest.mark.parametrize("limits", [(25, 80), (15, 60)])
def test_the_example_becomes_a_list_of_steps_within_the_aim(limits):
    text, plan = mended(CART, "Cart", limits)
    assert plan.left == []
    assert members(text)["checkout"].cognitive <= 15
    assert all(member.cognitive <= limits[0] and member.parameters <= 5 for member in members(text).values())
    assert sum(step.member == "checkout" and step.kind == "extract_method" for step in plan.steps) >= 5
    assert not any(re.search(r"\d|^(?:do|finish|continue)[A-Z]", step.name or "") for step in plan.steps)
    assert mended(text, "Cart", limits)[0] == text


def test_the_readme_shows_what_the_example_becomes():
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    text, plan = mended(CART, "Cart", (25, 80))
    shown = readme.partition("After, with blank lines left out:")[2].split("```")[1].removeprefix("java")
    assert "".join(shown.partition("...")[0].split()) in "".join(text.split())
    assert f"Plan: {len(plan.steps)} steps;" in readme


def test_siblings_are_extracted_side_by_side_in_the_order_of_their_calls():
    nouns = ("book", "film", "song", "game")
    text, plan = mended(in_class("\n\n".join(f"// Sort the {noun}s\n{knot(noun)}" for noun in nouns)))
    assert {step.member for step in plan.steps} == {"load"}
    assert list(members(text)) == ["load", *(step.name for step in plan.steps)]
    assert [noun in step.name.lower() for noun, step in zip(nouns, plan.steps, strict=True)] == [True] * 4
    assert text.index("// Sort the books") > text.index("private"), "a comment goes with its code"


def test_the_braces_of_a_switch_arm_stay_with_its_label():
    arms = "\n".join(
        f"    case {noun.upper()}: {{\n{knot(noun, ' ' * 8)}\n        break;\n    }}"
        for noun in ("book", "film", "song")
    )
    file = opened(in_class(f"switch (store.kind()) {{\n{arms}\n}}"))
    method = next(node for node in file.tree.root.walk() if isinstance(node, Function))
    openings = {candidate.code[0] for candidate in RangeFinder(file, method).ranges()}
    assert "f" in openings
    assert "{" not in openings


def test_steps_that_are_made_together_can_each_be_skipped_or_renamed():
    nouns = ("book", "film", "song", "game")
    before = in_class("\n\n".join(f"// Sort the {noun}s\n{knot(noun)}" for noun in nouns))
    objections = []

    def decide(offer):
        objections.append(offer.objection)
        (change,) = offer.changes()
        assert f"{offer.step.name}(" in change.after and f"{offer.step.name}(" not in change.before
        if offer.step.name == "sortBooks":
            return "shelve" if offer.objection else "sortGames"
        return Answer.SKIP if offer.step.name == "sortFilms" else Answer.APPLY

    text, _ = mended(before, decide=decide)
    assert list(members(text)) == ["load", "shelve", "sortSongs", "sortGames"]
    assert list(filter(None, objections)) == ["another step makes a method sortGames"]


def test_a_variable_that_only_the_new_methods_use_leaves_the_host():
    def arm(noun):
        return f"    case {noun.upper()}:\n        size = store.{noun}Count();\n        report.open(size);\n{knot(noun, ' ' * 8)}\n        report.close(size);\n        break;"

    text, plan = mended(in_class(f"int size;\nswitch (store.kind()) {{\n{arm('book')}\n{arm('film')}\n}}"))
    assert plan.left == []
    assert "int size;" not in text
    assert text.count("int size = store.") == 2


def test_a_result_is_not_stored_only_to_be_returned():
    def branch(noun):
        loop = knot(noun, " " * 4).replace("report.", "totals.")
        return f"if (store.has{noun.title()}s()) {{\n    Totals totals = new Totals();\n{loop}\n    return totals;\n}}"

    text, plan = mended(in_class(f"{branch('book')}\n{branch('film')}\nreturn null;", "Totals load(Store store)"))
    assert plan.steps
    assert not re.search(r"totals = \w+\(store\);", text)


def test_short_twins_among_the_cuts_get_one_method():
    def twin(noun):
        return f"// Count the orders\nfor (Item item : {noun}s) {{\n    if (item.isNew() && !item.isOld() || item.isOdd())\n        if (item.size() > 3)\n            while (item.hasMore()) report.count(item.next());\n}}"

    header = "void load(List<Item> books, List<Item> films, Report report)"
    text, plan = mended(in_class(f"{twin('book')}\n\nreport.flush();\n\n{twin('film')}", header), limits=(10, 60))
    assert [step.kind for step in plan.steps] == ["share_duplicate"]
    assert text.count("item.hasMore()") == 1


def test_like_arms_of_a_switch_are_treated_alike():
    arms = "\n".join(f"    case {noun.upper()}:\n{knot(noun, ' ' * 8)}\n        break;" for noun in ("book", "film"))
    text, _ = mended(in_class(f"switch (store.kind()) {{\n{arms}\n}}"), limits=(25, 80))
    assert members(text)["load"].cognitive == 1


def test_paragraphs_about_different_things_get_a_method_each():
    def paragraph(noun):
        return f"if (store.has{noun}s()) {{\n    report.add{noun}s(store);\n    if (store.isOpen()) {{\n        report.mark{noun}s();\n    }}\n}} else if (store.had{noun}s()) {{\n    report.drop{noun}s();\n}} else {{\n    report.skip{noun}s();\n}}"

    nouns = ("Book", "Film", "Song", "Game")
    text, plan = mended(in_class("\n\n".join(map(paragraph, nouns))), limits=(8, 60))
    assert plan.left == []
    assert all(member.cognitive == 5 for name, member in members(text).items() if name != "load")


def test_a_row_of_like_statements_is_not_cut_by_size():
    row = [f'if (key.equals("k{n}")) {{\n    store.set{chr(65 + n)}(value);\n}}' for n in range(24)]
    _, plan = mended(in_class("\n".join(row), "void load(Store store, String key, int value)"))
    assert plan.steps == []


def test_a_lock_stays_with_its_unlock():
    body = f"{knot('book')}\nif (!lock.tryLock()) {{\n    throw new Busy();\n}}\n\n{knot('film')}\n{knot('song')}\n\nlock.unlock();"
    text, plan = mended(in_class(body))
    assert plan.steps
    for function in (node for node in opened(text).tree.root.walk() if isinstance(node, Function)):
        assert ("tryLock" in function.code) == ("unlock" in function.code)


def test_guard_clauses_alone_can_be_the_plan():
    body = f"if (store != null) {{\n    report.open();\n    if (store.isOpen()) {{\n{knot('book', ' ' * 8)}\n    }}\n}}"
    text, plan = mended(in_class(body))
    assert {step.kind for step in plan.steps} == {"guard_clause"}
    assert "        if (store == null) {\n            return;\n        }\n" in text


def test_one_method_replaces_every_copy_with_the_differences_as_parameters():
    def copy(name, variable, label):
        body = (
            knot("book")
            .replace("book ", f"{variable} ")
            .replace("(book", f"({variable}")
            .replace("book.", f"{variable}.")
        )
        return f'    void {name}(Store store, Report report) {{\n        report.{name}();\n{body}\n        report.setTitle("{label}");\n    }}\n'

    text, plan = mended(
        f"class A {{\n{copy('daily', 'one', 'Day')}{copy('weekly', 'two', 'Week')}{copy('yearly', 'six', 'Year')}}}\n"
    )
    (step,) = plan.steps
    assert (step.kind, step.copies, step.parameters) == ("share_duplicate", 3, ["store", "report", "title"])
    assert text.count("addLargeBook") == 1 and f'{step.name}(store, report, "Week");' in text


def test_where_no_good_plan_exists_it_says_why_with_the_lines_of_the_file():
    counts = "".join(f"    if (c == {n}) {{\n        a++;\n        b += a;\n    }}\n" for n in range(9))
    stuck = in_class(f"int a = 0, b = 0;\nfor (int c : codes) {{\n{counts}}}\nreturn a * b;", "int count(int[] codes)")
    text = in_class("\n\n".join(map(knot, ("book", "film", "song")))).removesuffix("}\n") + stuck.removeprefix(
        "class A {"
    )
    for edited, plan in (mended(text), (text, plan_for(opened(text), Target("A", 15, 60)))):
        (left,) = (left for left in plan.left if left.kind == "tangled_method")
        line = int(re.search(r"for lines (\d+)-\d+, later code needs a and b", left.reason)[1])
        assert left.member == "count" and edited.split("\n")[line - 1].strip() == "for (int c : codes) {"


def test_a_skipped_step_is_not_offered_again_in_another_form():
    offered = []

    def decide(offer):
        offered.append(offer.step)
        return Answer.SKIP if len(offered) == 1 else Answer.APPLY

    _, plan = mended(in_class("\n\n".join(map(knot, ("book", "film", "song")))), decide=decide)
    assert plan.steps == offered[1:] and not any("book" in step.subject for step in plan.steps)


def test_a_method_past_the_limit_is_refused():
    _, plan = mended(tangled("A", MOST_LINES // 10 + 1).replace("order.part(", "order.part(total, "))
    assert any("too many to plan for" in left.reason for left in plan.left if left.kind == "tangled_method")


def test_check_sums_the_plan_up_in_a_line(shop):
    (plan,) = shop.json("suggest", CART_PATH)["plans"]
    assert f"  Plan: {plan['summary']}\n" in shop.run("check").stdout
    assert shop.json("check")["plans"] == [plan]


WRAPPERS = (
    "if (a) { %s }",
    "if (a) f(); else { %s }",
    "if (a) f(); else if (b) { %s }",
    "while (a && b || c) { %s }",
    "try { %s } finally { f(); }",
    "try { f(); } catch (E e) { %s }",
    "switch (a) { case 1: %s }",
    "run(() -> { %s });",
    "run(a ? () -> { %s } : null);",
    "run(new R() { void m() { %s } });",
)


@given(st.lists(st.sampled_from(WRAPPERS), max_size=5))
def test_the_gain_that_is_reckoned_is_the_gain_that_is_measured(wrappers):
    def wrapped(code):
        for wrapper in wrappers:
            code = wrapper % code
        return f"class A {{ void load() {{ {code} }} }}"

    statement = "for (;;) { if (x && y) g(); else h(); }"
    text = wrapped(statement)
    tree = opened(text).tree
    node = tree.node_at(text.index(statement), text.index(statement) + len(statement))
    node = node if node.kind == "for_statement" else node.children[-1]
    sizes = Sizes(tree.root.children[0].body.members[0])
    assert (
        sizes.cognitive([node], sizes.depth(node))
        == members(text)["load"].cognitive - members(wrapped("g();"))["load"].cognitive
    )


def test_a_long_row_of_paragraphs_gives_no_chain():
    _, plan = mended(tangled("A", 30))
    assert plan.steps and {step.member for step in plan.steps} == {"price"}
