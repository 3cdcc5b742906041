"""Works out advice for findings, from their files on disk."""

import logging
import os
from collections.abc import Sequence
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from rehint.hints.findings import Finding
from rehint.metrics.records import JavaClass
from rehint.model.file import Model
from rehint.planning.proposals import Depth, Proposal
from rehint.project.cache import Cache
from rehint.project.parallel import Effort, compute_missing
from rehint.project.scan import source_text


class _Request(NamedTuple):
    text: str
    file_name: str
    model: Model
    classes: list[JavaClass]


def advice_for(findings: Sequence[Finding], depth: Depth, effort: Effort) -> list[list[Proposal]]:
    """The proposals for each finding, in their order."""
    requests: dict[str, _Request] = {}
    for finding in findings:
        if finding.location not in requests:
            name = os.path.basename(finding.location)
            requests[finding.location] = _Request(source_text(finding.location), name, finding.model, [])
        requests[finding.location].classes.append(finding.java_class)
    keys = {location: _key(request, depth) for location, request in requests.items()}
    advice = compute_missing(
        "Working out advice",
        {keys[location]: request for location, request in requests.items()},
        partial(_advise_batch, depth),
        Cache("advice", list[list[Proposal]], enabled=effort.use_cache),
        effort,
        batch_size=1,
    )
    unclaimed = {location: iter(advice[key]) for location, key in keys.items()}
    return [next(unclaimed[finding.location]) for finding in findings]


def advise_on_text(
    text: str, file_name: str, model: Model, classes: Sequence[JavaClass], depth: Depth
) -> list[list[Proposal]]:
    # Imported late: a cached run needs no parser.
    from rehint.planning.adviser import advise
    from rehint.planning.subject import Subject

    subject = Subject(text, file_name, model)
    return [advise(subject, java_class, depth) for java_class in classes]


def _key(request: _Request, depth: Depth) -> str:
    question = (request.text, ascii(request.file_name), request.model.code, request.classes, depth)
    return blake2b(msgspec.msgpack.encode(question), digest_size=20).hexdigest()


def _advise_batch(depth: Depth, requests: list[_Request]) -> list[list[list[Proposal]]]:
    return [_advise_or_warn(request, depth) for request in requests]


def _advise_or_warn(request: _Request, depth: Depth) -> list[list[Proposal]]:
    try:
        return advise_on_text(*request, depth)
    except Exception:  # a fault of ours on one file must not end the run
        logging.getLogger(__name__).exception("internal error: no advice for %r", request.file_name)
        return [[] for _ in request.classes]
