"""In a project of several modules, the editor agrees with the command line."""

from folders import Repo
from samples import tangled


async def test_an_excluded_repository_inside_the_folder_gets_no_hints(editor, repo):
    Repo(repo.path / "vendor").write({"V.java": tangled("V")})
    repo.write({"rehint.toml": 'exclude = ["vendor/"]', "A.java": tangled("A")})
    await editor.start(repo)
    vendored, own = editor.open(repo.path / "vendor/V.java"), editor.open(repo.path / "A.java")
    await editor.until(lambda: vendored in editor.client.diagnostics and editor.client.diagnostics.get(own))
    assert not editor.client.diagnostics[vendored]


async def test_only_new_follows_a_modules_own_baseline(editor, repo):
    repo.write({"app/A.java": tangled("A")})
    await editor.start(repo, settings={"onlyNew": True})
    uri = editor.open(repo.path / "app/A.java")
    await editor.until(lambda: editor.client.diagnostics.get(uri))
    repo.inside("app").run("check", "--write-baseline", ".rehint/baseline.json")
    editor.save(uri)
    await editor.hints(uri, 0)
