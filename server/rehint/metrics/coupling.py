"""The two attributes that need the whole project: fan-in and the number of children."""

from collections.abc import Iterator, Sequence

from rehint.metrics.catalogue import PROJECT_ATTRIBUTES
from rehint.metrics.records import FileMeasure, JavaClass


def add_project_attributes(files: Sequence[FileMeasure]) -> None:
    """Adds both to the metrics of every class. The files must be measured with the design attributes."""
    declared: dict[str, list[JavaClass]] = {}
    for file in files:
        for java_class in file.classes:
            java_class.metrics.update(dict.fromkeys(PROJECT_ATTRIBUTES, 0))
            declared.setdefault(_qualify(file.package, java_class.name), []).append(java_class)
    for file in files:
        imported = {name.rpartition(".")[2]: name for name in file.imports}
        on_demand = [name.removesuffix(".*") for name in file.imports if name.endswith(".*")]
        for java_class in file.classes:
            for metric, names in zip(PROJECT_ATTRIBUTES, (java_class.references, java_class.supertypes), strict=True):
                meanings = (_meanings(name, java_class, file.package, imported, on_demand) for name in names)
                targets = {next(filter(declared.__contains__, meaning), "") for meaning in meanings}
                for target in (found for name in targets for found in declared.get(name, ())):
                    target.metrics[metric] += target is not java_class


def _meanings(
    name: str, user: JavaClass, package: str, imported: dict[str, str], on_demand: list[str]
) -> Iterator[str]:
    """The qualified names that `name` may stand for, in the order in which Java looks them up."""
    scope = user.name
    while scope:
        yield _qualify(package, f"{scope}.{name}")
        scope = scope.rpartition(".")[0]
    first, dot, rest = name.partition(".")
    if first in imported:
        yield imported[first] + dot + rest
        return
    yield _qualify(package, name)
    yield from (f"{container}.{name}" for container in on_demand)
    yield name


def _qualify(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name
