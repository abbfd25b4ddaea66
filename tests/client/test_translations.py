"""Every string that a player can be shown has its Chinese, found by reading the source."""

import ast
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from gridparty_client.profile import i18n

ROOT = Path(__file__).parents[2]
PACKAGES = ("shared/gridparty", "server/gridparty_server", "client/gridparty_client")
TRANSLATED = [code for code in i18n.LANGUAGES if code != "en"]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def family(trees, ancestor):
    """The names of a class and of all that descend from it."""
    classes = [n for tree in trees.values() for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
    names = {ancestor}
    while more := {c.name for c in classes if names & set(map(name_of, c.bases))} - names:
        names |= more
    return names


def literals(node):
    """The strings that an expression can be, or None if it is not made of literals."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.IfExp) and (a := literals(node.body)) and (b := literals(node.orelse)):
        return a + b
    if isinstance(node, ast.Call) and name_of(node.func) == "N_":
        return literals(node.args[0])
    return None


def is_relayed(node):
    """Whether an expression is a template from elsewhere, such as `error.template`."""
    if isinstance(node, ast.BoolOp):
        return is_relayed(node.values[0])
    key = node.slice.value if isinstance(getattr(node, "slice", None), ast.Constant) else None
    return "template" in (name_of(node), key)


def holes(template):
    return set(i18n.HOLE.findall(template))


@dataclass
class Survey:
    places: dict = field(default_factory=lambda: defaultdict(list))
    """By template, where it is used."""
    computed: list = field(default_factory=list)
    unfilled: list = field(default_factory=list)

    @classmethod
    def of(cls, sources):
        survey, trees = cls(), {path: ast.parse(source) for path, source in sources.items()}
        errors = family(trees, "GridpartyError")
        positions = dict.fromkeys(errors | {"tr", "N_", "Preset", "Advice"}, 0)
        positions |= dict.fromkeys(family(trees, "Refusal"), 1)
        for path, tree in trees.items():
            for call in ast.walk(tree):
                if isinstance(call, ast.Call) and (name := name_of(call.func)) in positions:
                    survey.note(f"{path}:{call.lineno}", call, name, positions[name])
        return survey

    def note(self, place, call, name, position):
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        named = keywords.get("name" if name == "Preset" else "template")
        node = call.args[position] if len(call.args) > position else named
        templates = literals(node)
        if templates is None:
            built = isinstance(node, ast.JoinedStr | ast.BinOp)
            if built or (name != "tr" and not is_relayed(node)):
                self.computed.append(place)
            return
        for template in templates:
            self.places[template].append(place)
            filled_here = name not in ("N_", "Advice", "Preset") and None not in keywords
            if filled_here and holes(template) - keywords.keys():
                self.unfilled.append(place)


@pytest.fixture(scope="module")
def survey():
    paths = [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]
    return Survey.of({path.relative_to(ROOT): path.read_bytes() for path in paths})


@pytest.fixture(params=TRANSLATED)
def entries(request):
    """`(file, English, translation)`, with a key that a file repeats listed each time."""
    return [
        (path.name, english, translation)
        for path in sorted((i18n.CATALOGUES / request.param).glob("*.json"))
        for english, translation in json.loads(path.read_bytes(), object_pairs_hook=list)
    ]


def none_of(faults):
    __tracebackhide__ = True
    if faults:
        pytest.fail("\n".join(map(str, faults)), pytrace=False)


def test_no_string_lacks_a_translation(survey, entries):
    missing = survey.places.keys() - {english for _, english, text in entries if text.strip()}
    none_of(sorted(f"{survey.places[english][0]}: {english!r}" for english in missing))


def test_no_translation_is_unused(survey, entries):
    none_of([(file, english) for file, english, _ in entries if english not in survey.places])


def test_files_agree(entries):
    versions = defaultdict(dict)
    for file, english, translation in entries:
        versions[english][translation] = file
    none_of([(english, found) for english, found in versions.items() if len(found) > 1])


def test_a_translation_has_the_holes_of_its_english(entries):
    none_of([entry for entry in entries if holes(entry[1]) != holes(entry[2])])


def test_templates_are_literals(survey):
    none_of(survey.computed)


def test_every_hole_is_given_a_value(survey):
    none_of(survey.unfilled)


def test_holes_are_plain_names(survey):
    none_of([text for text in survey.places if re.search(r"\{\w*[:!.\[]|\{\}", text)])


def test_the_survey_sees_each_kind_of_use():
    source = """
class Odd(GridpartyError): ...
class Odder(Odd): ...
tr("a" if x else "b"); N_("c {n}"); errors.Odder("d"); Refusal("code", "e {n}", n=1)
Advice(template="f"); Preset("g", {}); tr(label); Odd(error.template, **error.values)
Odd(f"made {up}")
Refusal("code", sentence)
tr("h {n}")
"""
    survey = Survey.of({"x": source})
    assert sorted(survey.places) == ["a", "b", "c {n}", "d", "e {n}", "f", "g", "h {n}"]
    assert (survey.computed, survey.unfilled) == (["x:6", "x:7"], ["x:8"])
