"""The command line: one module a command, each importing the library only when it runs."""
