"""The page's catalogues of texts, locales/page.*.json."""

import json
import re

import pytest
from driving import PACKAGE

CATALOGUES = {
    path.name: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(PACKAGE.glob("../../locales/page.*.json"))
}
ENGLISH = CATALOGUES["page.en.json"]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.glob("page/**/*.ts*"))
# Flags and values that no form offers, but that the engine's messages name.
ENGINE_LABELS = {"--confidence", "--format", "until-fit"}


def placeholders(entries):
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in entries.items()}


@pytest.mark.parametrize("name", sorted(CATALOGUES.keys() - {"page.en.json"}))
@pytest.mark.parametrize("section", ["texts", "labels"])
def test_a_translation_has_the_english_keys_and_placeholders(name, section):
    assert placeholders(CATALOGUES[name][section]) == placeholders(ENGLISH[section])


def test_no_text_is_unused():
    # A key such as suit_o is built as `suit_${suit}`, from a union of words in the types.
    types = SOURCE + "".join(path.read_text("utf-8") for path in PACKAGE.glob("package/*.ts"))

    def is_used(key):
        prefix, _, word = key.partition("_")
        is_built = f"`{prefix}_${{" in SOURCE and re.search(rf'"{word}"|\b{word}: "', types)
        return is_built or f'"{key}"' in SOURCE

    assert [key for key in ENGLISH["texts"] if not is_used(key)] == []


def test_no_label_is_unused():
    named = set(re.findall(r'"([\w-]+)"', SOURCE))
    unnamed = {key for key in ENGLISH["labels"] if not {key, key.removeprefix("--")} & named}
    assert unnamed == ENGINE_LABELS
