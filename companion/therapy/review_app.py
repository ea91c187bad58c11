"""The therapist's review page. It has a server and a key of its own, so no game's seat can reach it."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from typing import cast, get_args
from urllib.parse import parse_qsl

from msgspec.structs import replace
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from companion.errors import Problem
from companion.files import printable
from companion.pages import STYLES, render
from companion.therapy.attempt import Attempt, Mark, Review, Segment
from companion.therapy.records import Records, open_records
from companion.therapy.report import Chronicle, visit_report
from companion.wording import Wording

LARGEST_FORM_BYTES = 500_000
Form = Mapping[str, str]
View = Callable[[Request, Records, Form], Response]


def review_app(key: str, wording: Wording) -> Starlette:
    def page(template: str, **values: object) -> Response:
        return HTMLResponse(render(f"therapy/{template}.html", wording, served=True, **values))

    def patients(_: Request, records: Records, __: Form) -> Response:
        return page("patients", patients=records.patients())

    def patient(request: Request, records: Records, _: Form) -> Response:
        return page("patient", **_chronicle(request, records).page_values())

    def report(request: Request, records: Records, _: Form) -> Response:
        return HTMLResponse(
            visit_report(_chronicle(request, records), request.path_params["visit"], wording, served=True)
        )

    def attempt(request: Request, records: Records, form: Form) -> Response:
        chronicle = _chronicle(request, records)
        found = _attempt(request, chronicle)
        if request.method != "POST":
            return page("attempt", attempt=found, saved="saved" in request.query_params, **chronicle.page_values())
        records.review(found, Review(note=found.review.note) if "restore" in form else _review(found, form))
        return RedirectResponse(f"{request.url.path}?saved", 303)

    def audio(request: Request, records: Records, _: Form) -> Response:
        wav = records.audio(_attempt(request, _chronicle(request, records)))
        return Response(wav, media_type="audio/wav") if wav else PlainTextResponse("404", 404)

    def guarded(view: View) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            cookie = f"review-{request.url.port}"
            offered = request.query_params.get("key") or request.cookies.get(cookie, "")
            if not secrets.compare_digest(offered.encode(errors="replace"), key.encode()):
                return PlainTextResponse(wording.line("review.needs_key"), 403)
            if "key" in request.query_params:
                response = RedirectResponse("/", 303)
                response.set_cookie(cookie, key, httponly=True, samesite="strict")
                return response
            form = dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
            try:
                with open_records() as records:
                    return view(request, records, form)
            except Problem as problem:
                return PlainTextResponse(wording.explain(problem), 404 if problem.reason.startswith("no_") else 500)

        return respond

    return Starlette(
        routes=[
            Route("/", guarded(patients)),
            Route("/patients/{patient:int}", guarded(patient)),
            Route("/patients/{patient:int}/visits/{visit:int}", guarded(report)),
            Route("/patients/{patient:int}/attempts/{attempt:int}", guarded(attempt), methods=["GET", "POST"]),
            Route("/patients/{patient:int}/attempts/{attempt:int}/audio", guarded(audio)),
            Mount("/styles", StaticFiles(directory=STYLES)),
        ]
    )


def _chronicle(request: Request, records: Records) -> Chronicle:
    for patient in records.patients():
        if patient.id == request.path_params["patient"]:
            return Chronicle(records, patient)
    raise HTTPException(404)


def _attempt(request: Request, chronicle: Chronicle) -> Attempt:
    for attempt in chronicle.attempts:
        if attempt.id == request.path_params["attempt"]:
            return attempt
    raise HTTPException(404)


def _review(attempt: Attempt, form: Form) -> Review:
    """Only what differs from the machine's work is kept as a correction."""

    def marks(kind: str) -> dict[int, Mark]:
        chosen = {index: form.get(f"{kind}-{index}") for index in range(len(attempt.heard.units))}
        return {index: cast(Mark, mark) for index, mark in chosen.items() if mark in get_args(Mark)}

    segments = [
        replace(
            segment,
            text=printable(form.get(f"text-{index}", segment.text)),
            speaker="therapist" if form.get(f"speaker-{index}", segment.speaker) == "therapist" else "patient",
        )
        for index, segment in enumerate(attempt.segments)
    ]
    if added := printable(form.get("added", "")):
        segments.append(Segment(added, after_cues=len(attempt.heard.cues)))
    intrusions = form.get("intrusions", "")
    return Review(
        None if tuple(segments) == attempt.heard.segments else tuple(segments),
        marks("free"),
        marks("cued"),
        int(intrusions) if intrusions.isdecimal() and len(intrusions) < 4 else None,
        printable(form.get("note", "")),
    )
