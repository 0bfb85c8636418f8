"""Shows that the checks can fail, on the smallest real provider."""

import io
import json
import subprocess
import tempfile
import textwrap
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import cases
import clouds
import corpus
import safe_steps
from packs import Pack
from tools import REPOSITORY, TFMOD

PACK = """\
codemod "trial" {
  requires = { azuread = ">= 3.0" }

  upgrade "azuread" {
    from = 2
    to   = 3
  }

  resource "azuread_group" "azuread_user" {
%s
  }
}
"""
CASE = """\
terraform {
  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 2.0" }
  }
}

resource "azuread_group" "main" {
  display_name     = "main"
  security_enabled = true
}

output "address" {
  value = azuread_group.main.mail
}
"""
HARMLESS = 'set "prevent_duplicate_names" { value = false }'


def checked(*steps: str) -> tuple[bool, str]:
    """The verdict on a pack with those steps, and what is printed."""
    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor() as pool:
        codemods, case, scratch = (Path(directory, name) for name in ("codemods", "case", "scratch"))
        body = textwrap.indent("\n".join(steps), "    ")
        for file, text in ((codemods / "trial.hcl", PACK % body), (case / "main.tf", CASE)):
            file.parent.mkdir()
            file.write_text(text)
        (case / "cloud.json").write_text(json.dumps({"created": {"azuread_group": {"id": clouds.AZURE_ID}}}))
        pack = Pack("trial", TFMOD, scratch, codemods)
        with redirect_stdout(io.StringIO()) as printed:
            passes = safe_steps.report(pack, {case: pool.submit(cases.check, pack, case, scratch)}, is_whole=True)
    return passes, printed.getvalue()


class SafeSteps(unittest.TestCase):
    def test_a_step_that_changes_the_plan_fails(self) -> None:
        passes, printed = checked('set "description" { value = "new" }', 'redirect "mail" { to = "object_id" }')
        self.assertFalse(passes)
        self.assertIn('description: null -> "new"', printed)
        self.assertIn('output.address: "group-main-mail" -> "group-main-object-id"', printed)

    def test_a_type_that_no_case_has_is_not_held(self) -> None:
        passes, printed = checked(HARMLESS)
        self.assertFalse(passes)
        self.assertIn("not held: codemods/trial.hcl:10: resource azuread_user", printed)
        self.assertIn("1 held by a plan / 0 by source / 2 safe steps", printed)

    def test_the_source_holds_what_no_case_takes(self) -> None:
        passes, printed = checked("# source: internal/services/users/user_resource.go", HARMLESS, 'remove "theme" {}')
        self.assertTrue(passes, printed)
        self.assertIn("1 held by a plan / 1 by source / 2 safe steps", printed)


class Corpus(unittest.TestCase):
    def test_a_module_that_its_caller_holds_is_fixed_apart_and_named_if_it_breaks(self) -> None:
        steps = '    set "visibility" { value = "Nowhere" }\n    report "theme" { message = "Gone." }'
        group = 'resource "azuread_group" "main" {\n  display_name     = "main"\n  security_enabled = true\n%s}\n'
        files = {
            "trial.hcl": PACK % steps,
            "repo/main.tf": CASE + 'module "held" {\n  source = "./held"\n}\nmodule "free" {\n  source = "./free"\n}\n',
            "repo/held/main.tf": group % '  theme            = "Blue"\n',
            "repo/free/main.tf": group % "",
        }
        with tempfile.TemporaryDirectory() as directory, clouds.mock(scratch := Path(directory).resolve()) as cloud:
            for name, text in files.items():
                (scratch / name).parent.mkdir(exist_ok=True)
                (scratch / name).write_text(text)
            command: list[str | Path] = [TFMOD, "apply", "--format=json", "-c", scratch / "trial.hcl"]
            trial = corpus.Trial(command, "azuread", start=2, majors=[3, 2], is_apart=True, most=None)
            with redirect_stdout(io.StringIO()) as counts, redirect_stderr(io.StringIO()) as broken:
                passes = corpus.check(scratch / "repo", trial, corpus.Validator("azuread", scratch, cloud))
        self.assertFalse(passes)
        self.assertEqual(counts.getvalue(), "| repo | 3 | 1 | 1 | 1 | 0 |\n")
        self.assertRegex(broken.getvalue(), r"free: refused on azuread-3\S*\n.*Nowhere")


class ChangedDefaults(unittest.TestCase):
    def test_it_looks_into_blocks_and_repairs_what_is_refused(self) -> None:
        command = [str(REPOSITORY / "provider-checks/changed_defaults.py"), "azuread", "2", "3"]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        self.assertIn("planned 52 of the 52 types", printed)
        self.assertIn('azuread_named_location country.country_lookup_method: (no such argument) -> "clientIp', printed)
        self.assertIn("azuread_service_principal client_id: (known after apply) -> (required)", printed)
