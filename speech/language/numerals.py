"""Numbers, times and measures as people say them. The patterns are in data/CODE.toml."""

import re
from collections.abc import Iterator
from typing import Any

LONGEST_NUMBER = 12  # digits; a longer run is read one digit at a time


class Numerals:
    def __init__(self, code: str, data: dict[str, Any]) -> None:
        self._code, self._units = code, data["units"]
        self.clock: dict[str, Any] = data["clock"]
        self._rewrites = [(re.compile(written), said) for written, said in data["rewrites"]]
        units = "|".join(map(re.escape, sorted(self._units, key=len, reverse=True)))
        figures = r"[0-9]+(?:[.,:][0-9]+)*"
        self._expression = re.compile(
            rf"(?P<currency>[€$]) ?(?P<amount>{figures})"
            rf"|(?P<ordinal>[0-9]{{1,3}})(?:{data['ordinal_marks']})(?!\w)"
            rf"|(?P<figures>{figures})(?: ?(?P<unit>{units})(?![\w']))?"
        )

    def found_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where each expression with digits starts and ends, and its words."""
        return ((match.start(), match.end(), self._said(match)) for match in self._expression.finditer(text))

    def belong_together(self, first: str, second: str) -> bool:
        """Whether two words are one expression, as "3,50" and "euro" are, and so cannot be spelled apart."""
        return any(start < len(first) < end for start, end, _ in self.found_in(f"{first} {second}"))

    def spelled(self, text: str) -> str:
        return self._expression.sub(self._said, text)

    def _said(self, match: re.Match[str]) -> str:
        if match["ordinal"]:
            return self._in_words(match["ordinal"], "ordinal")
        written, unit = match["amount"] or match["figures"], match["currency"] or match["unit"]
        if unit:
            for_one, for_several = self._units[unit]
            written = for_one if written == "1" else f"{written} {for_several}"
        for pattern, said in self._rewrites:
            written = pattern.sub(said, written)
        return re.sub("[0-9]+", lambda digits: self._cardinal(digits[0]), written)

    def _cardinal(self, digits: str) -> str:
        one_by_one = len(digits) > LONGEST_NUMBER or digits.startswith("0")
        numbers = list(digits) if one_by_one else [digits]
        return " ".join(self._in_words(number, "cardinal") for number in numbers).replace(",", "")

    def _in_words(self, digits: str, kind: str) -> str:
        from num2words import num2words  # here, since it loads sixty languages

        return str(num2words(int(digits), lang=self._code, to=kind))
