"""Training and evaluation, for a terminal."""

from collections.abc import Iterator, Sequence

from rehint.model.choices import RESTRUCTURING_LABEL
from rehint.model.file import Evaluation, Result, pretrained_model
from rehint.reports.escaping import shown_path
from rehint.reports.hint_text import subject
from rehint.reports.tables import aligned
from rehint.reports.track_record import CLASSES, METHODS, Rows, Section, details, duel_text, hint_rates, learner_text
from rehint.reports.wording import count
from rehint.training.assessment import DEFAULT_SETTING
from rehint.training.duel import LEAST_GAIN, MOST_LUCK
from rehint.training.paper import FOLDS, REPEATS, PaperEvaluation
from rehint.training.team import objection_to
from rehint.training.versions import PAPER_LABEL_COLUMNS, Series
from rehint.workspace.hint_shift import HintShift
from rehint.workspace.training import TrainingRun

_OWN_MODEL = "Your model"
_HINTS_NAMED = 15
_FEWER_HINTS = "The two models give different numbers of hints, and fewer are easier to get right."
_RULE = (
    f"To pass, a model must find at least {100 * LEAST_GAIN:.0f} more of every 100 restructured, by a lead that luck "
    f"gives in at most {100 * MOST_LUCK:.0f} of 100 tries. A model for methods is only adopted with one for classes."
)


def label_text(series: Series) -> str:
    if series.has_own_label:
        return f"taken from the column {series.label_columns[0]}"
    if series.label == RESTRUCTURING_LABEL:
        return "a method was extracted, simplified or moved before the next version"
    return f"one of these columns fell: {', '.join(series.label_columns or PAPER_LABEL_COLUMNS)}"


def source_lines(series: Sequence[Series]) -> Iterator[str]:
    for own in series:
        summary = own.summary()
        rows = f"{count(summary.versions, 'labelled version')}, {count(summary.classes, 'row')}"
        yield f"{own.name}: {rows}, {summary.restructured:,} of them refactored."
    yield f"Label: {label_text(series[0])}."


def bias_lines(series: Sequence[Series]) -> list[str]:
    seen = {source.first_commit for source in pretrained_model().trained_on}
    return [
        f"The pretrained model learnt from {project.name}, so only the figures for lines of code are unbiased."
        for project in series
        if project.first_commit in seen
    ]


def forward_lines(evaluation: Evaluation) -> Iterator[str]:
    return _section_lines(details(evaluation, CLASSES))


def training_lines(run: TrainingRun) -> Iterator[str]:
    yield outcome_text(run)
    for section in training_sections(run):
        yield from _section_lines(section)


def training_sections(run: TrainingRun, base: str | None = None) -> list[Section]:
    """What it means for the team comes first, and the figures behind that last."""
    model = run.training.model
    evaluations = {CLASSES: model and model.evaluation, METHODS: model and model.methods and model.methods.evaluation}
    tested = {rows: evaluation for rows, evaluation in evaluations.items() if evaluation}
    sections = [_meaning(evaluation, rows) for rows, evaluation in tested.items()]
    if tested:
        decisions = [text for rows, evaluation in tested.items() for text in _decision(evaluation, rows)]
        sections.append(Section("What decided", decisions, notes=[_RULE, *bias_lines(run.series)]))
    if run.hint_shift:
        sections.append(_shift(run.hint_shift, base))
    if run.is_adopted:
        earlier = "Restore its earlier version from git for your previous model. " * run.replaced_a_model
        file = shown_path(run.default_file, base)
        sections.append(
            Section("To go back", [f"Delete {file}, and rehint uses the pretrained model. {earlier}".strip()])
        )
    sections.append(Section("Details of the history", list(source_lines(run.series)), folded=True))
    return sections + [details(evaluation, rows, _OWN_MODEL) for rows, evaluation in tested.items()]


