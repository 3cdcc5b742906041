import gc
from pathlib import Path

import click

from rehint.cli import options
from rehint.logs import Detail, current_detail, start_logging
from rehint.project.parallel import Effort


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Talk on standard input and output, as is the default.")
@options.model
@options.effort
def serve(model: Path | None, effort: Effort) -> int:
    """Run the language server."""
    # Everything is imported before the I/O loop starts: on Windows, importing numpy beside it hangs.
    from rehint.lsp.server import create_session
    from rehint.lsp.streams import take_standard_streams

    streams = take_standard_streams()
    start_logging(Detail(current_detail().steps, tracebacks=True))
    session = create_session(model and model.absolute(), effort.jobs, effort.use_cache)
    # Each step of a plan leaves a tree that only the collector frees, and whose real size it cannot see.
    gc.freeze()
    gc.set_threshold(200_000, 1, 1)
    try:
        session.server.start_io(*streams)
    finally:
        session.close()
    return session.exit_status
