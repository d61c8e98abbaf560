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
    assert search("top") == (
        ["top/linked/b.JSONL", "top/real/a.jsonl"],
        ["skipped top/gone: it is a link that leads nowhere"],
    )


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
