from pathlib import Path

CASES = Path(__file__).parent / "cases"  # nothing is fitted on these
