"""Takes one case across an upgrade, and finds what its plan on the new provider would change."""

import json
import shlex
import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import clouds
import plans
import states
from packs import Pack, Use
from providers import Provider
from schemas import type_at, type_of
from terraform import Terraform
from tools import CheckError, Json

SETTINGS = {"created", "refreshed", "answers", "environment", "moto"}


def _awaits_refresh(resource: Json, old: Terraform, written: Json) -> bool:
    """Whether an update only gives a default to arguments that the old provider lacks, which a refresh reads."""
    whole = type_of(old.block_of(resource["type"]))

    def is_new_default(found: plans.Difference) -> bool:
        expressions = [written]
        for name in (step for step in found.path if isinstance(step, str)):
            inner = [one[name] for one in expressions if name in one]
            expressions = [one for each in inner for one in (each if isinstance(each, list) else [each])]
        return not found.before and type_at(whole, found.path) is None and not expressions

    return resource["change"]["actions"] == ["update"] and all(map(is_new_default, plans.changed_values(resource)))


def _written(plan: Json, resource: Json) -> Json:
    """The arguments that the configuration has for a resource."""
    module = plan["configuration"]["root_module"]
    for call in resource.get("module_address", "").split("module.")[1:]:
        module = module["module_calls"][call.rstrip(".").partition("[")[0]]["module"]
    address = f"{resource['type']}.{resource['name']}"
    return next((one.get("expressions", {}) for one in module.get("resources", []) if one["address"] == address), {})


def _options(case: Path) -> list[str]:
    """What a fixture's `args` file has after `apply -c PACK`."""
    return shlex.split((case / "args").read_text())[3:] if (case / "args").exists() else []


def check(pack: Pack, case: Path, scratch: Path) -> tuple[set[Use], list[str]]:
    """Gives the safe steps that the case takes, and the changes that the upgrade brings to its plan."""
    settings = json.loads((case / "cloud.json").read_text()) if (case / "cloud.json").exists() else {}
    if unknown := settings.keys() - SETTINGS:
        raise CheckError(f"cloud.json has {sorted(unknown)}, and takes only {sorted(SETTINGS)}")
    created, is_on_moto = settings.get("created", {}), settings.get("moto", False)
    # A trial run fails at once, where the plans would take a minute to get that far.
    for copy in ("old", "new", "trial"):
        shutil.copytree(case, scratch / copy)
    if "--state" not in _options(case):
        pack.apply(scratch / "trial", _options(case))

    with ExitStack() as stack:
        cloud = stack.enter_context(clouds.mock(scratch, settings.get("answers", [])))
        if is_on_moto:
            cloud = replace(cloud, url=stack.enter_context(clouds.moto(scratch, cloud.proxy)))
        old, new = (
            Terraform(scratch / name, Provider.find(pack.provider, major), cloud, settings.get("environment", {}))
            for name, major in (("old", pack.old), ("new", pack.new))
        )
        stack.enter_context(old.provider_kept_running())
        stack.enter_context(new.provider_kept_running())
        old.prepare()
        if is_on_moto:
            old.apply()
            before = old.plan(refresh=True)
            if left := [plans.describe(one) for one in plans.resources(before) if not plans.is_unchanged(one)]:
                raise CheckError("\n  ".join([f"the plan on {old.provider} is not empty after an apply:", *left]))
            shutil.copy(old.directory / "terraform.tfstate", new.directory)
        else:
            before = states.settle(old, created)
            new.write_state(states.state_after(old, before, created, settings.get("refreshed", {})))
        taken = pack.apply(new.directory, _options(case))
        new.prepare()
        after = new.plan(refresh=is_on_moto)

    changes = [
        plans.describe(resource)
        for resource in plans.resources(after)
        if not plans.is_unchanged(resource)
        and (is_on_moto or not _awaits_refresh(resource, old, _written(after, resource)))
    ]
    outputs = plans.differences(plans.outputs(before), plans.outputs(after), ("output",))
    return taken, changes + [str(difference) for difference in outputs]
