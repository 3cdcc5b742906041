"""Measures many files: in parallel, and only those that changed since they were last measured."""

import logging
import os
import stat
import time
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from rehint.metrics.records import FileMeasure, Problem
from rehint.project.cache import Cache
from rehint.project.files import SourceFile
from rehint.project.limits import MAX_SOURCE_BYTES, TOO_LARGE
from rehint.project.parallel import Effort, compute_missing
from rehint.project.scope import BUILD_OUTPUT, reason_from_path, reason_to_skip, sources_in_build_folder
from rehint.syntax.text import decode

FILES_PER_BATCH = 40
_SECOND = 1_000_000_000

_log = logging.getLogger(__name__)


class Reading(Struct, frozen=True, array_like=True, gc=False):
    """What came of one file."""

    measure: FileMeasure
    skipped: str | None = None
    settled: bool = True  # False if the same file stamp might yet give another result


class Request(NamedTuple):
    location: str  # a path, or a git blob
    relative: str
    production_only: bool
    design: bool
    groups_from: int | None = None  # the lines from which a class is searched for separable groups


def scan(
    files: Sequence[SourceFile], effort: Effort, *, production_only: bool, design: bool, groups_from: int | None = None
) -> list[Reading]:
    """One reading for each file, in their order."""
    outcomes: list[Reading | str] = []
    requests: dict[str, Request] = {}
    for file in files:
        request = Request(
            file.location,
            file.relative,
            production_only and not file.project.includes(file.relative),
            design,
            groups_from,
        )
        outcome = _reading_or_key(file, request)
        outcomes.append(outcome)
        if isinstance(outcome, str):
            requests[outcome] = request
    readings = compute_missing(
        "Measuring files",
        requests,
        _read_batch,
        Cache("file", Reading, enabled=effort.use_cache),
        effort,
        batch_size=FILES_PER_BATCH,
        worth_keeping=lambda reading: reading.settled,
    )
    return [readings[outcome] if isinstance(outcome, str) else outcome for outcome in outcomes]


def read_text(text: str, request: Request) -> Reading:
    from rehint.metrics.measure import measure  # a cached run never needs the parser

    if len(text) > MAX_SOURCE_BYTES:
        return skipped(TOO_LARGE)
    if request.production_only and (reason := reason_to_skip(request.relative, text)):
        return skipped(reason)
    try:
        return Reading(
            measure(text, request.relative.rpartition("/")[2], design=request.design, groups_from=request.groups_from)
        )
    except Exception as error:  # a fault of ours on one file must not end the run
        _log.exception("internal error in measuring %r", request.relative)
        return Reading(FileMeasure([], Problem(1, f"could not be measured ({error!r})")), settled=False)


def reason_before_reading(file: SourceFile, request: Request) -> str | None:
    if file.skipped or not request.production_only:
        return file.skipped
    sources = sources_in_build_folder(file.relative)
    return reason_from_path(file.relative) or (BUILD_OUTPUT if sources and not file.project.tracks(sources) else None)


def source_text(location: str) -> str:
    """Empty if the file has gone since it was measured."""
    try:
        with open(location, "rb") as file:
            return decode(file.read(MAX_SOURCE_BYTES))
    except OSError:
        return ""


def skipped(reason: str) -> Reading:
    return Reading(FileMeasure([]), reason)


def _unreadable(cause: str | None) -> Reading:
    return Reading(FileMeasure([], Problem(1, f"cannot be read: {cause}")), settled=False)


def _reading_or_key(file: SourceFile, request: Request) -> Reading | str:
    if file.unreadable:
        return _unreadable(file.unreadable)
    if reason := reason_before_reading(file, request):
        return skipped(reason)
    try:
        status = os.stat(file.location)
    except OSError as error:
        return _unreadable(error.strerror)
    if not stat.S_ISREG(status.st_mode):
        return _unreadable("not a regular file")
    if status.st_size > MAX_SOURCE_BYTES:
        return skipped(TOO_LARGE)
    return ascii((*request, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))


def _read_batch(requests: list[Request]) -> list[Reading]:
    return [_read(request) for request in requests]


def _read(request: Request) -> Reading:
    started = time.time_ns()
    try:
        with open(request.location, "rb") as file:
            status = os.fstat(file.fileno())
            text, changed = decode(file.read(min(status.st_size, MAX_SOURCE_BYTES) + 1)), status.st_mtime_ns
    except OSError as error:
        return _unreadable(error.strerror)
    reading = read_text(text, request)
    # A second write within one tick of the file system's clock would leave the stamp as it is.
    tick = 2 * _SECOND if changed % _SECOND == 0 else _SECOND // 20
    return Reading(reading.measure, reading.skipped, settled=reading.settled and abs(started - changed) > tick)
