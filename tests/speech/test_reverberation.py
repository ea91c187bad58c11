import numpy as np
import pytest

from models.training.rooms import across_a_room
from speech.audio import RATE, silence
from speech.audio.reverberation import dereverberated
from tests.support.clips import joined, sound


def test_the_echo_after_a_sentence_is_weakened_and_the_voice_is_kept():
    first = np.trim_zeros(np.where(np.abs(sound("story-gatto")) > 0.01, sound("story-gatto"), 0))
    heard = across_a_room(joined(first, 0.5, "story-tamburo"), noise_db=-50)
    cleaned, echo = dereverberated(heard), slice(len(first), len(first) + RATE // 4)
    assert len(cleaned) == len(heard)
    assert cleaned[echo].std() / heard[echo].std() < 0.9 * cleaned.std() / heard.std()
    assert np.corrcoef(cleaned, heard)[0, 1] > 0.9


@pytest.mark.parametrize("samples", [silence(4), joined("story-gatto", "story-tamburo")], ids=["silence", "dry"])
def test_sound_with_no_echo_is_left_alone(samples):
    assert np.array_equal(dereverberated(samples), samples)
