"""Checking and correcting one attempt."""

import re
import zlib
from collections.abc import Iterator, Mapping
from typing import get_args

import msgspec
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from companion.errors import Problem
from companion.files import printable, printable_lines
from companion.therapy.attempt import Attempt, Mark, Review, Segment, Speaker
from companion.therapy.attempt import Response as PictureResponse
from companion.therapy.marking.marks import score
from companion.web.studio.asking import Asking, go_to

_OTHER_SPEAKER: dict[Speaker, Speaker] = {"patient": "therapist", "therapist": "patient"}


def attempt(asking: Asking) -> Response:
    found, form, records = _attempt(asking), asking.form, asking.records
    if not asking.is_post:
        later = next((other for other in asking.chronicle.to_review if other.id != found.id), None)
        values = {"attempt": found, "version": _version(found), "later": later, "chosen": _chosen_kind(found)}
        return asking.page("attempt", 200, **values, **asking.about_patient)
    if form.get("version", _version(found)) != _version(found):
        told = asking.studio.wording.line("review.changed_elsewhere")
        return asking.page("problem", 409, problem=told, written=asking.written)
    if "delete" in form:
        records.delete_attempt(found)
        return go_to(f"/patients/{asking.patient.id}")
    review = _review(found, form)
    if "restore" in form:
        review = Review(note=review.note, is_excluded=review.is_excluded, ticks=review.ticks)
    records.review(found, review)
    if "rescore" in form:
        records.rescore(records.attempt(found.id))
    return go_to(f"{asking.request.url.path}?saved")


def audio(asking: Asking) -> Response:
    """A browser winds through sound only if it can ask for a part."""
    if not (wav := asking.records.audio(_attempt(asking))):
        raise HTTPException(404)
    headers = {"Accept-Ranges": "bytes"}
    wanted = re.fullmatch(r"bytes=(\d{1,12})-(\d{0,12})", asking.request.headers.get("range", ""))
    if not wanted:
        return Response(wav, 200, headers, "audio/wav")
    first, last = int(wanted[1]), min(int(wanted[2] or len(wav)), len(wav) - 1)
    if first > last:
        return Response(b"", 416, {"Content-Range": f"bytes */{len(wav)}"})
    return Response(
        wav[first : last + 1], 206, headers | {"Content-Range": f"bytes {first}-{last}/{len(wav)}"}, "audio/wav"
    )


def _attempt(asking: Asking) -> Attempt:
    for found in asking.chronicle.attempts:
        if found.id == asking.request.path_params["attempt"]:
            return found
    raise Problem("no_such_attempt")


def _chosen_kind(found: Attempt) -> PictureResponse | None:
    """A picture has no mark of its own on the form, so one that was stored shows as the kind that it implies."""
    return score(found.heard, found.review).response if found.review.free else found.review.response


def _version(found: Attempt) -> str:
    return str(zlib.crc32(msgspec.json.encode(found.review)))


def _review(found: Attempt, form: Mapping[str, str]) -> Review:
    """Only what differs from the machine's work is kept as a correction."""

    def marks(kind: str) -> dict[int, Mark]:
        chosen = {index: form.get(f"{kind}-{index}") for index in range(len(found.heard.units))}
        return {index: mark for index, wanted in chosen.items() for mark in get_args(Mark) if mark == wanted}

    segments = list(_segments(found, form))
    if added := printable(form.get("added", "")):
        segments.append(Segment(added, after_cues=len(found.heard.cues), turn=segments[-1].turn if segments else 0))
    intrusions = form.get("intrusions", "")
    return Review(
        None if tuple(segments) == found.heard.segments else tuple(segments),
        marks("free"),
        marks("cued"),
        int(intrusions) if intrusions.isdecimal() and len(intrusions) < 4 else None,
        printable_lines(form.get("note", found.review.note)),
        next((response for response in get_args(PictureResponse) if response == form.get("response")), None),
        is_checked=True,
        is_excluded="excluded" in form,
        ticks=found.review.ticks,
        removed_cues=tuple(place for place in range(len(found.heard.cues)) if f"remove-cue-{place}" in form),
        grammar={
            element: form[f"grammar-{element}"] == "yes" for element in found.grammar if form.get(f"grammar-{element}")
        },
    )


def _segments(found: Attempt, form: Mapping[str, str]) -> Iterator[Segment]:
    """A new line in a phrase gives what follows it to the other speaker."""
    for index, segment in enumerate(found.segments):
        speaker: Speaker = "therapist" if form.get(f"speaker-{index}", segment.speaker) == "therapist" else "patient"
        parts = [text for text in map(printable, form.get(f"text-{index}", segment.text).splitlines()) if text] or [""]
        words = segment.words
        for text in parts:
            if len(parts) == 1:
                yield replace(segment, text=text, speaker=speaker)
                continue
            # When each part began and ended is not known, so the measures of time leave them out.
            own, words = words[: len(text.split())], words[len(text.split()) :]
            yield Segment(text, speaker, after_cues=segment.after_cues, words=own, turn=segment.turn)
            speaker = _OTHER_SPEAKER[speaker]
