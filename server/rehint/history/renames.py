"""Finds each class again in an earlier version, whatever it was called then."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from rehint.history.commits import FileChange
from rehint.history.restructurings import name_after
from rehint.metrics.records import JavaClass

ClassKey = tuple[str, str]  # its path in the repository, and its name
Classes = Mapping[ClassKey, JavaClass]

_LEAST_LIKENESS = 0.5
_MOST_CLASSES_WITH_A_TELLING_TRAIT = 20


def earlier_paths(commits: Iterable[Iterable[FileChange]]) -> dict[str, str]:
    """Where each file that these commits moved was before the first of them."""
    origins: dict[str, str] = {}
    for changes in commits:
        moves = [(c.old_path, c.new_path) for c in changes if c.old_path and c.new_path and c.old_path != c.new_path]
        origins |= {new: origins.pop(old, old) for old, new in moves}
    return origins


def earlier_keys(later: Classes, earlier: Classes, origins: Mapping[str, str]) -> dict[ClassKey, ClassKey]:
    """By git's renames. What git does not see, such as an uncommitted move, is known by its name or its members."""
    unclaimed, pairs = dict(earlier), {}
    for path, name in sorted(later, key=lambda key: key[0] not in origins):
        origin = origins.get(path, path)
        for key in (origin, name_after(name, path, origin)), (origin, name):
            if unclaimed.pop(key, None):
                pairs[path, name] = key
                break
    return pairs | _lookalikes({key: later[key] for key in later if key not in pairs}, unclaimed)


def _lookalikes(arrived: Classes, vanished: Classes) -> dict[ClassKey, ClassKey]:
    traits = {key: _traits(java_class) for key, java_class in vanished.items()}
    holders = defaultdict(list)
    for key, old_traits in traits.items():
        for trait in old_traits:
            holders[trait].append(key)
    ranked = []
    for key, java_class in arrived.items():
        new_traits = _traits(java_class)
        telling = (trait for trait in new_traits if len(holders[trait]) <= _MOST_CLASSES_WITH_A_TELLING_TRAIT)
        for old_key, shared in Counter(old_key for trait in telling for old_key in holders[trait]).items():
            likeness = shared / max(len(new_traits), len(traits[old_key]))
            if likeness > _LEAST_LIKENESS or (old_key[1] == key[1] and shared > 1):
                ranked.append((-likeness, key, old_key))
    pairs: dict[ClassKey, ClassKey] = {}
    for _, key, old_key in sorted(ranked):
        if key not in pairs and old_key in traits:
            del traits[old_key]
            pairs[key] = old_key
    return pairs


def _traits(java_class: JavaClass) -> set[str]:
    methods = [member for member in java_class.members if member.kind == "method"]
    return {java_class.name, *(m.signature for m in methods), *(m.name + m.skeleton for m in methods)}
