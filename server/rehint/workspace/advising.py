"""Works out plans and proposals for findings, from their files on disk."""

import logging
from collections.abc import Sequence
from functools import partial
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from rehint.hints.findings import Finding
from rehint.hints.smells import Place
from rehint.metrics.records import JavaClass
from rehint.model.file import Model
from rehint.planning.proposals import Advice, Depth
from rehint.planning.steps import Target
from rehint.project.cache import Cache
from rehint.project.parallel import Effort, compute_missing
from rehint.workspace.opening import Snapshot, Snapshots
from rehint.workspace.workspace import Survey

if TYPE_CHECKING:
    from rehint.semantics.file import JavaFile


class _Request(NamedTuple):
    snapshot: Snapshot
    model: Model
    classes: list[tuple[JavaClass, Target]]


def target_of(finding: Finding, *, everything: bool = False, member: str | None = None) -> Target:
    """A flagged class stands for all of its smells, and a flagged method for its own."""
    is_whole = everything or finding.flagged or not finding.flagged_methods
    members = finding.java_class.members if is_whole else [method.member for method in finding.flagged_methods]
    signatures = [found.signature for found in members if member in (None, found.name, found.signature)]
    twinned = (smell for smell in finding.smells if any(_is_elsewhere(place, finding) for place in smell.places))
    return Target(
        class_name=finding.name,
        max_cognitive=finding.limits.max_cognitive,
        max_lines=finding.limits.max_lines,
        signatures=None if is_whole and member is None else signatures,
        copied_elsewhere=[
            smell.member.signature for smell in twinned if smell.member and smell.member.signature in signatures
        ],
    )


def advice_for(
    survey: Survey, findings: Sequence[Finding], depth: Depth, effort: Effort, *, with_plans: bool
) -> list[Advice]:
    """For each finding, in their order."""
    requests: dict[str, _Request] = {}
    snapshots = Snapshots()
    for finding in findings:
        if finding.location not in requests:
            requests[finding.location] = _Request(snapshots.of(survey.files[finding.location]), finding.model, [])
        requests[finding.location].classes.append((finding.java_class, target_of(finding)))
    keys = {location: _key(request, depth, with_plans) for location, request in requests.items()}
    advice = compute_missing(
        "Working out advice",
        {keys[location]: request for location, request in requests.items()},
        partial(_advise_batch, depth, with_plans),
        Cache("advice", list[Advice], enabled=effort.use_cache),
        effort,
        batch_size=1,
        worth_keeping=lambda advice: not any(given.has_failed for given in advice),
    )
    unclaimed = {location: iter(advice[key]) for location, key in keys.items()}
    return [next(unclaimed[finding.location]) for finding in findings]


def advise_on(
    file: "JavaFile", model: Model, java_class: JavaClass, target: Target, depth: Depth, *, with_plan: bool
) -> Advice:
    # Imported late: a cached run needs no parser.
    from rehint.planning.adviser import advise
    from rehint.planning.planner import plan_for
    from rehint.planning.subject import Subject

    plan = plan_for(file, target) if with_plan else None
    return Advice(plan, advise(Subject(file, model), java_class, target, depth))


def _is_elsewhere(place: Place, finding: Finding) -> bool:
    return (place.location, place.class_name) != (finding.location, finding.name)


def _key(request: _Request, depth: Depth, with_plans: bool) -> str:
    snapshot = request.snapshot
    place = ascii((snapshot.location, snapshot.fingerprint))
    question = (snapshot.content, place, request.model.code, request.classes, depth, with_plans)
    return blake2b(msgspec.msgpack.encode(question), digest_size=20).hexdigest()


def _advise_batch(depth: Depth, with_plans: bool, requests: list[_Request]) -> list[list[Advice]]:
    return [_advise_or_warn(request, depth, with_plans) for request in requests]


def _advise_or_warn(request: _Request, depth: Depth, with_plans: bool) -> list[Advice]:
    try:
        file = request.snapshot.open()
        return [advise_on(file, request.model, *subject, depth, with_plan=with_plans) for subject in request.classes]
    except Exception:  # a fault of ours on one file must not end the run
        logging.getLogger(__name__).exception("internal error: no advice for %r", request.snapshot.location)
        return [Advice(None, [], has_failed=True) for _ in request.classes]
