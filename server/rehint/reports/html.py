"""An overview as one HTML page that needs no network. The page draws itself from the data in it."""

import re
from base64 import b64encode
from datetime import date
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import msgspec
from jinja2 import Environment

from rehint import __version__
from rehint.reports.check_text import summary_lines
from rehint.reports.documents import unread
from rehint.reports.escaping import shown_path
from rehint.reports.page_code import code_data
from rehint.reports.page_models import models_data
from rehint.reports.page_plans import plans_data
from rehint.workspace.overview import Overview

_PAGE = Path(__file__).with_name("page")
_MAIN_MODULE = "main.js"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)


def report_html(overview: Overview, today: date, given_model: Path | None) -> str:
    root, survey = overview.root, overview.survey
    title = shown_path(root, str(root.parent))
    data = {"title": title, "plans": plans_data(overview, given_model), "models": models_data(survey)}
    library, program = _chart_library(), _linked(_MAIN_MODULE, set())
    template = Environment(autoescape=True).from_string((_PAGE / "report.html").read_text("utf-8"))
    return template.render(
        title=title,
        version=__version__,
        today=today.isoformat(),
        commit=overview.commit,
        has_uncommitted_changes=overview.has_uncommitted_changes,
        standards=dict.fromkeys((scorer.standard.sensitivity, scorer.standard.limits) for scorer in survey.scorers),
        has_classes=bool(survey.findings),
        summary=list(summary_lines(survey)),
        problems=unread(survey)["problems"],
        style=(_PAGE / "report.css").read_text("utf-8"),
        data=msgspec.to_builtins(data | code_data(overview)),
        library=library,
        program=program,
        hashes=[b64encode(sha256(script.encode()).digest()).decode() for script in (library, program)],
    )


def _linked(module: str, included: set[str]) -> str:
    """A module after those that it imports. They end up in one scope, so their top-level names must differ."""
    if module in included:
        return ""
    included.add(module)
    source = (_PAGE / module).read_text("utf-8")
    return "".join(_linked(name, included) for name in _IMPORT.findall(source)) + _IMPORT.sub("", source)


def _chart_library() -> str:
    """Plotly's own copy of plotly.js. The Python side of it is never imported."""
    package = find_spec("plotly")
    assert package and package.submodule_search_locations
    return Path(next(iter(package.submodule_search_locations)), "package_data/plotly.min.js").read_text("utf-8")
