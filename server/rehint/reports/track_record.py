"""How a model tested, in plain words. The command line, the editor and the report all say it this way."""

from typing import NamedTuple

from msgspec import Struct

from rehint.model.file import Evaluation, HintRecord, Result
from rehint.reports.wording import count, number, percent
from rehint.training.assessment import LINES_OF_CODE, PRETRAINED


class Rows(NamedTuple):
    """What a model scores."""

    singular: str
    plural: str

    def counted(self, amount: int) -> str:
        return count(amount, self.singular, self.plural)


CLASSES, METHODS = Rows("class", "classes"), Rows("method", "methods")


class Section(Struct, frozen=True):
    """Its table stands between the paragraphs and the notes, and has a row of headings."""

    title: str
    paragraphs: list[str]
    table: list[list[str]] = []
    notes: list[str] = []
    folded: bool = False  # where the reader can unfold it


class Rate(Struct, frozen=True):
    name: str
    of_100: str
    basis: str


def hint_rates(evaluation: Evaluation, record: HintRecord, rows: Rows, name: str) -> list[Rate]:
    """How many of 100 were restructured: of the model's hints, and of what it must beat."""
    picks = [(name, record.hints, record.restructured)]
    if record.pretrained:
        picks.append(("Pretrained model", *record.pretrained))
    if record.by_size is not None:
        picks.append((f"Plain size (as many of the largest {rows.plural})", record.hints, record.by_size))
    picks.append((f"Any {rows.singular}", evaluation.classes, evaluation.restructured))
    return [
        Rate(picker, _of_100(restructured, picked), f"{restructured:,} of {picked:,}")
        for picker, picked, restructured in picks
    ]


def record_text(evaluation: Evaluation, record: HintRecord | None, rows: Rows) -> str:
    if record is None:
        return "This model does not record how its hints did at this setting. Run `rehint train` again to see that."
    tested = f"It was tested {evaluation.method}, on code that it had not learnt from."
    if not (record.hints and evaluation.restructured):
        return f"At this setting it gave no hint. {tested}"
    return (
        f"Of 100 hints, {_of_100(record.restructured, record.hints)} were restructured within a year. Together, the "
        f"hints found {percent(record.restructured / evaluation.restructured)} of the {rows.plural} that were. {tested}"
    )


def duel_text(evaluation: Evaluation, rows: Rows) -> str:
    duel = evaluation.duel
    assert duel
    finds = (
        f"Going down both rankings to equally many false alarms, your model found {rows.counted(duel.won)} "
        f"that the pretrained one missed, and missed {duel.lost:,} that it found."
    )
    if duel.won <= duel.lost:
        return finds
    tries = "less than 1" if duel.luck < 0.01 else f"{100 * duel.luck:.0f}"
    return f"{finds} Luck alone gives such a lead in {tries} of 100 tries."


def details(evaluation: Evaluation, rows: Rows, name: str | None = None) -> Section:
    results = evaluation.results
    names = [name or learner_text(results[0]), *map(learner_text, results[1:])]
    table = [
        [label, _with_interval(one.pd, one.pd_interval), f"{one.pf:.2f}", _with_interval(one.auc, one.auc_interval)]
        for label, one in zip(names, results, strict=True)
    ]
    return Section(
        f"Details for {rows.plural}",
        [
            f"Tested {evaluation.method} on {rows.counted(evaluation.classes)}, {evaluation.restructured:,} of them "
            "restructured. Each figure is a mean over the versions; in brackets, its 95% interval."
        ],
        [["", "pd", "pf", "AUC"], *table],
        [
            f"pd is the share of the restructured {rows.plural} that a ranking finds. Higher is better.",
            "pf is the share of the others that it flags on the way: its false alarms. It is held at "
            f"{results[0].pf:.2f} to compare like with like, whatever your sensitivity is.",
            f"AUC is the chance that a restructured {rows.singular} ranks above another: 0.5 is a coin, 1 is perfect.",
        ],
        folded=True,
    )


def learner_text(result: Result) -> str:
    names = {LINES_OF_CODE: "Lines of code", PRETRAINED: "Pretrained model", "code score": "Without history"}
    return names.get(result.learner, result.learner)


def _of_100(part: int, whole: int) -> str:
    return number(round(100 * part / whole, 1)) if whole else "-"


def _with_interval(value: float, interval: tuple[float, float] | None) -> str:
    return f"{value:.3f}" + (f" ({interval[0]:.2f}-{interval[1]:.2f})" if interval else "")
