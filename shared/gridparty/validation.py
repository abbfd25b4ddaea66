"""The base of every strictly validated model, and how its failures are put into words."""

from pydantic import BaseModel, ConfigDict, ValidationError

from gridparty.errors import ErrorCode, Refusal


class Strict(BaseModel):
    """Input from outside: an unknown field or a wrong JSON type is an error."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


def explain(code: ErrorCode, error: ValidationError, *, skip: int = 0) -> Refusal:
    """The first fault in `error`, as a refusal. `skip` drops leading parts of the field's path."""
    fault = error.errors(include_url=False, include_input=False)[0]
    field = _quotable(".".join(str(part) for part in fault["loc"][skip:]))
    bound = fault.get("ctx", {})
    match fault["type"]:
        case "json_invalid":
            return Refusal(code, "That is not valid JSON: {reason}.", reason=bound["error"])
        case "extra_forbidden":
            return Refusal(code, "“{field}” is not known here.", field=field)
        case "missing":
            return Refusal(code, "“{field}” is missing.", field=field)
        case "union_tag_not_found":
            tag = bound["discriminator"].strip("'")
            return Refusal(code, "“{field}” is missing.", field=f"{field}.{tag}" if field else tag)
        case "greater_than_equal":
            return Refusal(code, "“{field}” must be at least {n}.", field=field, n=bound["ge"])
        case "less_than_equal":
            return Refusal(code, "“{field}” must be at most {n}.", field=field, n=bound["le"])
    return Refusal(
        code,
        "“{field}” is not valid: {reason}.",
        field=field or "type",
        reason=_quotable(fault["msg"]),
    )


def _quotable(text: str) -> str:
    """Text that may echo the sender's input, cut short and with nothing unprintable."""
    return "".join(char if char.isprintable() else "?" for char in text[:200])
