from pathlib import Path

from simulator.storage.folders import files_under
from tests.support import cli, native, needs_posix, write


def search(folder):
    notes = []
    return [path.as_posix() for path in files_under(Path(folder), (".jsonl",), "replay", notes.append)], notes


@needs_posix
def test_links_are_followed_and_no_folder_is_searched_twice():
    for name in ("top/real/a.jsonl", "elsewhere/b.JSONL", "elsewhere/notes.txt"):
        write(name, "")
    for link, target in {"alias": "real", "linked": "../elsewhere", "real/up": "..", "gone": "nowhere"}.items():
        Path("top", link).symlink_to(target)
    Path("top/latest.log").symlink_to("nowhere")
    assert search("top") == (["top/gone", "top/linked/b.JSONL", "top/real/a.jsonl"], [])
    assert "FAILED top/gone: no such file" in cli("verify", "top", status=1).stdout


def test_what_is_hidden_is_named_if_it_would_have_counted():
    for name in ("top/a.jsonl", "top/.b.jsonl", "top/.old/deep/c.jsonl", "top/.git/config", "top/.gitignore"):
        write(name, "")
    files, notes = search("top")
    assert files == ["top/a.jsonl"]
    assert notes == [
        native(f"skipped top/{name}: it is hidden; name it to include it") for name in (".b.jsonl", ".old")
    ]
    assert search("top/.old") == (["top/.old/deep/c.jsonl"], [])


@needs_posix
def test_verify_and_run_fail_for_a_file_behind_a_link_and_name_what_they_skip():
    write("elsewhere/bad.jsonl", "{}\n")
    write("elsewhere/lost.toml", 'game = "fountain"\nmatches = 2\n[[expect]]\noutcome = "timeout"')
    write("top/.old/a.jsonl", "")
    write("top/.old/a.toml", "")
    Path("top/linked").symlink_to("../elsewhere")
    assert "skipped top/.old" in cli("verify", "top", status=1).stderr
    assert "skipped top/.old" in cli("run", "top", "--interpret", status=1).stderr


def test_verify_checks_hidden_replays_and_runs_but_rewrites_none():
    cli("play", "dungeon", "--human", "collector", "--seed", 1, "--record", "top/good.jsonl")
    cli("run", "fountain", "--matches", 2, "--interpret", "--save", "top/.old/run.db")
    write("top/.cache/other.db", "another program's")
    assert "2 files: 2 ok" in cli("verify", "top").stdout
    changed = Path("top/good.jsonl").read_text("utf-8").replace("Gold owned: 1", "Gold owned: 9")
    backup = write("top/.old/deep/bad.jsonl", changed)
    assert native("FAILED top/.old/deep/bad.jsonl") in cli("verify", "top", status=1).stdout
    assert native("skipped top/.old") in cli("verify", "top", "--update").stderr
    assert backup.read_text("utf-8") == changed
