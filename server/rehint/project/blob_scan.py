"""Measures files as a commit holds them, without checking them out."""

from collections.abc import Mapping
from functools import partial

from rehint.git.repository import Repository
from rehint.metrics.records import FileMeasure
from rehint.project.cache import Cache
from rehint.project.limits import MAX_SOURCE_BYTES, TOO_LARGE
from rehint.project.parallel import Effort, compute_missing
from rehint.project.root import Project
from rehint.project.scan import FILES_PER_BATCH, Reading, Request, read_text, skipped
from rehint.project.scope import reason_from_path
from rehint.syntax.text import decode


def scan_commit(project: Project, commit: str, effort: Effort, *, design: bool) -> dict[str, FileMeasure]:
    """The project's production code, by its path in the repository."""
    repository = project.require_repository()
    requests = {}
    for path, blob in repository.java_files(commit).items():
        relative = path.removeprefix(project.prefix)
        request = Request(blob, relative, not project.includes(relative), design, groups_from=0)
        is_test = request.production_only and reason_from_path(relative)
        if path.startswith(project.prefix) and not (is_test or project.excludes(relative)):
            requests[path] = request
    return scan_blobs(repository, requests, effort)


def scan_blobs(repository: Repository, requests: Mapping[str, Request], effort: Effort) -> dict[str, FileMeasure]:
    keys = {name: ascii(tuple(request)) for name, request in requests.items()}
    readings = compute_missing(
        "Measuring earlier versions",
        {keys[name]: request for name, request in requests.items()},
        partial(_read_batch, repository),
        Cache("blob", Reading, enabled=effort.use_cache),
        effort,
        batch_size=FILES_PER_BATCH,
        worth_keeping=lambda reading: reading.settled,
    )
    return {name: readings[key].measure for name, key in keys.items()}


def _read_batch(repository: Repository, requests: list[Request]) -> list[Reading]:
    with repository.blobs() as blobs:
        contents = ((request, blobs.read(request.location, MAX_SOURCE_BYTES)) for request in requests)
        return [skipped(TOO_LARGE) if data is None else read_text(decode(data), request) for request, data in contents]
