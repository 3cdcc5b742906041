"""javac as the oracle: many versions of a program are compiled at once, then run, and must agree with the first."""

import base64
import os
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from rehint.syntax.text import encode_losslessly

NEEDED_RELEASE = 25
_MESSAGE = re.compile(r"^v(\d+)[/\\]\S+\.java:\d+: (error|warning): (\[[\w-]+\])?.*", re.MULTILINE)
_FRAME_OF_A_WARNING = "previous possible 'this' escape"  # one for each call on the way to it
_COMPACT_MAIN = re.compile(r"^void main\(", re.MULTILINE)
_QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms256m"]
_RUNNER = """
public class Runner {
    public static void main(String[] arguments) throws Exception {
        var out = System.out;
        for (String name : java.nio.file.Files.readAllLines(java.nio.file.Path.of("mains.txt"))) {
            var printed = new java.io.ByteArrayOutputStream();
            System.setOut(new java.io.PrintStream(printed, true, "UTF-8"));
            var thread = new Thread(() -> {
                try {
                    start(Class.forName(name));
                } catch (ReflectiveOperationException e) {
                    System.out.print("ended by " + (e.getCause() == null ? e : e.getCause()).getClass().getName());
                }
            });
            thread.setDaemon(true);
            thread.start();
            thread.join(10_000);
            out.println(java.util.Base64.getEncoder().encodeToString(printed.toByteArray()) + thread.isAlive());
        }
    }

    static void start(Class<?> program) throws ReflectiveOperationException {
        if (program.getPackageName().isEmpty()) {
            program.getDeclaredMethod("main").invoke(program.getDeclaredConstructor().newInstance());
        } else {
            program.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        }
    }
}
"""


def find_jdk():
    """The folder of a JDK's programs: that of REHINT_JDK, or else the one on PATH if it is new enough."""
    if home := os.environ.get("REHINT_JDK"):
        return Path(home) / "bin"
    if javac := shutil.which("javac"):
        version = re.search(r"javac (\d+)", subprocess.run([javac, "-version"], capture_output=True, text=True).stdout)
        if version and int(version[1]) >= NEEDED_RELEASE:
            return Path(javac).resolve().parent
    return None


@dataclass
class Outcome:
    errors: list = field(default_factory=list)
    warnings: Counter = field(default_factory=Counter)
    printed: str | None = None


def outcomes(jdk, folder, programs):
    """Each program is its files' texts by name, in no package. The first file has `main`."""
    sources = [_written(folder, f"v{number}", files) for number, files in enumerate(programs)]
    results = [Outcome() for _ in programs]
    (folder / "Runner.java").write_text(_RUNNER)
    while True:
        sound = [number for number in range(len(programs)) if not results[number].errors]
        status, messages = _compile(jdk, folder, [name for number in sound for name in sources[number]])
        for message in _MESSAGE.finditer(messages):
            if message[2] == "error":
                results[int(message[1])].errors.append(message[0])
            elif status == 0 and _FRAME_OF_A_WARNING not in message[0]:
                results[int(message[1])].warnings[message[3]] += 1
        if status == 0:
            break
        assert any(results[number].errors for number in sound), messages
    (folder / "mains.txt").write_text("".join(f"{_class_in(sources[number][0])}\n" for number in sound))
    command = [jdk / "java", "-ea", *_QUICK_JVM, "-cp", "classes", "Runner"]
    lines = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout.splitlines()
    for number, printed in zip(sound, lines, strict=True):
        results[number].printed = re.sub(r"\bv\d+\.", "", _decoded(printed))
    return results


def faults(jdk, folder, cases):
    """`cases` are pairs of a program and its edited versions by label. Gives a line for each version that differs."""
    results = iter(
        outcomes(jdk, folder, [program for original, edited in cases for program in (original, *edited.values())])
    )
    lines = []
    for original, edited in cases:
        expected = next(results)
        assert not expected.errors and expected.printed, f"{next(iter(original))} itself is broken: {expected.errors}"
        for label, outcome in zip(edited, results, strict=False):
            if outcome.errors:
                lines.append(f"{label}: {outcome.errors[0]}")
            elif outcome.warnings - expected.warnings:
                lines.append(f"{label}: new warnings {dict(outcome.warnings - expected.warnings)}")
            elif outcome.printed != expected.printed:
                lines.append(f"{label}: prints {outcome.printed[:300]!r}, not {expected.printed[:300]!r}")
    return lines


def _written(folder, package, files):
    """The paths of one version's files. A compact file can have no package, so its name sets it apart."""
    (folder / package).mkdir(parents=True)
    paths = []
    for name, text in files.items():
        content = encode_losslessly(text)
        is_latin = content.decode(errors="replace").encode() != content
        source = content.decode("latin-1" if is_latin else "utf-8-sig")
        is_compact = _COMPACT_MAIN.search(source)
        paths.append(f"{package}/{package}_{name}" if is_compact else f"{package}/{name}")
        (folder / paths[-1]).write_text(source if is_compact else f"package {package};{source}", "utf-8", newline="")
    return paths


def _class_in(path):
    package, name = path.removesuffix(".java").split("/")
    return name if name.startswith(f"{package}_") else f"{package}.{name}"


def _decoded(line):
    is_stuck = line.endswith("true")
    return base64.b64decode(line.removesuffix("true" if is_stuck else "false")).decode() + "never ends" * is_stuck


def _compile(jdk, folder, sources):
    (folder / "sources.txt").write_text("\n".join(["Runner.java", *sources]))
    machine = [f"-J{option}" for option in (*_QUICK_JVM, "-Duser.language=en")]
    options = [*machine, "-encoding", "UTF-8", "-Xlint:all", "-proc:none", "-XDstringConcat=inline"]
    limits = ["-Xmaxerrs", "100000", "-Xmaxwarns", "100000", "--should-stop=ifError=FLOW"]
    command = [jdk / "javac", *options, *limits, "-d", "classes", "@sources.txt"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    return done.returncode, done.stderr
