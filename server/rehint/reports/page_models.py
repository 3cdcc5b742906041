"""The report's data on the models: how their hints did at the project's own setting. `page/model.js` draws it."""

from collections.abc import Sequence

from rehint.hints.findings import Finding
from rehint.model.file import Evaluation, Model, method_model
from rehint.model.wnb import columns_of
from rehint.reports.check_text import model_name
from rehint.reports.documents import Document
from rehint.reports.track_record import CLASSES, METHODS, Rows, details, duel_text, hint_rates, record_text
from rehint.workspace.scoring import ProjectScorer
from rehint.workspace.workspace import Survey

_SCORES = {"full": "code and history", "code": "code alone"}


def models_data(survey: Survey) -> list[Document]:
    """One for each model and setting in use."""
    documents = {}
    for scorer in survey.scorers:
        findings = [finding for finding in survey.findings if finding.standard is scorer.standard]
        score = "full" if any(finding.history for finding in findings) else "code"
        documents[id(scorer.model), scorer.standard.sensitivity, score] = _model(scorer, findings, score)
    return list(documents.values())


def _model(scorer: ProjectScorer, findings: Sequence[Finding], score: str) -> Document:
    model, sensitivity = scorer.model, scorer.standard.sensitivity
    evaluations = {CLASSES: model.evaluation, METHODS: method_model(model).evaluation}
    is_own = {CLASSES: bool(scorer.model_file), METHODS: bool(scorer.model_file and model.methods)}
    return {
        "name": model_name(scorer),
        "setting": f"sensitivity {sensitivity}, scored on {_SCORES[score]}",
        "learner": model.learner,
        "sources": [source.name for source in model.trained_on],
        "terms": _terms(model, findings, score),
        "tests": [
            _test(evaluation, rows, sensitivity, score, "Your model" if is_own[rows] else "Pretrained model")
            for rows, evaluation in evaluations.items()
            if evaluation
        ],
    }


def _test(evaluation: Evaluation, rows: Rows, sensitivity: str, score: str, name: str) -> Document:
    record = evaluation.hint_record(sensitivity, score)
    tested, *rivals = evaluation.results
    curves = [(name, tested.curve if score == "full" else evaluation.code_curve)]
    if score == "full":
        curves += [("Pretrained model", rival.curve) for rival in rivals if rival.learner == "pretrained"]
    curves += [("Plain size", rival.curve) for rival in rivals if rival.learner == "loc"]
    left_alone = evaluation.classes - evaluation.restructured
    return {
        "title": f"Hints on {rows.plural}",
        "rows": rows.plural,
        "summary": record_text(evaluation, record, rows),
        "rates": hint_rates(evaluation, record, rows, name) if record else [],
        "duel": duel_text(evaluation, rows) if evaluation.duel else None,
        "curves": curves,
        "mark": record
        and {
            "pd": record.restructured / max(1, evaluation.restructured),
            "pf": (record.hints - record.restructured) / max(1, left_alone),
        },
        "calibration": evaluation.calibration if score == "full" else [],
        "details": details(evaluation, rows, name),
    }


def _terms(model: Model, findings: Sequence[Finding], score: str) -> list[Document]:
    used = model.full if model.full and score == "full" else model.code
    rows = [{**finding.metrics, **(finding.history or {})} for finding in findings] or [model.typical]
    spreads = used.evidence(columns_of(rows, used.features)).std(axis=0)
    return [
        {"feature": term.feature, "weight": term.weight, "share": float(spread / max(spreads.sum(), 1e-12))}
        for term, spread in zip(used.terms, spreads, strict=True)
    ]
