"""The report of a saved run, in a real browser."""

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

import simulator
from simulator.batch.running import Run, RunOptions
from simulator.batch.scenarios.planning import Overrides, plan_run
from simulator.export.report import examples
from tests.support import ROOT, cli, json_lines, write

NASTY = "</script><img src=x onerror=alert(1)>"
EXPECTING = f"""
game = "dungeon"
map = ["small", {{ name = "{NASTY}", file = "medium" }}]
players = {{ human = "random", bot = ["random", "hunter"] }}
matches = 400
max_turns = 60
expect = [{{ bot = "hunter", map = "small", outcome = "won", at_least = 0.5 }}, {{ outcome = "won", at_most = 0.1 }}]
"""


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    """A saved run of two bots on two maps, and its summary."""
    folder = tmp_path_factory.mktemp("duel")
    summary = cli("run", write(folder / "duel.toml", EXPECTING), "--save", folder / "r.db", status=1).stdout
    return folder / "r.db", " ".join(summary.split())


def show(page, run="r.db"):
    cli("export", run, "-o", "r.html", "--force")
    page.goto(Path("r.html").absolute().as_uri())


def rows(page, selector):
    return [" ".join(text.split()) for text in page.locator(f"{selector} tbody tr").all_inner_texts()]


def hints(figure):
    return figure.locator("svg title").all_text_contents()


def tile_of(hint):
    return tuple(map(int, re.search(r"\((\d+), (\d+)\)", hint).groups()))


def test_it_opens_with_the_summarys_answer_and_holds_the_expectations(page, duel):
    show(page, duel[0])
    expect(page.locator(".answer")).to_be_in_viewport()
    assert page.inner_text(".answer").startswith("hunter wins more often than random")
    assert duel[1].startswith(page.inner_text(".answer"))
    assert page.inner_text(".flags") == "1 expectation missed"
    missed, *met = rows(page, "#expectations")
    assert missed.startswith("missed won in at least 50% of the matches duel, small: random against hunter 0.00%")
    assert [each.split()[0] for each in met] == ["met"] * 4
    assert page.locator("img, details").count() == 0
    assert NASTY in page.inner_text(".overview")


def test_every_example_plays_in_the_page(page, duel):
    show(page, duel[0])
    assert page.locator(".outcomes button").count() == page.locator(".outcomes tbody tr").count()
    button, player = page.locator(".outcomes button").last, page.frame_locator("iframe")
    match = simulator.load(duel[0], int(button.get_attribute("data-match")))
    button.click()
    expect(player.locator("#turn")).not_to_have_value("0")
    expect(player.locator("#last")).to_have_text(str(match.turn))
    page.keyboard.press("End")
    expect(player.locator("#log")).to_contain_text(f"Outcome: {match.outcome}")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_examples_keep_to_their_size(page, monkeypatch):
    write("still.txt", "HELLO")
    cli("run", "dungeon", "--human", "loop:still.txt", "--human", "collector", "--bot", "none", "--matches", 1,
        "--max-turns", 2500, "--save", "r.db")  # fmt: skip
    show(page)
    page.click("[data-match='1']")
    expect(page.frame_locator("iframe").locator("#last")).to_have_text(re.compile("2,?500"))
    expect(page.frame_locator("iframe").locator("#turn")).to_have_value(re.compile(r"5\d\d"))
    sizes = page.evaluate("Object.values(packed).map(text => text.length)")
    monkeypatch.setattr(examples, "MOST_BYTES", sum(sizes) - 1)
    show(page)
    assert page.locator(".outcomes td:last-child").all_inner_texts() == ["--match 1", "match 2"]
    assert "1 example could not be included" in page.inner_text("footer")


def test_a_crashing_bot_is_flagged_and_its_forfeits_are_the_humans_wins(page):
    source = "class B:\n def __init__(self, briefing): self.left = briefing.seed % 5 // 2\n"
    write("bot.py", source + " def act(self, reply): return 1 / self.left and 'HELLO'\n")
    arguments = ("--bot", "python:bot.py:B", "--bot", "chaser", "--matches", 8, "--workers", 1, "--save", "r.db")
    outcomes = json_lines(cli("run", "dungeon", *arguments, "--json", status=1).stdout)[0]["outcomes"]
    show(page)
    expect(page.locator(".flags .bad")).to_be_in_viewport()
    assert page.inner_text(".flags") == f"{outcomes['forfeit']} matches forfeited"
    assert (
        f"{outcomes['forfeit']} forfeits {(outcomes['won'] + outcomes['forfeit']) / 8:.1%}"
        in rows(page, ".overview")[0]
    )
    forfeits = page.locator(".outcomes tr", has_text="forfeit")
    assert "bot failed, so the human won" in forfeits.inner_text()
    expect(forfeits.locator(".share")).to_have_class("share human")
    assert 'File "bot.py", line 3' in page.inner_text("#incidents")


def test_the_maps_show_deaths_alone_and_rates_no_finer_than_the_matches_allow(page, duel):
    show(page, duel[0])
    table = simulator.matches(duel[0])
    own = (table["map"] == "small") & (table["bot"] == "hunter")
    caught = own & (table["outcome"] == "caught")
    deaths = {tile_of(hint): int(hint.split()[2]) for hint in hints(page.locator("#pairing-2 .deaths"))}
    assert deaths == Counter(zip(table["end_row"][caught], table["end_column"][caught], strict=True))
    assert f"{max(deaths.values())} at {max(sorted(deaths), key=deaths.get)}" in page.inner_text("#pairing-2 .deaths")
    assert page.inner_text("#pairing-1 .deaths .scale") == page.inner_text("#pairing-2 .deaths .scale")
    assert {"".join(each.split()) for each in page.locator(".rate .scale").all_inner_texts()} == {"0%100%"}
    for square in page.locator("#pairing-2 .rate .heat rect").all():
        assert (int(square.text_content().split()[-1]) < 50) == (square.get_attribute("class") == "few")


