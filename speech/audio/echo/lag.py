"""Finds what was played in what was heard, by cross-correlation with every frequency weighted alike."""

import numpy as np

from speech.audio import RATE, Samples

BAND_HZ = (250, 5000)  # what a small loudspeaker and a voice share
STANDS_OUT = 12.0  # times the correlation's spread; chance alone reaches about 6
SAME_ECHO_S = 0.02  # the cancellers follow a smaller change by themselves
RIVAL = 1.6  # a sentence said twice matches in two places, so another place must be this much better
FADE_S, UNCLIPPED = 0.05, 0.99  # at each end of what was heard, and the share of its samples that keep their level


def find_echo(heard: Samples, played: Samples, known: int | None) -> int | None:
    """The place in `played`, which is the longer, at which `heard` begins. `known` is kept while it still fits."""
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(_without_clicks(heard), size).conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    whitened = cross / (np.abs(cross) + 1e-12) * ((hertz > BAND_HZ[0]) & (hertz < BAND_HZ[1]))
    matches = np.abs(np.fft.irfft(whitened, size)[: len(played) - len(heard)])
    best = int(matches.argmax())
    if matches[best] <= STANDS_OUT * np.sqrt(np.mean(matches**2)):
        return None
    reach = round(SAME_ECHO_S * RATE)
    if known is not None and known + reach > 0:
        near_known = matches[max(known - reach, 0) : known + reach].max(initial=0)
        if near_known * RIVAL >= matches[best]:
            return known
    return best


def _without_clicks(samples: Samples) -> Samples:
    """With every frequency weighted alike, a knock or the sound's own edge would match any edge in what was played."""
    limit, places = np.quantile(np.abs(samples), UNCLIPPED), np.arange(len(samples))
    fade = np.minimum(np.minimum(places, places[::-1]) / (FADE_S * RATE), 1)
    return np.asarray(np.clip(samples, -limit, limit) * np.sin(fade * np.pi / 2) ** 2, np.float32)
