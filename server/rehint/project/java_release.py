"""Reads the version of Java out of a build file, without running it."""

import re

BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "gradle.properties")

_COMMENT = re.compile(r"<!--.*?-->|^\s*(?://|#)[^\n]*", re.DOTALL | re.MULTILINE)
_SETTING = re.compile(
    r"""(?:<(?:maven\.compiler\.)?(?:source|release)>
      | <(?:java|jdk)[.-]?(?:source\.)?[vV]ersion>
      | \b(?:source|release)="
      | \bsourceCompatibility\b[\s=('"]*(?:JavaVersion\.VERSION_)?
      | \bJavaLanguageVersion\.of\(
      | \brelease(?:\.set\(|\s*=\s*)
    )\s*(?:1[._])?(\d{1,2})\b(?![.\d])""",
    re.VERBOSE,
)


def release_stated_in(build: str) -> int:
    """The lowest that it names, or 0."""
    return min((int(number) for number in _SETTING.findall(_COMMENT.sub("", build))), default=0)