def outcome_text(run: TrainingRun, base: str | None = None) -> str:
    objection, written = run.training.objection, run.written and shown_path(run.written.absolute(), base)
    if objection is None:
        if not run.is_adopted:
            return f"Wrote {written}. Use it with --model."
        text = f"Wrote {written}. It ranks your classes better, so rehint now uses it; commit it to share it."
        return f"{text} Methods keep the pretrained model." if run.training.method_objection else text
    if written:
        return f"Wrote {written}, but it is not fit to be the project's default: {objection}."
    kept = shown_path(run.default_file, base) if run.default_file.exists() else "the pretrained model"
    return f"Kept {kept} and wrote nothing. Your own model was not adopted: {objection}."


def _meaning(evaluation: Evaluation, rows: Rows) -> Section:
    record = evaluation.hint_record(*DEFAULT_SETTING)
    assert record
    rates = [[rate.name, rate.of_100, rate.basis] for rate in hint_rates(evaluation, record, rows, _OWN_MODEL)]
    return Section(
        f"Of 100 hints on {rows.plural}, how many did you go on to restructure?",
        [f"Each snapshot was scored knowing only those before it, at sensitivity {record.sensitivity}."],
        [["Picked by", "Of 100", "Cases"], *rates],
        [_FEWER_HINTS] if record.pretrained and record.pretrained[0] != record.hints else [],
    )


def _decision(evaluation: Evaluation, rows: Rows) -> list[str]:
    objection = objection_to(evaluation, rows.plural)
    verdict = f"does not pass: {objection}" if objection else "passes"
    return [f"Your model for {rows.plural} {verdict}.", *([duel_text(evaluation, rows)] if evaluation.duel else [])]


def _shift(shift: HintShift, base: str | None) -> Section:
    totals = [
        f"Hints on {rows.plural} go from {before:,} to {after:,}."
        if before != after
        else f"Hints on {rows.plural} stay at {after:,}."
        for rows, (before, after) in ((CLASSES, shift.classes), (METHODS, shift.methods))
    ]
    changes = []
    for label, hints in ("New", shift.new), ("Gone", shift.gone):
        changes += [
            f"{label}: {subject(hint)}, {shown_path(hint.location, base)}:{hint.line}" for hint in hints[:_HINTS_NAMED]
        ]
        changes += [f"{label}: {len(hints) - _HINTS_NAMED:,} more"] * (len(hints) > _HINTS_NAMED)
    return Section("Which hints come and go", [" ".join(totals), *(changes or ["They are the same ones as before."])])


def _section_lines(section: Section) -> Iterator[str]:
    table = (f"  {line}" for line in aligned(section.table))
    yield from ("", section.title, *(f"  {line}" for line in (*section.paragraphs, *table, *section.notes)))


def paper_lines(evaluation: PaperEvaluation) -> Iterator[str]:
    yield from ("", f"{REPEATS} x {FOLDS}-fold cross-validation within each version, as pd / pf:")
    rows = [[v.version, f"{v.classes:,}", f"{v.refactored:,}", *map(_pd_pf, v.results)] for v in evaluation.versions]
    rows += [["mean", "", "", *map(_pd_pf, evaluation.results)]]
    rows += [["mean AUC", "", "", *(f"{result.auc:.2f}" for result in evaluation.results)]]
    yield from aligned([["version", "classes", "refactored", *map(learner_text, evaluation.results)], *rows])
    if evaluation.left_out:
        yield f"Left out, with too few classes of one outcome: {', '.join(evaluation.left_out)}."
    learners = list(evaluation.weights)
    attributes = sorted(evaluation.weights[learners[0]], key=lambda name: -evaluation.weights[learners[0]][name])
    weights = [[name, *(f"{evaluation.weights[learner][name]:.2f}" for learner in learners)] for name in attributes]
    yield from (
        "",
        "Learned weights, as the mean over versions:",
        *aligned([["attribute", *learners], *weights]),
    )


def _pd_pf(result: Result) -> str:
    return f"{result.pd:.2f} / {result.pf:.2f}"
