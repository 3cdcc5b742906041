from pathlib import Path

import click

from rehint.cli import options
from rehint.project.parallel import Effort


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Talk on standard input and output, as is the default.")
@options.model
@options.effort
def serve(model: Path | None, effort: Effort) -> int:
    """Run the language server."""
    # Everything is imported before the I/O loop starts: on Windows, importing numpy beside it hangs.
    from rehint.lsp.server import create_session

    session = create_session(model and model.absolute(), effort.jobs, effort.use_cache)
    try:
        session.server.start_io()
    finally:
        session.close()
    return session.exit_status
