"""Every script that makes a shipped weight or table. Run `python -m models.training --help`.

It is for developers: the program never imports it, and the wheel leaves it out.
"""
