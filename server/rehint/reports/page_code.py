"""The report's data on classes, methods, duplicates and their trends. `page/project.js` reads it."""

from collections import Counter
from collections.abc import Iterator

from rehint.hints.findings import Finding, MethodFinding
from rehint.reports.documents import Document
from rehint.reports.escaping import shown_path
from rehint.reports.gate_text import fix_command_for
from rehint.reports.hint_text import headline, method_name, smell_text
from rehint.reports.reasons import reasons
from rehint.reports.wording import member_label
from rehint.workspace.overview import Overview
from rehint.workspace.trends import Course, Trends
from rehint.workspace.workspace import Survey


def code_data(overview: Overview) -> Document:
    """Others name a class by its index in `classes`."""
    survey, trends, root = overview.survey, overview.trends, str(overview.root)
    courses = {course.finding: course for course in trends.courses if _had_smells(course)}
    classes = [
        _class(finding, shown_path(finding.location, root), survey.packages[finding.location])
        | (_trend(courses[finding], trends) if finding in courses else {})
        for finding in survey.findings
    ]
    gone = [course for course in trends.courses if course.finding is None and _had_smells(course)]
    points = range(len(trends.dates) + 1)
    return {
        "classes": classes,
        "methods": [
            _method(method, index)
            for index, finding in enumerate(survey.findings)
            for method in finding.methods
            if method.smells
        ],
        "duplicates": list(_duplicates(survey, root)),
        "smellsByKind": Counter(smell.kind for f in survey.findings if not f.suppressed for smell in f.smells),
        "history": {
            "dates": trends.dates,
            "end": trends.end,
            "lines": [sum(c.states[point].lines for c in trends.courses if point in c.states) for point in points],
            "gone": [{"path": shown_path(course.location, root)} | _trend(course, trends) for course in gone],
            "gaps": list(dict.fromkeys(trends.gaps)),
        },
    }


def _class(finding: Finding, path: str, package: str) -> Document:
    """Most classes have nothing to tell, and stay small."""
    document: Document = {
        "path": path,
        "package": package,
        "name": finding.name,
        "line": finding.line,
        "chance": round(finding.probability, 5),
        "lines": finding.java_class.metrics["loc"],
        "cognitive": finding.java_class.metrics["cognitive"],
        "commits": finding.history["recent_commits"] if finding.history else None,
    }
    if not (finding.smells or finding.suppressed):
        return document
    has_hint = finding.flagged or bool(finding.flagged_methods)
    return document | {
        "status": _status(finding.suppressed, has_hint),
        "isCandidate": finding.flagged,
        "headlines": list(map(headline, [finding] if finding.flagged else finding.flagged_methods)),
        "smellTexts": [f"Line {smell.line}: {smell_text(smell, finding)}" for smell in finding.smells],
        "reasons": [reason.text for reason in reasons(finding)] if finding.flagged else [],
        "command": fix_command_for(path, *["--all"] * (not has_hint)),
    }


def _method(method: MethodFinding, owner: int) -> Document:
    return {
        "owner": owner,
        "name": method_name(method.owner, method.member),
        "line": method.line,
        "status": _status(method.suppressed, method.flagged),
        "chance": round(method.probability, 5),
        "cognitive": method.member.cognitive,
        "lines": method.member.logic_lines,
        "smells": len(method.smells),
    }


def _status(is_silenced: bool, has_hint: bool) -> str:
    return "silenced" if is_silenced else "hint" if has_hint else "smelly"


def _duplicates(survey: Survey, root: str) -> Iterator[Document]:
    """A method that stands in several classes is a smell of each, and is listed once."""
    indexes = {(finding.location, finding.name): index for index, finding in enumerate(survey.findings)}
    listed = set()
    for finding in (finding for finding in survey.findings if not finding.suppressed):
        for smell in (smell for smell in finding.smells if smell.places):
            first = smell.places[0]
            identity = id(smell) if first.pieces else (id(finding.standard), first.member.fingerprint)
            if identity not in listed:
                listed.add(identity)
                places = [
                    {
                        "owner": indexes.get((place.location, place.class_name)),
                        "name": f"{place.class_name}: {member_label(place.member)}",
                        "place": f"{shown_path(place.location, root)}:{place.start_line}-{place.end_line}",
                    }
                    for place in smell.places
                ]
                yield {"lines": smell.value, "copies": smell.copies, "places": places}


def _had_smells(course: Course) -> bool:
    return any(state.smells for state in course.states.values())


def _trend(course: Course, trends: Trends) -> Document:
    states = [course.states.get(point) for point in range(len(trends.dates) + 1)]
    return {
        "smellTrend": [state.smells if state else None for state in states],
        "cognitiveTrend": [state.worst_cognitive if state else None for state in states],
        "formerNames": course.names[1:],
    }
