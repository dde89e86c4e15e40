"""Describe the variants."""

import json
import textwrap
from collections.abc import Sequence

from vcpgn.rules.features import Variant
from vcpgn.variants import find_rule_set


def variants_text(variants: Sequence[Variant]) -> str:
    return "\n".join(_describe(variant) for variant in variants)


def _describe(variant: Variant) -> str:
    details = [variant.summary]
    if variant.aliases:
        details.append(f"Also called: {', '.join(variant.aliases)}")
    for option in variant.options:
        default = f"The default is {option.choices[0]}."
        details.append(f"{option.key}={'|'.join(option.choices)}: {option.help}. {default}")
    lines = [variant.name + (f" ({variant.inventor})" if variant.inventor else "")]
    lines += [
        textwrap.fill(each, 88, initial_indent="  ", subsequent_indent="    ") for each in details
    ]
    return "\n".join(lines) + "\n"


def variants_json(variants: Sequence[Variant]) -> str:
    data = [
        {
            "name": variant.name,
            "summary": variant.summary,
            "inventor": variant.inventor or None,
            "aliases": list(variant.aliases),
            "start_fen": find_rule_set(variant.name).start_fen(),
            "options": {
                option.key: {
                    "default": option.choices[0],
                    "choices": option.choices,
                    "help": option.help,
                }
                for option in variant.options
            },
        }
        for variant in variants
    ]
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
