"""`factorscope`: the commands, and errors without tracebacks."""

import sys

import typer

from factorscope.cli.analyze import analyze
from factorscope.cli.archive import archive, verify
from factorscope.cli.inspect import inspect
from factorscope.cli.recommend import recommend
from factorscope.cli.reproduce import PassingCommand, reproduce
from factorscope.cli.terminal import printable
from factorscope.errors import FactorscopeError

app = typer.Typer(
    help="Reproduce five sources on latent-factor recommenders, and interpret your own ratings.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(cls=PassingCommand)(reproduce)
app.command()(inspect)
app.command(cls=PassingCommand)(analyze)
app.command()(recommend)
app.command()(archive)
app.command()(verify)


def main() -> None:
    try:
        app(prog_name="factorscope")
    except (FactorscopeError, OSError) as error:
        sys.exit("\n".join(map(printable, f"Error: {error}".split("\n"))))
