"""A patient who stops or gives up, as the therapist's window tells it."""

import pytest

from companion.therapy.records.store import open_records
from tests.support.studio import open_studio


@pytest.fixture
def studio():
    with open_studio() as therapist:
        therapist.post("/", pseudonym="Leo", age="child")
        yield therapist


def test_practice_that_is_left_at_once_opens_the_new_visit_for_what_follows(studio):
    studio.begin_visit(exercise="naming", pictures=1).finish("boh")
    plan = {"exercise": ["retell", "naming"], "retell_mode": "practice", "story": "1a", "pictures": 1}
    window = studio.begin_visit(new_visit="on", **plan)
    window.press("have_read")
    window.until(lambda state: state["attempt"] and state["is_listening"])
    window.do("stop")
    window.until(lambda state: not state["running"])
    window.do("next")
    window.until(lambda state: state["attempt"] and state["is_listening"])
    window.finish("boh")
    with open_records() as records:
        attempts = records.attempts(records.patient("Leo"))
    assert [(one.visit, one.review.is_excluded) for one in attempts] == [(1, False), (2, True), (2, False)]


def test_a_typed_salta_is_no_piece_of_a_span(studio):
    window = studio.begin_visit(exercise="span")
    window.press("have_read")
    window.until(lambda state: state["attempt"] and state["is_listening"])
    window.press("finished", window.state["units"][0]["text"])
    window.until(lambda state: "Aggiungi tu" in state["line"] and state["is_listening"])
    window.do("say", text="salta")
    assert "Ora aggiungo io" in window.until(lambda state: "Aggiungi tu" not in state["line"])["line"]
