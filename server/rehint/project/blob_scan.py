"""Measures files as a commit holds them, without checking them out."""

from collections.abc import Mapping
from functools import partial

from rehint.java.records import FileMeasure
from rehint.java.text import decode
from rehint.project.cache import Cache
from rehint.project.git import Repository
from rehint.project.limits import MAX_SOURCE_BYTES, TOO_LARGE
from rehint.project.parallel import Effort, compute_missing
from rehint.project.root import Project
from rehint.project.scan import FILES_PER_BATCH, Reading, Request, read_text, skipped
from rehint.project.scope import reason_from_path


def scan_blobs(
    project: Project, blobs: Mapping[str, str], effort: Effort, *, design: bool, production_only: bool = True
) -> dict[str, FileMeasure]:
    """The project's files among `blobs`. Both are keyed by the path in the repository."""
    requests = {}
    for path, blob in blobs.items():
        relative = path.removeprefix(project.prefix)
        request = Request(blob, relative, production_only and not project.includes(relative), design)
        is_test = request.production_only and reason_from_path(relative)
        if path.startswith(project.prefix) and not (is_test or project.excludes(relative)):
            requests[ascii(tuple(request))] = request
    readings = compute_missing(
        "Measuring earlier versions",
        requests,
        partial(_read_batch, project.require_repository()),
        Cache("blob", Reading, enabled=effort.use_cache),
        effort,
        batch_size=FILES_PER_BATCH,
    )
    return {project.prefix + request.relative: readings[key].measure for key, request in requests.items()}


def _read_batch(repository: Repository, requests: list[Request]) -> list[Reading]:
    with repository.blobs() as blobs:
        contents = ((request, blobs.read(request.location, MAX_SOURCE_BYTES)) for request in requests)
        return [
            skipped(TOO_LARGE) if data is None else read_text(decode(data), request)
            for request, data in contents
        ]
