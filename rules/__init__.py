"""The six games, their cards and match scores. Pure: no I/O, clock, wording or speech.

Rule numbers such as R4 refer to docs/rules.md.
"""
