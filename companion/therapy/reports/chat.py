"""A visit as a CHAT transcript, TalkBank's format. The pseudonym stays out of it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from companion.language.intents.features import given_names
from companion.therapy.attempt import Attempt
from companion.therapy.chat_marks import pieces
from companion.therapy.marking.measures import utterances
from companion.wording import Wording
from speech.language.language import Language, language

_LANGUAGES = {"it": "ita", "en": "eng"}
_PARTS_ELISIONS = ("it",)
_CAPITAL_PRONOUNS = {"en": "I"}
_QUOTED = re.compile(r"(?<!\w)['‘](\w(?:[^']|'(?=\w)){0,200})'(?!\w)")
_SPEAKERS = {"patient": ("PAR", "Participant"), "therapist": ("THE", "Therapist")}
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")


def chat_transcript(day: date, attempts: Sequence[Attempt], wording: Wording) -> bytes:
    codes = ", ".join(dict.fromkeys(_LANGUAGES[attempt.heard.lang] for attempt in attempts))
    lines = [
        "@UTF8",
        "@Begin",
        f"@Languages:\t{codes}",
        f"@Participants:\t{', '.join(f'{code} {role}' for code, role in _SPEAKERS.values())}",
        *(f"@ID:\t{codes}|cantastorie|{code}|||||{role}|||" for code, role in _SPEAKERS.values()),
        _date_header(day),
        f"@Comment:\t{wording.line('report.not_a_test')}",
    ]
    for attempt in attempts:
        heard, spoken, cues_told = attempt.heard, language(attempt.heard.lang), 0
        if heard.homework and heard.started.date() != day:
            lines.append(_date_header(day := heard.started.date()))
        labels = heard.exercise, heard.phase, "practice" * (heard.mode == "practice"), "home" * bool(heard.homework)
        lines.append(f"@G:\t{' '.join(filter(None, labels))}")
        if heard.exercise == "question":
            lines.append(f"@Comment:\t{heard.units[0].text}")
        if heard.exercise == "naming":
            lines.append(f"@Comment:\t{wording.line('report.picture_shown', name=heard.units[0].text)}")
        lines += [f"@Comment:\t{result}" for result in _results(attempt, wording)]
        for cues_before, segments in groupby(attempt.segments, key=lambda segment: segment.after_cues):
            lines += [f"@Comment:\t{cue.text}" for cue in attempt.cues_between(cues_told, cues_before)]
            lines += [
                f"*{_SPEAKERS[who][0]}:\t{_tier(text, spoken)}" for who, text in utterances(list(segments), spoken)
            ]
            cues_told = cues_before
        lines += [f"@Comment:\t{cue.text}" for cue in attempt.cues_between(cues_told, len(heard.cues))]
        lines += [] if utterances(attempt.segments, spoken) else ["*PAR:\t0 ."]
    return "\n".join([*lines, "@End", ""]).encode()


def _date_header(day: date) -> str:
    return f"@Date:\t{day.day:02}-{_MONTHS[day.month - 1]}-{day.year}"


def _results(attempt: Attempt, wording: Wording) -> Iterator[str]:
    units, response = len(attempt.heard.units), attempt.scores.response
    yield wording.line("report.result", free=attempt.recalled, cued=attempt.recalled_with_cues, units=units)
    if response:
        yield f"{wording.line('columns.response')}: {wording.section('responses')[response]}"
    if not attempt.review.is_checked:
        yield wording.line("report.unreviewed_transcript")
    if attempt.is_unclear:
        yield wording.line("report.unclear")
    if attempt.review.may_be_misscored:
        yield wording.line("report.may_be_misscored")


def _tier(text: str, spoken: Language) -> str:
    """The therapist's marks stay as she typed them. A broken-off "ca-" becomes CHAT's "&+ca"."""
    tokens: list[str] = []
    ending = text.rstrip()[-1] if text.rstrip().endswith(("?", "!")) else "."
    postcodes = []
    for piece in pieces(text):
        if piece.kind == "text":
            tokens += _words(piece.text, spoken, is_opening=not tokens, is_shouted=text.isupper())
        elif piece.kind == "terminator":
            ending = piece.text.replace("…", "...")
        elif piece.kind == "fragment":
            tokens.append(f"&+{piece.text[:-1].lower()}")
        elif piece.text.startswith("[+ "):
            postcodes.append(piece.text)
        elif piece.kind == "code" and piece.text[1].isalnum() and not re.fullmatch(r"\[(e|x \d+)\]", piece.text):
            tokens.append(f"[% {piece.text[1:]}")  # her own remark, such as "[ride]"
        else:
            tokens.append(piece.text)
    if not tokens or tokens[0].startswith("["):
        tokens.insert(0, "0")  # a code must follow something
    return re.sub(r"(?<![+\[]<)(?<=<) | (?=> )", "", " ".join([*tokens, ending, *postcodes]))


def _words(text: str, spoken: Language, is_opening: bool, is_shouted: bool) -> list[str]:
    """Numbers are spelled out and fillers marked. Italian has "l' albero", English "don't"."""
    text = _QUOTED.sub(r"\1", text.replace("’", "'"))
    line, words = "", spoken.words(text)
    for place, word in enumerate(words):
        typed, after = text[word.start : word.end], text[word.end : word.end + 2]
        may_be_name = not is_shouted and (place > 0 or not is_opening or (len(typed) > 1 and not typed.istitle()))
        is_name = may_be_name or word.plain in given_names(spoken.code) or not spoken.has_word(word.written)
        keeps_case = (is_name and typed.isalpha()) or typed == _CAPITAL_PRONOUNS.get(spoken.code)
        written = (typed.capitalize() if is_shouted else typed) if keeps_case else word.written
        is_joined = after[1:].isalpha() and (
            after[0] == "-" or (after[0] == "'" and spoken.code not in _PARTS_ELISIONS)
        )
        if word.plain in spoken.fillers:
            line += f"&-{word.written} "
        else:
            line += written + (after[0] if is_joined else "' " if after.startswith("'") else " ")
    return line.split()
