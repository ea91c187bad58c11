"""From sound to meaning and back. Knows no game."""

import os

# Libraries read these as they are imported. Only this package imports them, and child processes inherit the switches.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
