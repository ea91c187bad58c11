"""The first tries of a patient's words and stories, in the order in which they were made."""

from collections.abc import Iterable

from companion.therapy.attempt import Attempt, Exercise


def in_time_order(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Homework comes back after visits that were later than it."""
    return sorted(attempts, key=lambda attempt: (attempt.heard.started, attempt.id))


def first_tries(attempts: Iterable[Attempt], exercise: Exercise) -> list[Attempt]:
    """Of each item on each occasion, since a later one has just been shown the answer."""
    firsts: dict[object, Attempt] = {}
    for attempt in in_time_order(one for one in attempts if not one.review.is_excluded):
        heard = attempt.heard
        if heard.exercise == exercise and not heard.is_return and heard.phase in ("", "immediate"):
            firsts.setdefault((attempt.occasion, heard.title, heard.units[0].key), attempt)
    return list(firsts.values())


def after_practice(attempts: Iterable[Attempt]) -> set[int]:
    """The ids of those whose word or story had been practised before, here or at home.

    Excluded practice has taught it all the same, and so has another picture of the same word.
    """
    began, found = dict[tuple[bool, str], int](), set[int]()
    for attempt in in_time_order(attempts):
        heard = attempt.heard
        key = (True, heard.units[0].text) if heard.exercise == "naming" else (False, heard.title)
        if began.get(key, attempt.series) != attempt.series:
            found.add(attempt.id)
        if heard.mode == "practice":
            began.setdefault(key, attempt.series)
    return found
