"""Replays the gate on the latest commits of each project, and prints every failure to be read.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from harness import FOLDER, git, print_table, rehint_json, snapshot_folder

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from corpus import corpus

PRODUCTION_CODE = ("*.java", ":!*/test/*", ":!*/androidTest/*")


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.option("--use", default="validation", help="Which projects of the corpus.")
@click.option("--commits", default=50, help="For each project. Only those that change production code count.")
def main(clones: Path, use: str, commits: int) -> None:
    rows, outcomes = [["Project", "commits", "failed"]], []
    with TemporaryDirectory() as scratch:
        for project in corpus(clones, use):
            listing = ("rev-list", "--first-parent", f"--max-count={commits}", project.commit, "--", *PRODUCTION_CODE)
            failed = []
            for commit in git(clones / project.name, *listing).split():
                folder = snapshot_folder(clones, project.name, commit, Path(scratch))
                classes = rehint_json(folder, "check", "--since", "HEAD~1")["classes"]
                failed.append(bool(classes))
                if classes:
                    print(project.name, git(folder, "log", "-1", "--format=%h %s").strip())
                for found in classes:
                    for change in found["changes"]:
                        print(f"  {found['path']}:{change['member_line']}: {change['message']}", flush=True)
            rows.append([project.name, str(len(failed)), str(sum(failed))])
            outcomes += failed
    print_table([*rows, ["All", str(len(outcomes)), f"{sum(outcomes) / len(outcomes):.1%}"]])


if __name__ == "__main__":
    main()
