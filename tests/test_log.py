from companion import log
from speech.errors import SpeechError, explained


def failure(words):
    try:
        return {}[words]
    except KeyError as error:
        return explained(error, "listening_failed")


def test_it_keeps_where_a_fault_arose_and_nobodys_words():
    log.fault(failure(" ".join(["un", "ornitorinco"])))
    kept = log.log_file().read_text(encoding="utf-8")
    assert "SpeechError listening_failed" in kept and "KeyError" in kept and "in failure" in kept
    assert "ornitorinco" not in kept


def test_it_stays_small(home, monkeypatch):
    monkeypatch.setattr(log, "LARGEST_BYTES", 1000)
    for _ in range(200):
        log.fault(SpeechError("microphone_lost"))
    assert sum(path.stat().st_size for path in home.iterdir()) <= 3000
