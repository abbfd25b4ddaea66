"""Text that a client translates: an English template, and the values for its holes."""

from pydantic import BaseModel, ConfigDict, Field

from gridparty.errors import Values


def N_(template: str) -> str:
    """Mark a literal for the catalogues. It is translated where it is shown."""
    return template


class Phrase(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    template: str
    values: Values = Field(default_factory=dict)


def phrase(template: str, /, **values: int | float | str) -> Phrase:
    return Phrase(template=template, values=values)
