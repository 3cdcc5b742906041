"""Training and evaluation, for a terminal."""

from collections.abc import Iterator, Sequence

from rehint.model.choices import RESTRUCTURING_LABEL
from rehint.model.file import Evaluation, Result, pretrained_model
from rehint.reports.escaping import shown_path
from rehint.reports.tables import aligned
from rehint.reports.wording import count
from rehint.training.assessment import LINES_OF_CODE
from rehint.training.paper import FOLDS, REPEATS, PaperEvaluation
from rehint.training.versions import PAPER_LABEL_COLUMNS, Series
from rehint.workspace.training import TrainingRun


def label_text(series: Series) -> str:
    if series.has_own_label:
        return f"taken from the column {series.label_columns[0]}"
    if series.label == RESTRUCTURING_LABEL:
        return "a method was extracted, simplified or moved before the next version"
    return f"one of these columns fell: {', '.join(series.label_columns or PAPER_LABEL_COLUMNS)}"


def source_lines(series: Sequence[Series]) -> Iterator[str]:
    seen = {source.first_commit for source in pretrained_model().trained_on}
    for own in series:
        summary = own.summary()
        rows = f"{count(summary.versions, 'labelled version')}, {count(summary.classes, 'row')}"
        yield f"{own.name}: {rows}, {summary.restructured:,} of them refactored."
        if own.first_commit in seen:
            yield "  The pretrained model learnt from this project, so only the figures for lines of code are unbiased."
    yield f"Label: {label_text(series[0])}."


def forward_lines(evaluation: Evaluation, own_name: str | None = None, row: str = "row") -> Iterator[str]:
    tested = f"{count(evaluation.classes, row)}, {evaluation.restructured:,} of them refactored"
    yield from ("", f"Tested {evaluation.method} on {tested}. In brackets: the 95% interval.")
    names = [_name(result) for result in evaluation.results]
    rows = [
        [name, _with_interval(result.pd, result.pd_interval), _with_interval(result.auc, result.auc_interval)]
        for name, result in zip([own_name or names[0], *names[1:]], evaluation.results, strict=True)
    ]
    yield from aligned([["", f"pd at pf {evaluation.results[0].pf}", "AUC"], *rows])


def training_lines(run: TrainingRun) -> Iterator[str]:
    yield from source_lines(run.series)
    model = run.training.model
    if model and model.evaluation:
        yield from forward_lines(model.evaluation, "your own")
    if model and model.methods and model.methods.evaluation:
        yield from forward_lines(model.methods.evaluation, "your own", "method")
    yield from ("", outcome_text(run))


def outcome_text(run: TrainingRun, base: str | None = None) -> str:
    objection, written = run.training.objection, run.written and shown_path(run.written.absolute(), base)
    if objection is None:
        is_default = run.written and run.written.resolve() == run.default_file.resolve()
        if not is_default:
            return f"Wrote {written}. Use it with --model."
        text = f"Wrote {written}. rehint now uses it; commit it to share it."
        reason = run.training.method_objection
        return f"{text} Methods keep the pretrained model: {reason}." if reason else text
    if written:
        return f"Wrote {written}, but it is not fit to be the project's default: {objection}."
    kept = shown_path(run.default_file, base) if run.default_file.exists() else "the pretrained model"
    return f"Kept {kept} and wrote nothing: {objection}."


def paper_lines(evaluation: PaperEvaluation) -> Iterator[str]:
    yield from ("", f"{REPEATS} x {FOLDS}-fold cross-validation within each version, as pd / pf:")
    rows = [[v.version, f"{v.classes:,}", f"{v.refactored:,}", *map(_pd_pf, v.results)] for v in evaluation.versions]
    rows += [["mean", "", "", *map(_pd_pf, evaluation.results)]]
    rows += [["mean AUC", "", "", *(f"{result.auc:.2f}" for result in evaluation.results)]]
    yield from aligned([["version", "classes", "refactored", *map(_name, evaluation.results)], *rows])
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


def _name(result: Result) -> str:
    return "lines of code" if result.learner == LINES_OF_CODE else result.learner


def _pd_pf(result: Result) -> str:
    return f"{result.pd:.2f} / {result.pf:.2f}"


def _with_interval(value: float, interval: tuple[float, float] | None) -> str:
    return f"{value:.3f}" + (f" ({interval[0]:.2f}-{interval[1]:.2f})" if interval else "")
