"""Makes the real command misbehave, in every process that it starts."""

import os

_PATCH = """
import os
import {module} as module
real = module.{function}
def patched(*arguments, **options):
    {statement}
    return real(*arguments, **options)
module.{function} = patched
"""


def run_before(monkeypatch, folder, function, statement):
    module, _, name = function.rpartition(".")
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(_PATCH.format(module=module, function=name, statement=statement))
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
