import pytest

from every_edit import opened
from rehint.planning.ranges import RangeFinder
from rehint.planning.ranker import shipped_ranker
from rehint.planning.signals import Signals

HOST = '''class A {
    String help = """
        a text block, whose line ends
        are not in the masked code
        """;

    int bill(List<Item> items) {
        open();

        // Add up the tax
        int tax = 0;
        for (Item item : items) {
            tax += item.priceInCents() / 5;
        }

        print(header);
        print(footer);
        return tax;
    }

    int quote(List<Item> wares) {
        int sum = 0;
        for (Item ware : wares) {
            sum += ware.priceInCents() / 5;
        }
        return sum;
    }
}'''


@pytest.fixture(scope="module")
def ranked():
    file = opened(HOST)
    host = file.tree.root.children[0].body.members[1]
    ranges = list(RangeFinder(file, host).ranges())
    return [(found.start_line, found.end_line) for found in ranges], Signals(file).of(host, ranges)


def test_the_ranker_was_fitted_on_the_signals_of_today(ranked):
    assert shipped_ranker().network.inputs == list(ranked[1])


def test_a_described_paragraph_with_one_result_comes_first(ranked):
    lines, signals = ranked
    assert lines[shipped_ranker().scores(signals).argmax()] == (11, 14)


def test_signals_see_a_name_and_a_copy_with_other_variables(ranked):
    lines, signals = ranked
    paragraph = {name: values[lines.index((11, 14))] for name, values in signals.items()}
    assert paragraph["is_named_by_a_comment"] == paragraph["is_named_by_its_result"] == 1
    assert (paragraph["last_repeated"], paragraph["last_alike"]) == (0, 1)
    assert signals["is_named_by_a_comment"][lines.index((8, 14))] == 0


def test_a_network_refuses_other_inputs():
    network = shipped_ranker().network
    with pytest.raises(ValueError, match="colour"):
        network.require_inputs([*network.inputs, "colour"])
