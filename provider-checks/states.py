"""Writes the state that applying a configuration would have left, with no cloud to apply it to."""

from collections.abc import Mapping

import plans
from clouds import AWS_ACCOUNT, AZURE_ID
from schemas import type_at, type_of
from terraform import Terraform
from tools import CheckError, Json

# Each round makes one more link of a chain of references known.
MOST_ROUNDS = 6


def overlaid(value: Json, overlay: Json) -> Json:
    """Objects are merged by name, and lists of equal length by position."""
    if isinstance(value, dict) and isinstance(overlay, dict):
        return value | {name: overlaid(value.get(name), inner) for name, inner in overlay.items()}
    if isinstance(value, list) and isinstance(overlay, list) and len(value) == len(overlay):
        return [overlaid(*pair) for pair in zip(value, overlay, strict=True)]
    return overlay


def _made_up(resource: Json, name: str, kind: Json) -> Json:
    """Strings differ from each other, so that reading the wrong attribute shows."""
    if kind != "string":
        empty: Json = {"bool": False, "number": 0, "list": [], "set": [], "map": {}}
        return empty.get(kind[0] if isinstance(kind, list) else kind)
    provider, _, short_type = resource["type"].partition("_")
    text = f"{short_type}-{resource['name']}{resource.get('index', '')}-{name}".replace("_", "-")
    if name.endswith("arn"):
        return f"arn:aws:{short_type.split('_')[0]}:us-east-1:{AWS_ACCOUNT}:{text}"
    if (provider, name) == ("azurerm", "id"):
        return f"/subscriptions/{AZURE_ID}/resourceGroups/mock/providers/Microsoft.Mock/mocks/{text}"
    return text


def _applied(resource: Json, whole: Json) -> Json:
    def filled(value: Json, earlier: Json, path: tuple[str | int, ...]) -> Json:
        if value == plans.UNKNOWN:
            name = next(step for step in reversed(path) if isinstance(step, str))
            return earlier if earlier is not None else _made_up(resource, name, type_at(whole, path))
        if isinstance(value, dict):
            return {name: filled(inner, (earlier or {}).get(name), (*path, name)) for name, inner in value.items()}
        if isinstance(value, list):
            known = dict(enumerate(earlier or []))
            return [filled(inner, known.get(index), (*path, index)) for index, inner in enumerate(value)]
        return value

    return filled(plans.planned(resource["change"]), resource["change"]["before"], ())


def state_after(terraform: Terraform, plan: Json, *overlays: Mapping[str, Json]) -> Json:
    """Each overlay has, by address or by type, values that the cloud would have given."""
    written: dict[tuple[str, str, str], Json] = {}
    unused = {key for overlay in overlays for key in overlay}
    for resource in plans.resources(plan):
        module, type_name = resource.get("module_address", ""), resource["type"]
        if not terraform.block_of(type_name):
            raise CheckError(f"{resource['address']} is not a resource of {terraform.provider}")
        values = _applied(resource, type_of(terraform.block_of(type_name)))
        for overlay in overlays:
            for key in (type_name, resource["address"]):
                values = overlaid(values, overlay.get(key, {}))
                unused.discard(key)
        entry = {
            "module": module,
            "mode": "managed",
            "type": type_name,
            "name": resource["name"],
            "provider": f'provider["{resource["provider_name"]}"]',
            "instances": [],
        }
        version = terraform.schema["resource_schemas"][type_name]["version"]
        instance = {"index_key": resource.get("index"), "schema_version": version, "attributes": values}
        written.setdefault((module, type_name, resource["name"]), entry)["instances"].append(instance)
    if unused:
        raise CheckError(f"values are given for {', '.join(sorted(unused))}, which the plan does not have")
    return {"version": 4, "serial": 1, "lineage": "offline", "outputs": {}, "resources": list(written.values())}


def settle(terraform: Terraform, created: Mapping[str, Json]) -> Json:
    """Writes a state from which the plan is empty, and gives that plan."""
    plan, state = terraform.plan(), None
    for _ in range(MOST_ROUNDS):
        earlier, state = state, state_after(terraform, plan, created)
        if state == earlier:
            break
        terraform.write_state(state)
        plan = terraform.plan()
        if all(map(plans.is_unchanged, plans.resources(plan))):
            return plan
    left = [plans.describe(resource) for resource in plans.resources(plan) if not plans.is_unchanged(resource)]
    raise CheckError("\n  ".join([f"no written state gives an empty plan on {terraform.provider}:", *left]))
