"""The studio's routes, and the key that guards them."""

import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route

from companion.errors import EXPLAINED
from companion.pages import STYLES
from companion.therapy.backup import restore
from companion.therapy.records import open_records
from companion.web.static_files import TypedFiles
from companion.web.studio import materials, patients, review, visits
from companion.web.studio.asking import Asking, Studio, View, go_to, studio_page

LARGEST_UPLOAD_BYTES = 1_000_000_000  # a backup with years of audio
GET, POST, BOTH = ["GET"], ["POST"], ["GET", "POST"]
_PATIENT, _ATTEMPT = "/patients/{patient:int}", "/patients/{patient:int}/attempts/{attempt:int}"
_VIEWS: list[tuple[str, View, list[str]]] = [
    ("/", patients.everybody, BOTH),
    (_PATIENT, patients.one, BOTH),
    (f"{_PATIENT}/export", patients.export, GET),
    (f"{_PATIENT}/delete", patients.delete, POST),
    (f"{_PATIENT}/visits/{{visit:int}}", patients.report, GET),
    (f"{_PATIENT}/visits/{{visit:int}}/note", patients.note, POST),
    (f"{_PATIENT}/visit", visits.plan, BOTH),
    (f"{_PATIENT}/recordings", materials.recording, POST),
    (_ATTEMPT, review.attempt, BOTH),
    (f"{_ATTEMPT}/audio", review.audio, GET),
    ("/visit", visits.console, GET),
    ("/visit/state", visits.state, BOTH),
    ("/visit/patient", visits.patients_window, GET),
    ("/visit/patient/state", visits.patients_state, GET),
    ("/materials", materials.everything, GET),
    ("/stories", materials.story, BOTH),
    ("/stories/{story:int}", materials.story, BOTH),
    ("/pictures", materials.add_picture, POST),
    ("/pictures/{picture:int}", materials.picture, BOTH),
    ("/backup", patients.make_backup, GET),
]

Endpoint = Callable[[Request], Awaitable[Response]]


def studio_app(key: str, studio: Studio) -> Starlette:
    def guarded(answer: Callable[[Request, bytes], Response]) -> Endpoint:
        async def respond(request: Request) -> Response:
            cookie = f"review-{request.url.port}"
            offered = request.query_params.get("key") or request.cookies.get(cookie, "")
            if not secrets.compare_digest(offered.encode(errors="replace"), key.encode()):
                return PlainTextResponse(studio.wording.line("review.needs_key"), 403)
            if "key" in request.query_params:
                response = go_to("/")
                response.set_cookie(cookie, key, httponly=True, samesite="strict")
                return response
            try:
                return await run_in_threadpool(answer, request, await request.body())
            except EXPLAINED as error:
                status = 500 if error.reason == "records_failed" else 404 if error.reason.startswith("no_such") else 400
                told = studio.wording.explain(error)
                if "text/html" not in request.headers.get("accept", ""):
                    return PlainTextResponse(told, status)
                return studio_page(studio, request, "problem", status, problem=told)

        return respond

    def with_records(view: View) -> Endpoint:
        def answer(request: Request, body: bytes) -> Response:
            with open_records() as records:
                return view(Asking(studio, request, body, records))

        return guarded(answer)

    def put_back(request: Request, body: bytes) -> Response:
        """It must work when the records themselves cannot be opened."""
        if studio.visit and studio.visit.is_running:
            return PlainTextResponse(studio.wording.line("errors.visit_under_way"), 409)
        studio.visit = None
        kept = restore(body, request.query_params.get("name", ""))
        return PlainTextResponse(studio.wording.line("studio.restored", path=kept))

    def safe_keeping(request: Request, _: bytes) -> Response:
        return studio_page(studio, request, "safe", 200)

    return Starlette(
        routes=[
            *(Route(path, with_records(view), methods=methods) for path, view, methods in _VIEWS),
            Route("/safe", guarded(safe_keeping)),
            Route("/restore", guarded(put_back), methods=POST),
            Mount("/styles", TypedFiles(directory=STYLES)),
            Mount("/static", TypedFiles(directory=Path(__file__).with_name("static"))),
        ]
    )
