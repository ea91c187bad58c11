"""What is taken away from the records: the printable report, spreadsheets and CHAT transcripts."""
