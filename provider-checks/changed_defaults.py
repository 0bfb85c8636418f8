#!/usr/bin/env python3
"""Plans a minimal resource of each type on two major versions of a provider, and lists the defaults that differ."""

import argparse
import json
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import clouds
import plans
from probes import CHART, Probe, probes_of
from providers import Provider
from terraform import RefusedError, Terraform
from tools import CheckError, Json

# Terraform takes much longer for one large batch than for several.
BATCH = 500
MOST_REPAIRS = 6
# A difference that more types than this share is listed once.
WIDESPREAD = 25
PROBE_NAME = re.compile(r"\bprobe(\d+)")
REQUIRED, ABSENT = "(required)", "(no such argument)"

# For each type, what each argument that is left out is planned as, by its dotted path.
Defaults = dict[str, dict[str, str]]


def _write(terraform: Terraform, probes: list[Probe]) -> None:
    """Gives each probe a file, by which an error is traced back to it."""
    for file in terraform.directory.glob("probe*.tf.json"):
        file.unlink()
    for index, probe in enumerate(probes):
        code = {"resource": {probe.type_name: {f"probe{index}": probe.body}}}
        (terraform.directory / f"probe{index}.tf.json").write_text(json.dumps(code))


def _attempt(terraform: Terraform, probes: list[Probe], repaired: list[Probe]) -> Iterator[tuple[Probe, Json]]:
    """Plans what it can of `probes`. One that is refused or crashes the provider does not take the others with it."""
    while probes:
        _write(terraform, probes)
        plan, complaints = terraform.plan_past_errors()
        done = {int(one["name"].removeprefix("probe")): plans.planned(one["change"]) for one in plans.resources(plan)}
        yield from ((probes[at], values) for at, values in done.items())
        refused = defaultdict(list)
        for complaint in sorted(complaints, key=lambda one: one.text):
            if not (numbered := PROBE_NAME.search(f"{complaint.address} {complaint.file}")):
                raise RefusedError(terraform.provider, [complaint], "")
            refused[int(numbered[1])].append(complaint)
        if not done and not refused:
            raise CheckError(f"{terraform.provider} planned nothing, and did not say why")
        repaired += [probes[at] for at, found in refused.items() if any([probes[at].repair(one.text) for one in found])]
        probes = [probe for at, probe in enumerate(probes) if at not in done and at not in refused]


def _planned(terraform: Terraform, probes: list[Probe]) -> Iterator[tuple[Probe, Json]]:
    for _ in range(MOST_REPAIRS):
        repaired: list[Probe] = []
        for start in range(0, len(probes), BATCH):
            yield from _attempt(terraform, probes[start : start + BATCH], repaired)
        probes = repaired


def _left_out(block: Json, body: Json, values: Json, prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, attribute in block.get("attributes", {}).items():
        value = values.get(name)
        if attribute.get("required"):
            yield prefix + name, REQUIRED
        elif attribute.get("optional") and name not in body:
            yield (
                prefix + name,
                value if value == plans.UNKNOWN else json.dumps(None if value in ("", [], {}) else value),
            )
    for name, inner in block.get("block_types", {}).items():
        value = values.get(name)
        instance = value[0] if value and isinstance(value, list) else value
        if name in body and isinstance(instance, dict):
            yield from _left_out(inner["block"], body[name], instance, f"{prefix}{name}.")
        elif name not in body:
            yield prefix + name, plans.UNKNOWN if value == plans.UNKNOWN else "null"


def defaults_of(terraform: Terraform, prefix: str) -> Defaults:
    (terraform.directory / "Chart.yaml").write_text(CHART)
    with terraform.provider_kept_running():
        terraform.prepare()
        types = [name for name in terraform.schema["resource_schemas"] if name.startswith(prefix)]
        probes = [probe for name in types for probe in probes_of(name, terraform.block_of(name))]
        planned = list(_planned(terraform, probes))
    print(f"{terraform.provider}: planned {len(planned)} of {len(probes)} configurations", file=sys.stderr)
    found: Defaults = defaultdict(dict)
    # The barest configuration comes last, and so decides.
    for probe, values in sorted(planned, key=lambda one: one[0].part, reverse=True):
        found[probe.type_name].update(_left_out(probe.schema, probe.body, values))
    return found


def _has(block: Json, path: str) -> bool:
    *parents, name = path.split(".")
    for parent in parents:
        block = block.get("block_types", {}).get(parent, {}).get("block", {})
    return name in block.get("attributes", {}) or name in block.get("block_types", {})


def compare(old: Terraform, before: Defaults, new: Terraform, after: Defaults, prefix: str) -> Iterator[str]:
    shared = {name for name in old.schema["resource_schemas"] if name.startswith(prefix) and new.block_of(name)}
    planned = sorted(before.keys() & after.keys())
    yield f"# {old.provider} to {new.provider}: planned {len(planned)} of the {len(shared)} types that both have"
    sections: dict[str, dict[str, list[str]]] = {
        title: defaultdict(list)
        for title in ("Changed defaults", "No longer computed", "Now computed", "Now required", "New, with a default")
    }
    for name in planned:
        for path, now in after[name].items():
            was = before[name].get(path, now if _has(old.block_of(name), path) else ABSENT)
            if was in (now, REQUIRED) or (was == ABSENT and now in ("null", plans.UNKNOWN, REQUIRED)):
                continue
            by_now = {REQUIRED: "Now required", plans.UNKNOWN: "Now computed"}
            by_was = {ABSENT: "New, with a default", plans.UNKNOWN: "No longer computed"}
            sections[by_now.get(now) or by_was.get(was, "Changed defaults")][f"{path}: {was} -> {now}"].append(name)
    for title, changes in sections.items():
        yield f"\n## {title}"
        named = {change: [f"({len(all)} types)"] if len(all) > WIDESPREAD else all for change, all in changes.items()}
        yield from sorted(f"{name} {change}" for change, names in named.items() for name in names)
    yield "\n## Not planned"
    yield from sorted(shared.difference(planned))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("provider", help="such as aws")
    parser.add_argument(
        "majors", nargs="+", type=int, metavar="MAJOR", help="two or more; each is held against the next"
    )
    parser.add_argument("--types", default="", metavar="PREFIX", help="plan only the types that start with this")
    options = parser.parse_args()
    if len(options.majors) < 2:
        parser.error("name at least two major versions")
    providers = [Provider.find(options.provider, major) for major in options.majors]
    with tempfile.TemporaryDirectory() as scratch, clouds.mock(Path(scratch)) as cloud:
        runs = [Terraform(Path(scratch, str(provider.major)), provider, cloud) for provider in providers]
        with ThreadPoolExecutor() as pool:
            found = pool.map(lambda terraform: (terraform, defaults_of(terraform, options.types)), runs)
            for before, after in pairwise(found):
                print(*compare(*before, *after, options.types), "", sep="\n", flush=True)


if __name__ == "__main__":
    try:
        main()
    except CheckError as error:
        sys.exit(f"error: {error}")
