"""Printing text that may come from users' files."""


def printable(line: str) -> str:
    """Escape control characters, so that a name in a file cannot steer the terminal."""
    return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in line)


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))
