"""Hearing the table while the loudspeaker plays: what was played, how late it comes back, and its removal."""
