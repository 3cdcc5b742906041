"""Checks with javac that rehint's edits compile and keep behaviour, and that it does not refuse too much.

JDK is the home of a JDK 25 with lib/src.zip. CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME. DATA holds
refactorings/. It takes about 10 minutes on two cores.
"""

import shutil
import subprocess
from collections import Counter
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import click
from harness import FOLDER, rehint_json
from real_ranges import refusals_of_real_ranges
from sampled_ranges import sample_and_compile

PARTS = ("real", "sampled", "compiler", "projects")
SHARE_OF_MEMBERS = 0.2
COMPILED_MODULE = "java.base"


def fix_everything(folder: Path) -> str:
    (folder / "rehint.toml").write_text('sensitivity = "thorough"\n')
    result = rehint_json(folder, "fix", "--all", "--yes")
    kinds = ", ".join(
        f"{number} {kind}" for kind, number in Counter(step["kind"] for step in result["applied"]).most_common()
    )
    again = rehint_json(folder, "fix", "--all", "--yes")["applied"]
    return f"{kinds} in {len(result['files'])} files; a second run makes {len(again)} steps"


def compile_module(jdk: Path, module: Path, output: Path, compiler: Path | None = None) -> dict[Path, str]:
    """Gives a digest of each class file. `compiler` holds the classes of the javac to use."""
    listed = output.with_suffix(".txt")
    listed.write_text(
        "\n".join(sorted(str(path) for path in module.rglob("*.java") if path.name != "module-info.java"))
    )
    runtime = [f"-J--patch-module=jdk.compiler={compiler}"] if compiler else []
    options = ["-J-Xmx4g", "-nowarn", "-proc:none", "--patch-module", f"{module.name}={module}", "-d", str(output)]
    done = subprocess.run([jdk / "bin/javac", *runtime, *options, f"@{listed}"], capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"{module} does not compile:\n{done.stderr[:5000]}")
    return {path.relative_to(output): sha256(path.read_bytes()).hexdigest() for path in output.rglob("*.class")}


def refactored_compiler(jdk: Path, sources: Path, scratch: Path) -> None:
    module = shutil.copytree(sources / "jdk.compiler", scratch / "refactored/jdk.compiler")
    print(f"jdk.compiler: {fix_everything(module)}", flush=True)
    compile_module(jdk, module, scratch / "javac")
    expected = compile_module(jdk, sources / COMPILED_MODULE, scratch / "by-the-original")
    actual = compile_module(jdk, sources / COMPILED_MODULE, scratch / "by-the-refactored", scratch / "javac")
    different = {path for path, _ in expected.items() ^ actual.items()}
    print(f"{COMPILED_MODULE}, compiled by that javac: {len(different)} of {len(actual):,} class files differ")


def project_tests(project: Path, command: str, scratch: Path) -> None:
    copy = shutil.copytree(project, scratch / project.name, symlinks=True)

    def results() -> Counter[str]:
        return Counter(
            subprocess.run(command, shell=True, cwd=copy, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        )

    before = results()
    print(f"{project.name}: {fix_everything(copy)}", flush=True)
    after = results()
    print(f"{project.name}: of {before.total():,} results, {(before - after).total()} change")


@click.command(help=__doc__)
@click.argument("jdk", type=FOLDER)
@click.argument("clones", type=FOLDER)
@click.argument("data", type=FOLDER)
@click.option(
    "--project",
    "projects",
    type=(FOLDER, str),
    multiple=True,
    metavar="FOLDER COMMAND",
    help="A working copy, and a command that builds it and prints a line for each test's result.",
)
@click.option("--only", type=click.Choice(PARTS), multiple=True, default=PARTS)
@click.option("--seed", default=0)
def main(jdk: Path, clones: Path, data: Path, projects: list[tuple[Path, str]], only: list[str], seed: int) -> None:
    if "real" in only:
        total, refusals = refusals_of_real_ranges(clones, data)
        print(*refusals, f"{total - len(refusals)} of {total} real ranges are accepted", sep="\n", flush=True)
    with TemporaryDirectory() as name:
        scratch, sources = Path(name), Path(name) / "sources"
        if {"sampled", "compiler"} & set(only):
            ZipFile(jdk / "lib/src.zip").extractall(sources)
        if "sampled" in only:
            counts, errors = sample_and_compile(jdk, sources, scratch, SHARE_OF_MEMBERS, seed)
            print(
                *errors, f"{counts['accepted']:,} of {counts.total():,} ranges accepted; {len(errors)} errors", sep="\n"
            )
        if "compiler" in only:
            refactored_compiler(jdk, sources, scratch)
        for project, command in projects if "projects" in only else ():
            project_tests(project, command, scratch)


if __name__ == "__main__":
    main()
