"""The names that a filter may give an ending."""


def read_ending(text: str) -> str:
    return " ".join(text.lower().split())
