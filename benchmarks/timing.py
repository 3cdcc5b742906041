"""What the benchmarks of speed and of scaling share."""

import compileall
import os
import subprocess
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import rehint

RUNS = 3


def timed(folder: Path, *command: str | Path, runs: int = RUNS) -> tuple[float, float]:
    """The median of the seconds, and the peak MB of the largest process, which is never below this one's."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - start)
        # lizard and PMD report their findings with 1 and 4.
        assert os.waitstatus_to_exitcode(status) in (0, 1, 4), command
    return median(seconds), usage.ru_maxrss / 1024


@contextmanager
def java_base(tools: Path) -> Iterator[Path]:
    """The sources of the JDK's module, in a scratch folder that also takes the cache. Two cores are used."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    compileall.compile_dir(Path(rehint.__file__).parent, quiet=1)  # as pip does for all but an editable install
    with TemporaryDirectory() as name, zipfile.ZipFile(tools / "lib/jvm/lib/src.zip") as sources:
        os.environ["REHINT_CACHE_DIR"] = str(Path(name, "cache"))
        sources.extractall(name, [member for member in sources.namelist() if member.startswith("java.base/")])
        yield Path(name, "java.base")
