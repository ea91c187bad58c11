"""What games share. A host is put together from these parts."""
