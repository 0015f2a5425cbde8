"""What can go wrong with the log. Each message is a sentence for the players."""


class LogError(Exception):
    """The log cannot be read or written. The message names the file and the cause."""


class NotInLog(LogError):
    """No such match or entry."""
