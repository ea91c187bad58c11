"""Reads the answer to a question on whose subject the intents have no examples, by the answers' own words alone."""

from typing import Any

from companion.language.context import Context
from companion.language.details import LEAST_LEAD, described_shares
from companion.prompts import Answer, Choose
from speech.language.language import occurrences

YES_OR_NO = 0.5  # words; in a longer sentence it may be only how that begins


def answer_by_own_words(context: Context, text: str) -> Answer[Any] | None:
    """The longest phrase counts most: "sì, ma al contrario" is no plain yes."""
    prompt = context.question.prompt
    if not isinstance(prompt, Choose) or not prompt.goes_by_own_words:
        return None
    lexicon, spoken = context.phrasebook.answers, context.language
    tokens, named = lexicon.tokens(text), dict.fromkeys(prompt.answers, 0.0)
    found = [token for token in tokens if token.meaning]
    kept = lexicon.settled_on(tokens, found)
    for token in kept:
        assert isinstance(token.meaning, Answer)
        is_bare = context.is_bare_yes_or_no(text[token.start : token.end]) and len(token.words) == 1
        named[token.meaning] = max(named[token.meaning], YES_OR_NO if is_bare else len(token.words))
    denied = {token.meaning for token in found} - {token.meaning for token in kept}
    describing = "" if occurrences(spoken.plain_words(text), spoken.surrenders) else text
    shares = described_shares(spoken, describing, {answer: answer.description for answer in named})
    scores = {answer: 0 if answer in denied else named[answer] + shares[answer] for answer in named}
    first, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    return first if scores[first] - scores[second] >= LEAST_LEAD else None
