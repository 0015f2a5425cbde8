"""Table Companion: a referee for miniature games on a real table."""
