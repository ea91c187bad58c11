import numpy as np
import pytest
from faster_whisper.feature_extractor import FeatureExtractor

from speech.audio import RATE, silence
from speech.recognition.engines.whisper import log_mel


@pytest.mark.parametrize("bands", [80, 128])
def test_whisper_hears_what_the_stock_front_end_gives_it(bands):
    noise = np.random.default_rng(0).normal(0, 0.1, RATE + 77).astype(np.float32)
    samples = np.concatenate([noise, silence(0.5)])
    assert log_mel(samples, bands) == pytest.approx(FeatureExtractor(bands)(samples, padding=0), abs=1e-4)
