"""Reads the JSON form of a provider's schema."""

from tools import Json


def type_of(block: Json) -> Json:
    """The type of a block's value, in the notation that attributes have, such as `["list", "string"]`."""

    def nested(inner: Json, mode: str) -> Json:
        return type_of(inner) if mode in ("single", "group") else [mode, type_of(inner)]

    def of_attribute(attribute: Json) -> Json:
        inner = attribute.get("nested_type")
        return nested(inner, inner["nesting_mode"]) if inner else attribute["type"]

    attributes = {name: of_attribute(attribute) for name, attribute in block.get("attributes", {}).items()}
    blocks = {name: nested(one["block"], one["nesting_mode"]) for name, one in block.get("block_types", {}).items()}
    return ["object", attributes | blocks]


def type_at(whole: Json, path: tuple[str | int, ...]) -> Json:
    """The type of the part at `path`, or None where there is no such part."""
    for step in path:
        if not isinstance(whole, list):
            return None
        whole = whole[1].get(step) if whole[0] == "object" else whole[1]
    return whole
