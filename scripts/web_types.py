"""Write the protocol's types for `tsc`, as the global namespace `Wire`, to build/wire.d.ts."""

import json
import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from pydantic.json_schema import models_json_schema

from gridparty import protocol
from gridparty.protocol.messages import Output
from gridparty.protocol.schema import schema

TARGET = Path(__file__).parents[1] / "build" / "wire.d.ts"
PLAIN = {"integer": "number", "number": "number", "string": "string"} | {
    name: name for name in ("boolean", "null")
}


def identifier(name: str) -> str:
    return re.sub(r"\W", "_", name)


def typescript(node: dict[str, Any] | bool) -> str:
    """The type of the JSON that a schema describes."""
    if isinstance(node, bool):
        return "any"
    if "$ref" in node:
        return identifier(node["$ref"].rpartition("/")[2])
    if "const" in node or "enum" in node:
        return " | ".join(map(json.dumps, node.get("enum") or [node["const"]]))
    if options := node.get("anyOf") or node.get("oneOf"):
        return " | ".join(map(typescript, options))
    if "prefixItems" in node:
        return f"[{', '.join(map(typescript, node['prefixItems']))}]"
    if node.get("type") == "array":
        return f"Array<{typescript(node.get('items', True))}>"
    if "properties" in node:
        fields = (
            f"{json.dumps(name)}{'' if name in node.get('required', ()) else '?'}: {typescript(of)}"
            for name, of in node["properties"].items()
        )
        return f"{{ {'; '.join(fields)} }}"
    if node.get("type") == "object":
        return f"{{ [key: string]: {typescript(node.get('additionalProperties', True))} }}"
    return PLAIN.get(node.get("type", ""), "any")


def definitions() -> dict[str, Any]:
    """The protocol's schema, and every page of JSON that the server writes."""
    for module in iter_modules(protocol.__path__):
        import_module(f"{protocol.__name__}.{module.name}")
    _, pages = models_json_schema([(page, "serialization") for page in Output.__subclasses__()])
    found: dict[str, Any] = pages["$defs"] | schema()["$defs"]
    return found


def main() -> None:
    lines = (
        f"  type {identifier(name)} = {typescript(node)};\n" for name, node in definitions().items()
    )
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(f"declare namespace Wire {{\n{''.join(lines)}}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
