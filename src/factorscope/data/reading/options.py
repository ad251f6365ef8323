"""What a user can say about a file. Whatever is left unset is found from the file."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationError, field_validator

from factorscope.errors import FactorscopeError


class FileOptions(BaseModel):
    """Options of any table. A column is given by its name, or by its number from 1."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = Field(default=None, min_length=1)
    decimal: Literal[".", ","] | None = None
    header_line: int | None = Field(
        default=None, ge=0, description="0 says that there is no header."
    )
    missing: tuple[str, ...] = Field(default=(), description="Codes that stand for no value.")
    ignore_columns: tuple[str, ...] = Field(
        default=(), description="Names, or patterns such as 'Q2_*'."
    )
    item_column: str | None = None

    @classmethod
    def of(cls, **options: Any) -> Self:
        """Like the constructor, with an error that is meant for users."""
        try:
            return cls(**options)
        except ValidationError as error:
            faults = [f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors()]
            raise FactorscopeError(f"Bad reading option. {'; '.join(faults)}.") from None

    @classmethod
    def flag(cls, option: str) -> str:
        """An option as the command line spells it."""
        return "--" + option.replace("_", "-")

    @field_validator("missing", "ignore_columns", "item_columns", "categorical",
                     mode="before", check_fields=False)  # fmt: skip
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return [value] if isinstance(value, str | int | float) else value

    @field_validator("separator")
    @classmethod
    def _spelled_out(cls, separator: str | None) -> str | None:
        if separator and (not separator.isascii() or set(separator) & set('"\r\n\0')):
            raise ValueError("must be plain ASCII, without quotes or line ends")
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(separator or "", separator)


class ReadOptions(FileOptions):
    """Options of a file of ratings."""

    layout: Literal["long", "wide", "transposed"] | None = None
    user_column: str | None = Field(default=None, description="'none' numbers a wide sheet's rows.")
    rating_column: str | None = None
    time_column: str | None = None
    item_columns: tuple[str, ...] = Field(
        default=(), description="A wide sheet's items, as 'Q1_*'."
    )
    date_format: str | None = None
    scale: tuple[FiniteFloat, FiniteFloat] | None = None
    duplicates: Literal["error", "latest", "mean", "sum"] | None = Field(
        default=None, description="Unset, it is 'sum' for implicit feedback and 'error' otherwise."
    )
    implicit: bool = False

    @field_validator("scale")
    @classmethod
    def _ascending(cls, scale: tuple[float, float] | None) -> tuple[float, float] | None:
        if scale and scale[0] >= scale[1]:
            raise ValueError("give the lowest rating and then the highest")
        return scale


class ItemOptions(FileOptions):
    """Options of a file of item attributes."""

    title_column: str | None = None
    categorical: tuple[str, ...] = Field(
        default=(), description="Columns whose numbers are labels."
    )

    @classmethod
    def flag(cls, option: str) -> str:
        return super().flag("items_id_column" if option == "item_column" else f"items_{option}")
