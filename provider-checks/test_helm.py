"""Shows with plans on both providers what `helm-3` says that an upgrade costs."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path
from shutil import copytree

import cases
from packs import Pack
from tools import REPOSITORY, TFMOD, Json

TESTDATA = REPOSITORY / "testdata/helm-3"


def upgraded(case: str) -> tuple[list[Json], str]:
    """What the pack finds in a case, and what the plan on version 3 changes after `--unsafe`."""
    with tempfile.TemporaryDirectory() as directory:
        copy, scratch = Path(directory, "case"), Path(directory, "scratch")
        copytree(TESTDATA / case, copy)
        copytree(TESTDATA / "plans/chart", copy / "chart")
        command = [str(TFMOD), "check", "-c", str(REPOSITORY / "codemods/helm-3.hcl"), "--format=json"]
        printed = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False).stdout
        # What is left to a person would hold the upgrade.
        code = (copy / "main.tf").read_text()
        (copy / "main.tf").write_text(code.replace(".id]", ".id] # tfmod:ignore helm-3"))
        _, changes = cases.check(Pack("helm-3", TFMOD, scratch), copy, scratch)
    return json.loads(printed)["findings"], "\n".join(changes)


def said_of(findings: list[Json], subject: str) -> str:
    return "\n".join(f"{one['level']}: {one['cost'] or one['help']}" for one in findings if one["subject"] == subject)


class Costs(unittest.TestCase):
    def test_a_template_renders_other_values(self) -> None:
        findings, changes = upgraded("changed-values")
        self.assertEqual(changes.splitlines(), ['output.empty: "a,b" -> "a,,b"', 'output.twice.other: "a" -> "b"'])
        self.assertIn("unsafe: of two entries", said_of(findings, "data.helm_template.twice"))
        self.assertIn("unsafe: an empty string", said_of(findings, "data.helm_template.empty"))

    def test_an_update_of_a_release_replaces_what_watches_its_id_and_not_what_read_it(self) -> None:
        findings, changes = upgraded("watched-id")
        self.assertIn("helm_release.watches: delete and create", changes)
        self.assertIn("helm_release.reads: update", changes)
        self.assertIn("manual: In a replace_triggered_by", said_of(findings, "helm_release.app"))
