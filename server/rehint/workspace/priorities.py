"""The few files to mend first, each with just what `rehint fix FILE` would do to it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

import msgspec

from rehint.hints.findings import Finding
from rehint.project.cache import Cache
from rehint.project.parallel import Effort
from rehint.workspace.advising import target_of
from rehint.workspace.fixing import FileFix, plan_fixes, wanted_findings
from rehint.workspace.opening import Snapshot, Snapshots
from rehint.workspace.workspace import Survey


@dataclass(frozen=True, slots=True)
class Priority:
    findings: list[Finding]  # the file's hints, most likely first
    fix: FileFix

    @property
    def smells(self) -> int:
        """Those that the hints name."""
        return sum(map(_hinted_smells, self.findings))

    @property
    def mended(self) -> int:
        return max(0, self.smells - sum(len(plan.left) for plan in self.fix.plans))


def priorities(survey: Survey, most_files: int, effort: Effort) -> list[Priority]:
    """Mending pays where people will work, so a smell weighs by the chance of its class.

    Plans are dear: only the files that could gain most get one. Those that do gain most come first.
    """
    by_file = defaultdict(list)
    for finding in wanted_findings(survey, everything=False):
        by_file[finding.location].append(finding)
    ranked = sorted(by_file.values(), key=lambda hints: -hints[0].probability * sum(map(_hinted_smells, hints)))
    shortlist = ranked[:most_files]
    planned = map(Priority, shortlist, _fixes(survey, shortlist, effort))
    return sorted(planned, key=lambda priority: -priority.findings[0].probability * priority.mended)


def _hinted_smells(finding: Finding) -> int:
    if finding.flagged:
        return len(finding.smells)
    return len({id(smell) for method in finding.flagged_methods for smell in method.smells})


def _fixes(survey: Survey, files: Sequence[list[Finding]], effort: Effort) -> list[FileFix]:
    cache, snapshots = Cache("priority", FileFix, enabled=effort.use_cache), Snapshots()
    keys = {hints[0].location: _key(snapshots.of(survey.files[hints[0].location]), hints) for hints in files}
    fixes = cache.get_many(keys.values())
    missing = Survey([hint for hints in files for hint in hints if keys[hint.location] not in fixes], survey.files)
    planned = plan_fixes(missing, effort, everything=False, member=None, decide=None, will_write=False)
    for location, fix in planned.by_location.items():
        fixes[keys[location]] = fix
        cache.put(keys[location], fix)
    return [fixes[key] for key in keys.values()]


def _key(snapshot: Snapshot, hints: Sequence[Finding]) -> str:
    question = snapshot.content, ascii((snapshot.location, snapshot.fingerprint)), list(map(target_of, hints))
    return blake2b(msgspec.msgpack.encode(question), digest_size=20).hexdigest()
