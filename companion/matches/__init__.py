"""The log of every match, and its replay."""
