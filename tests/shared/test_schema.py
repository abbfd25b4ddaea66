import json
import re
from pathlib import Path
from typing import get_args

import jsonschema
import pytest

from gridparty.errors import ErrorCode
from gridparty.protocol import Close
from gridparty.protocol.messages import Message
from gridparty.protocol.requests import Request
from gridparty.protocol.schema import schema
from tests.support.party import Party

DOCS = Path(__file__).parents[2] / "docs"


def test_the_published_schema_is_current():
    published = json.loads((DOCS / "protocol.schema.json").read_text())
    assert published == schema(), "python -m gridparty.protocol.schema > docs/protocol.schema.json"


def test_the_schema_accepts_real_traffic_and_no_untagged_request():
    validator = jsonschema.Draft202012Validator(schema())
    party = Party(1).start()
    party.open(0)
    for message in party.inbox[0]:
        validator.validate(message.model_dump(mode="json"))
    validator.validate({"type": "act", "n": 1, "action": {"kind": "reveal", "x": 1, "y": 1}})
    with pytest.raises(jsonschema.ValidationError):
        validator.validate({"type": "act", "n": 1, "action": {"dir": "up", "tick": 1}})


def test_the_protocol_page_names_every_type_and_code():
    words = set(re.findall(r"\w+", (DOCS / "protocol.md").read_text(encoding="utf-8")))
    types = {model.model_fields["type"].default for model in get_args(Request | Message)}
    assert {*types, *get_args(ErrorCode), *(str(code.value) for code in Close)} <= words
