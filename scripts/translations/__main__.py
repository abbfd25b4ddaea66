"""List, add and tidy translations."""

import argparse
import sys

from scripts.translations.catalogues import Language, forms
from scripts.translations.survey import Survey


def check(language: Language, paths: list[str]) -> int:
    """Print what the source under `paths` lacks, as lines for `add`, and what is wrong."""
    survey, known = language.survey, {key: text for _, key, text in language.entries()}

    def asked(place: str) -> bool:
        return place.startswith(tuple(paths)) or not paths

    lines = [
        f"{forms(key)[0]} => {' | '.join(forms(known.get(key, '')))}".replace("\n", "\\n")
        for key in language.missing()
        if any(map(asked, survey.places[key]))
    ]
    lines += [f"# {place}: not a literal" for place in filter(asked, survey.computed)]
    lines += [f"# {place}: a hole has no value" for place in filter(asked, survey.unfilled)]
    if not paths:
        lines += [f"# {subject}.po: unused: {key!r}" for subject, key in language.unused()]
        lines += [f"# {fault}" for fault in language.faults()]
    print("\n".join(lines) or "Nothing is missing.")
    return 1 if lines else 0


def add(language: Language, subject: str) -> int:
    """Read `English => translation` lines into one file."""
    keys = {forms(key)[0]: key for key in language.survey.places}
    missing, entries = set(language.missing()), language.files.setdefault(subject, {})
    for line in sys.stdin.read().splitlines():
        english, arrow, text = line.replace("\\n", "\n").partition(" => ")
        if not arrow or not text.strip():
            continue
        if (key := keys.get(english)) is None:
            print(f"Nothing uses {english!r}.")
        elif key in missing or key in entries:
            entries[key] = text if isinstance(key, str) else tuple(text.split(" | "))
    language.save(subject)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.translations", description=__doc__)
    parser.add_argument("--language", default="zh_CN")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help=check.__doc__).add_argument("paths", nargs="*")
    commands.add_parser("add", help=add.__doc__).add_argument("subject")
    commands.add_parser("tidy", help=Language.tidy.__doc__)
    arguments = parser.parse_args()
    language = Language(arguments.language, Survey.of_project())
    if arguments.command == "check":
        return check(language, arguments.paths)
    if arguments.command == "add":
        return add(language, arguments.subject)
    language.tidy()
    for subject in language.files:
        language.save(subject)
    return 0


if __name__ == "__main__":
    sys.exit(main())
