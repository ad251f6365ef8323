"""Tables as a paper would print them, for the booktabs package."""

import pandas as pd

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # after \\ they would be arguments
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\n": " ",
        "\r": " ",
    }
)


def latex(table: pd.DataFrame, decimals: int = 2) -> str:
    """A `tabular` in which every cell and heading is text, whatever characters it holds."""

    def cell(value: object) -> str:
        if pd.isna(value):
            return "--"
        return (
            f"{value:z.{decimals}f}" if isinstance(value, float) else str(value).translate(_ESCAPES)
        )

    numeric = map(pd.api.types.is_numeric_dtype, table.dtypes)
    alignment = "".join("r" if is_number else "l" for is_number in numeric)
    head, *body = (
        " & ".join(map(cell, row)) + r" \\"
        for row in [table.columns, *table.itertuples(index=False)]
    )
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", head, r"\midrule", *body]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
