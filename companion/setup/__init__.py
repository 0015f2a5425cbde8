"""The steps from a bare camera to a table file, and the print kit."""
