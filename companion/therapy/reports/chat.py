"""A visit as a CHAT transcript, TalkBank's format. The pseudonym stays out of it."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from companion.language.intents.features import given_names
from companion.therapy.attempt import Attempt
from companion.therapy.marking.measures import utterances
from companion.wording import Wording
from speech.language.language import Language, language

_LANGUAGES = {"it": "ita", "en": "eng"}
_ELISIONS = {"it": "' ", "en": "'"}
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
        f"@Date:\t{day.day:02}-{_MONTHS[day.month - 1]}-{day.year}",
        f"@Comment:\t{wording.line('report.not_a_test')}",
    ]
    for attempt in attempts:
        heard, spoken, cues_told = attempt.heard, language(attempt.heard.lang), 0
        lines.append(f"@G:\t{heard.exercise} {heard.phase}".rstrip())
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


def _results(attempt: Attempt, wording: Wording) -> Iterator[str]:
    units, response = len(attempt.heard.units), attempt.scores.response
    yield wording.line("report.result", free=attempt.recalled, cued=attempt.recalled_with_cues, units=units)
    if response:
        yield f"{wording.line('columns.response')}: {wording.section('responses')[response]}"
    if attempt.review.may_be_misscored:
        yield wording.line("report.may_be_misscored")


def _tier(text: str, spoken: Language) -> str:
    """Numbers are spelled out and fillers marked. Only names get capitals. Italian has "l' albero", English "don't"."""
    tier, words = "", spoken.words(text)
    for place, word in enumerate(words):
        is_capital = text[word.start].isupper() and (place > 0 or not spoken.has_word(word.written))
        is_name = is_capital or (text[word.start].isupper() and word.plain in given_names(spoken.code))
        written = word.written.capitalize() if is_name else word.written
        is_elided = text[word.end : word.end + 1] in ("'", "’")
        tier += (
            f"&-{word.written} "
            if word.plain in spoken.fillers
            else written + (_ELISIONS[spoken.code] if is_elided else " ")
        )
    ending = text.rstrip()[-1] if text.rstrip().endswith(("?", "!")) else "."
    return f"{tier.rstrip()} {ending}"
