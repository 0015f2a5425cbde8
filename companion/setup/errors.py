"""What stands in the way of a step."""


class SetupError(ValueError):
    """The message is a sentence that says why, and what to do."""
