"""The least configuration that a resource type accepts, found from its schema and from what the provider refuses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tools import Json

# Unknown in a plan and of any type, so that no validation of a value can refuse it.
ANY_VALUE = "${jsondecode(timestamp())}"
# Planning a release loads its chart, so the directory is made into one.
KNOWN_VALUES = {"helm_release": {"name": "probe", "chart": "./"}}
CHART = "apiVersion: v2\nname: probe\nversion: 1.0.0\n"
DEEPEST_BLOCK = 5
# A few types nest rules in rules, to many thousands of blocks, and would take most of the time.
MOST_BLOCKS = 400

Path = tuple[str, ...]


def blocks_of(block: Json) -> dict[str, Json]:
    return {name: one for name, one in block.get("block_types", {}).items() if name != "timeouts"}


def walk(block: Json, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    for name, one in blocks_of(block).items():
        yield (*path, name), one["block"]
        yield from walk(one["block"], (*path, name))


def _required(block: Json) -> Json:
    attributes = {name: ANY_VALUE for name, one in block.get("attributes", {}).items() if one.get("required")}
    blocks = {name: _required(one["block"]) for name, one in blocks_of(block).items() if one.get("min_items")}
    return attributes | blocks


@dataclass(eq=False)
class Probe:
    type_name: str
    # The top-level block that it is there to try, with all inside it, or "" for the type's own arguments.
    part: str
    schema: Json
    body: Json

    def add(self, path: Path) -> bool:
        """Writes an argument or a block, with what leads to it. False if that changes nothing."""
        block, body, is_new = self.schema, self.body, False
        for name in path:
            inner = blocks_of(block).get(name)
            if not inner and (name != path[-1] or name not in block.get("attributes", {})):
                return False
            is_new = name not in body
            body = body.setdefault(name, _required(inner["block"]) if inner else ANY_VALUE)
            block = inner and inner["block"]
        return is_new

    def has(self, path: Path) -> bool:
        body = self.body
        for name in path:
            body = body.get(name) if isinstance(body, dict) else None
        return body is not None

    def keep_one(self, paths: list[Path]) -> bool:
        """Takes out all but one of `paths`, preferring the part that it tries. False if that changes nothing."""
        _, *others = sorted(
            {path for path in paths if self.has(path)}, key=lambda path: (path[0] != self.part, path)
        ) or [()]
        for *parents, name in others:
            body = self.body
            for parent in parents:
                body = body.get(parent, {})
            body.pop(name, None)
        return bool(others)

    def repair(self, complaint: str) -> bool:
        """Answers an error about arguments that need or exclude each other. False if it is another."""
        # Providers list the names in any order, and which is tried first decides what is planned.
        paths = sorted(path for path in map(_path, re.findall(r"[a-z][\w.\[\]]*", _names_in(complaint))) if path)
        if re.search(r"conflicts with|only one of|cannot be specified when|attributes specified when one", complaint):
            return self.keep_one(paths) or ("No attribute" in complaint and any(map(self.add, paths)))
        if "all of `" in complaint or "must be specified when" in complaint:
            return any([self.add(path) for path in paths])
        if re.search(r"one of `|No attribute specified|must be configured|must have a configuration value", complaint):
            return not any(map(self.has, paths)) and any(map(self.add, paths))
        return False


def _names_in(complaint: str) -> str:
    """The parts of an error that name arguments, in the SDK's wording and in the framework's."""
    quoted = r'"([^"]+)"|`([^`]+)`| \[(\S+)\]|conflicts with (\S+)|Block (\S+) must'
    return " ".join("".join(groups) for groups in re.findall(quoted, complaint))


def _path(text: str) -> Path:
    return tuple(name for name in re.findall(r"\w+", text) if not name.isdigit())


def probes_of(type_name: str, schema: Json) -> Iterator[Probe]:
    yield Probe(type_name, "", schema, _required(schema) | KNOWN_VALUES.get(type_name, {}))
    inside = list(walk(schema))
    has_options = (
        path for path, block in inside if any("optional" in one for one in block.get("attributes", {}).values())
    )
    wanted = [path for path in has_options if len(path) <= DEEPEST_BLOCK and len(inside) <= MOST_BLOCKS]
    for name in blocks_of(schema):
        probe = Probe(type_name, name, schema, _required(schema))
        if any([probe.add(path) for path in wanted if path[0] == name]):
            yield probe
