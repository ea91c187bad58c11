"""Recall exercises and their records. Patients live only in this package's database, so that they can be deleted."""
