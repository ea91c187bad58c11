"""The printable report of a visit, with charts of progress across visits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from companion.errors import Problem
from companion.pages import render
from companion.therapy.attempt import Attempt
from companion.therapy.measures import measures, summary
from companion.therapy.records import Patient, Records
from companion.wording import Wording


@dataclass(frozen=True)
class Chart:
    measure: str
    top: float
    points: list[tuple[int, float, float, float]]  # visit, value, and its place from 0 to 1 across and up


class Chronicle:
    """All of one patient's records, read once."""

    def __init__(self, records: Records, patient: Patient) -> None:
        self.patient, self.visits, self.attempts = patient, records.visits(patient), records.attempts(patient)
        self.by_visit: dict[int, list[Attempt]] = defaultdict(list)
        for attempt in self.attempts:
            self.by_visit[attempt.visit].append(attempt)
        self.summaries = {visit: asdict(summary(self.by_visit[visit])) for visit in self.visits}

    def page_values(self) -> dict[str, Any]:
        def measures_of(attempt: Attempt) -> dict[str, Any]:
            return {
                name: value for name, value in asdict(measures(attempt, self.attempts)).items() if value is not None
            }

        return {"chronicle": self, "charts": _charts(self.summaries), "measures_of": measures_of}


def visit_report(chronicle: Chronicle, visit: int | None, wording: Wording, served: bool = False) -> str:
    """Of the latest visit by default. Unless `served`, the page is one file that needs no other."""
    visit = visit or _latest(chronicle.visits)
    if visit not in chronicle.visits:
        raise Problem(
            "no_such_visit" if chronicle.visits else "no_visits", name=chronicle.patient.pseudonym, visit=visit
        )
    return render("therapy/report.html", wording, visit=visit, served=served, **chronicle.page_values())


def _latest(visits: Mapping[int, date]) -> int:
    return next(reversed(list(visits)), 0)


def _charts(summaries: Mapping[int, Mapping[str, float | None]]) -> Sequence[Chart]:
    charts = []
    for measure in next(iter(summaries.values()), {}):
        found = [
            (place, visit, value)
            for place, (visit, row) in enumerate(summaries.items())
            if (value := row[measure]) is not None
        ]
        top = (
            100
            if measure in ("immediate", "delayed", "naming")
            else int(max((value for _, _, value in found), default=0)) + 1
        )
        points = [(visit, value, (place + 0.5) / len(summaries), value / top) for place, visit, value in found]
        charts += [Chart(measure, top, points)] * bool(points)
    return charts
