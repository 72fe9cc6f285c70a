"""One spec, as different people and tools write it."""

import json

import pytest
import yaml

from cuvette.load import load_text

PLAIN = """library: sim
types:
  p:
    doc: "a\\tb"
    fields:
      x: float[3]
containers:
  c: {kind: vector, of: p}
"""
AS_JSON = json.dumps(yaml.safe_load(PLAIN), indent="\t")

FORMS = {
    "a trailing ---": f"{PLAIN}---",
    "--- at both ends": f"---\n{PLAIN}---\n",
    "--- and a comment": f"{PLAIN}--- # The end.\n\n# Really.\n---\n...\n",
    "an empty document first": f"---\n# Licence.\n---\n{PLAIN}",
    "JSON indented with tabs": AS_JSON,
    "JSON with a tab after each colon": AS_JSON.replace('": ', '":\t'),
    "JSON that starts with a tab": f"\t{AS_JSON}\t",
    "a tab after each colon": PLAIN.replace(": ", ":\t"),
    "tabs at the ends of lines": PLAIN.replace("\n", "\t\n"),
    "tabs before comments": PLAIN.replace("\n", "\t# a\n\t# b\n"),
    "lines of tabs": PLAIN.replace("\n", "\n\t \t\n"),
    "a real tab in quotes": PLAIN.replace("\\t", "\t"),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_the_form_changes_nothing(text):
    assert repr(load_text(text)) == repr(load_text(PLAIN))
