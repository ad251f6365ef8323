"""The base of all typed settings."""

from pydantic import BaseModel, ConfigDict


class Schema(BaseModel):
    """Settings that cannot change, and in which an unknown key is an error."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )
