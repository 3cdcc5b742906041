"""Trains on a workspace folder's history, with progress, until the request is cancelled."""

import asyncio
from concurrent.futures import CancelledError
from dataclasses import replace
from threading import Event
from typing import Any

import msgspec
from pygls.lsp.server import LanguageServer

from rehint.errors import RehintError
from rehint.lsp.commands import PROGRESS, TRAIN
from rehint.lsp.protocol import parsed
from rehint.lsp.session import Session, path_of
from rehint.model.choices import WEIGHTINGS
from rehint.reports.documents import Document as Json
from rehint.reports.training_text import outcome_text, source_lines, training_sections
from rehint.training.versions import Recipe
from rehint.workspace.training import run_training


class _Asked(msgspec.Struct):
    folder: str


def register(server: LanguageServer, session: Session) -> None:
    under_way: set[str] = set()

    @server.feature(TRAIN)
    async def train_once(params: Any) -> Json:
        if (uri := parsed(params, _Asked).folder) in under_way:
            return {"error": "training on this folder is already under way"}
        under_way.add(uri)
        try:
            return await train(uri)
        finally:
            under_way.discard(uri)

    async def train(uri: str) -> Json:
        loop, cancelled = asyncio.get_running_loop(), Event()

        def progress(activity: str, done: int, total: int) -> None:
            if cancelled.is_set() or session.is_closing:
                raise CancelledError
            loop.call_soon_threadsafe(
                server.protocol.notify, PROGRESS, {"message": f"{activity}: {done:,} of {total:,}"}
            )

        recipe = Recipe(None, replace(session.editing.effort, progress=progress))
        try:
            if (folder := path_of(uri)) is None:
                raise RehintError("training needs a folder on disk; open a clone of the project")
            run = await asyncio.to_thread(run_training, [folder], recipe, WEIGHTINGS[0], None)
        except RehintError as error:
            return {"error": str(error)}
        finally:
            cancelled.set()
        session.refresh()
        evaluation = run.training.model.evaluation if run.training.model else None
        results = evaluation.results if evaluation else []
        return {
            "error": None,
            "sources": list(source_lines(run.series)),
            "results": [{"learner": r.learner, "pd": r.pd, "auc": r.auc, "pdInterval": r.pd_interval} for r in results],
            "sections": msgspec.to_builtins(training_sections(run, str(folder.resolve()))),
            "outcome": outcome_text(run, str(folder.resolve())),
        }
