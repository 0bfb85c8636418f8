"""Prints which arguments of a provider's types need or exclude one another. `schemas/regenerate` calls it.

Usage: ask_combinations.py NAME MAJOR
"""

import re
import sys
import tempfile
from pathlib import Path

from clouds import mock
from combinations import Body, Inquiry
from providers import Provider
from terraform import LOST_PLUGIN, Complaint, RefusedError, Terraform

BODIES_IN_A_RUN = 3000
# Terraform validates this many at a time.
BODIES_AT_ONCE = 10
Question = tuple[Inquiry, Body]


def ask(terraform: Terraform, questions: list[Question]) -> None:
    # A file for each, since Terraform parses the whole file again for each error in it.
    files = {f"p{index}.tf": (inquiry, inquiry.lines(body)) for index, (inquiry, body) in enumerate(questions)}
    complaints: dict[str, list[Complaint]] = {name: [] for name in files}
    for name, (_, lines) in files.items():
        (terraform.directory / name).write_text("".join(f"{text}\n" for _, text in lines).replace("NAME", name[:-3], 1))
    log = terraform.home / "errors.log"
    log.write_text("")
    try:
        terraform.validate()
    except RefusedError as error:
        if stray := [one for one in error.complaints if one.file not in files]:
            raise RefusedError(terraform.provider, stray, error.stderr) from None
        for one in error.complaints:
            complaints[one.file].append(one)
    lost: dict[str, Question] = {}
    for (name, (inquiry, lines)), question in zip(files.items(), questions, strict=True):
        (terraform.directory / name).unlink()
        if any(re.match(LOST_PLUGIN, one.text) for one in complaints[name]):
            lost[name] = question
        else:
            inquiry.learn([path for path, _ in lines], [(one.text, lines[one.line - 1][0]) for one in complaints[name]])
    if lost and len(questions) == 1:
        print(f"{terraform.provider} crashes on a body of {questions[0][0].type_name}", file=sys.stderr)
    elif lost:
        # All fail after a crash, and its cause is among the first in the log.
        logged = [f"{name}.tf" for name in re.findall(rf'vertex "\S+\.(p\d+).*" error: {LOST_PLUGIN}', log.read_text())]
        ordered = [lost[name] for name in dict.fromkeys([*logged, *lost]) if name in lost]
        first = min(BODIES_AT_ONCE, (len(ordered) + 1) // 2)
        for part in filter(None, (ordered[:first], ordered[first:])):
            ask(terraform, part)


def main(name: str, major: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, mock(Path(scratch)) as cloud:
        terraform = Terraform(Path(scratch), Provider.find(name, int(major)), cloud)
        with terraform.provider_kept_running():
            inquiries = [
                Inquiry(kind, type_name, schema["block"])
                for kind, key in (("data", "data_source_schemas"), ("resource", "resource_schemas"))
                for type_name, schema in terraform.schema.get(key, {}).items()
            ]
            while questions := [(inquiry, body) for inquiry in inquiries for body in inquiry.untried()]:
                print(f"{terraform.provider}: validating {len(questions)} bodies", file=sys.stderr)
                for start in range(0, len(questions), BODIES_IN_A_RUN):
                    ask(terraform, questions[start : start + BODIES_IN_A_RUN])
    for inquiry in inquiries:
        for rule in inquiry.confirmed():
            print(f"{'data.' * (inquiry.kind == 'data')}{inquiry.type_name}:{rule}")


if __name__ == "__main__":
    main(*sys.argv[1:])
