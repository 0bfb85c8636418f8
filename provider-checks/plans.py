"""Reads the JSON form of a plan."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from tools import Json

UNKNOWN = "(known after apply)"


@dataclass(frozen=True)
class Difference:
    path: tuple[str | int, ...]
    before: Json
    after: Json

    def __str__(self) -> str:
        before, after = (value if value == UNKNOWN else json.dumps(value) for value in (self.before, self.after))
        return f"{'.'.join(map(str, self.path))}: {before} -> {after}"


def resources(plan: Json) -> list[Json]:
    """The changes to managed resources, including those that do nothing."""
    return [resource for resource in plan.get("resource_changes", []) if resource["mode"] == "managed"]


def planned(change: Json) -> Json:
    """The value after a change, with `UNKNOWN` where it is not known."""

    def merged(known: Json, unknown: Json) -> Json:
        if unknown is True:
            return UNKNOWN
        if isinstance(unknown, dict) and isinstance(known, dict):
            return {name: merged(known.get(name), unknown.get(name)) for name in known | unknown}
        if isinstance(unknown, list) and isinstance(known, list):
            return [merged(*pair) for pair in zip(known, unknown, strict=True)]
        return known

    return merged(change["after"], change["after_unknown"])


def differences(before: Json, after: Json, path: tuple[str | int, ...] = ()) -> Iterator[Difference]:
    if isinstance(before, dict) and isinstance(after, dict):
        for name in sorted(before | after):
            yield from differences(before.get(name), after.get(name), (*path, name))
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from differences(*pair, (*path, index))
    elif before != after:
        yield Difference(path, before, after)


def changed_values(resource: Json) -> list[Difference]:
    """Once anything changes, providers on the older SDK also turn nulls into empty values. Those are left out."""
    found = list(differences(resource["change"]["before"], planned(resource["change"])))
    return [one for one in found if one.before or one.after] or found


def is_unchanged(resource: Json) -> bool:
    """An update that changes no value only marks one as sensitive, and a written state has no marks."""
    actions = resource["change"]["actions"]
    return actions in (["no-op"], ["forget"]) or (actions == ["update"] and not changed_values(resource))


def describe(resource: Json) -> str:
    change = resource["change"]
    found = changed_values(resource) if change["before"] and change["after"] else []
    forced = [f"replaced for {'.'.join(map(str, path))}" for path in change.get("replace_paths", [])]
    details = forced + [str(one) for one in found if not forced or one.after != UNKNOWN]
    return "\n    ".join([f"{resource['address']}: {' and '.join(change['actions'])}", *details])


def outputs(plan: Json) -> Json:
    return {name: planned(change) for name, change in plan.get("output_changes", {}).items()}
