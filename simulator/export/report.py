"""A saved run as one page that needs no script and no network."""

from simulator.batch.results import wording
from simulator.batch.results.statistics import wilson
from simulator.batch.results.totals import Results
from simulator.batch.saved.reading import SavedRun
from simulator.core.game import BOT, HUMAN, SEATS
from simulator.core.text import counted, printable
from simulator.export.pages import render
from simulator.export.report_charts import Places, histogram


def report(run: SavedRun) -> str:
    results = Results(run.scenarios)
    places = {pairing: Places(pairing) for pairing in run.pairings}
    for pairing, chunk in run.chunks():
        results.add(chunk)
        places[pairing].add(chunk)
    return render(
        "report.html",
        results=results,
        places=places,
        histogram=histogram,
        wilson=wilson,
        wording=wording,
        counted=counted,
        printable=printable,
        seats=SEATS,
        sides={HUMAN: "human", BOT: "bot", None: "nobody"},
    )