def test_a_rate_map_finds_a_real_difference_and_a_large_map_keeps_its_letters(page):
    # From the left half the human walks to the exit, and from the right half it stops short.
    tiles = ["#" * 130, *["#E" + "." * 127 + "#"] * 3, "#" * 130]
    write("wide.txt", "name Wide\nwin 0\n" + "\n".join(tiles))
    write("west.txt", "MOVE W\n" * 63 + "QUIT")
    players = ("--human", "script:west.txt", "--bot", "none")
    cli("run", "dungeon", "--map", "wide.txt", *players, "--matches", 400, "--save", "r.db")
    show(page)
    labels = page.locator(".rate .labels text").all_text_contents()
    assert (labels[0], labels[-1]) == ("100%", "0%")
    assert "which is beyond chance" in page.inner_text(".rate")
    assert all(tiles[row][column] != "#" for row, column in map(tile_of, hints(page.locator(".rate"))))
    assert page.locator(".rate .letters text", has_text="E").first.bounding_box()["height"] > 8
    assert page.locator(".deaths").count() == 0


def test_a_cavern_has_a_key_and_no_map_of_its_one_start(page):
    write("cave.txt", "E..\n.P.\nF.A")
    cli("run", "fountain", "--map", "cave.txt", "--human", "random", "--matches", 200, "--save", "r.db")
    show(page)
    assert page.locator("figcaption").all_inner_texts() == ["Length of the matches", "Where the human died"]
    assert page.inner_text(".key") == "E entrance F Fountain P pit A amarok"
    assert set(map(tile_of, hints(page.locator(".deaths")))) == {(1, 1), (2, 2)}


def test_an_unfinished_run_says_what_is_missing(page):
    def interrupt(run):
        if run.played_matches:
            raise KeyboardInterrupt

    write("later.toml", 'game = "fountain"\nmap = "small"')
    write("first.toml", 'game = "dungeon"\nplayers.bot = ["chaser", "hunter"]\nexpect = [{ outcome = "won" }]')
    scenarios = plan_run(["first.toml", "later.toml"], Overrides(matches=20))
    with pytest.raises(KeyboardInterrupt):
        Run(scenarios, RunOptions(save=Path("r.db"), on_progress=interrupt)).play()
    show(page)
    assert "Not finished: 40 matches missing" in page.inner_text(".flags")
    assert rows(page, "#missing") == [
        "small: collector against hunter first not started 20",
        "small: explorer later not started 20",
    ]
    assert [each.split()[0] for each in rows(page, "#expectations")] == ["missed", "open"]


def test_a_tournament_opens_with_its_standings_and_fits_a_phone(page):
    entrants = ("hunter", *(f"{'long' * 5}{number}=collector" for number in range(12)), "python:gone.py:B")
    arguments = ("--matches", 1, "--max-turns", 30, "--seed", 3, "--save", "r.db", "--json")
    *standings, _ = json_lines(cli("tournament", "dungeon", *entrants, *arguments).stdout)
    page.set_viewport_size({"width": 390, "height": 800})
    show(page)
    assert [row.split()[1:3] for row in rows(page, "#answer")] == [
        [each["player"], f"{each['score']:.1%}"] for each in standings
    ]
    assert page.locator(".cross td:not(.name)").count() == 13 * 13
    level = page.locator(".cross [style='--lead: 0%']").all_inner_texts()
    assert "0" in level  # two who only drew
    assert "gone.py: no such file" in page.inner_text("#excluded")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_narrow_window_has_the_whole_report(page, duel):
    show(page, duel[0])
    words, charts = page.inner_text("main").split(), page.locator("figure svg:visible").count()
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    assert (page.inner_text("main").split(), page.locator("figure svg:visible").count()) == (words, charts)
    assert page.evaluate(
        "[...document.querySelectorAll('section')].every(each => each.scrollWidth <= each.clientWidth)"
    )
    page.locator(".outcomes button").first.click()
    expect(page.frame_locator("iframe").locator("#map")).to_be_in_viewport()


def test_on_paper_it_is_whole_and_each_chart_keeps_its_caption(page, duel, pdftotext):
    show(page, duel[0])
    page.pdf(path="r.pdf", format="A4")
    printed = subprocess.run(
        [pdftotext, "-raw", "r.pdf", "-"], capture_output=True, encoding="utf-8", check=True
    ).stdout
    wanted = page.locator(".answer, .differences td, .outcomes button, .remark").all_inner_texts()
    assert [text for text in wanted if "".join(text.split()) not in "".join(printed.split())] == []
    for sheet in printed.split("\f"):
        assert sheet.count("Where the human died") == sheet.count("of all matches") == sheet.count("(caught).")
        assert sheet.count("Human wins by") == sheet.count("A square of")
        assert sheet.count("Length of the matches") == len(re.findall(r"^turns$", sheet, re.MULTILINE))
        assert sheet.count("Length of the matches") == sheet.count("90th percentile")
    assert printed.count("Length of the matches") == 4


def test_a_run_of_version_1_has_a_report(page):
    shutil.copy(ROOT / "tests/fixtures/version-1/run.db", "r.db")
    show(page)
    assert f"{len(simulator.matches('r.db')['match']):,} matches" in page.inner_text("header")
    page.locator(".outcomes button").first.click()
    expect(page.frame_locator("iframe").locator("#map")).to_be_visible()
