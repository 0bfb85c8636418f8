"""Runs real Terraform in one directory, with one provider, offline."""

import json
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from clouds import Cloud
from plugin_server import PluginServer
from providers import Provider
from tools import CheckError, Json, installed

LOST_PLUGIN = "(?:Plugin did not respond|Plugin error|Request cancelled)"

_schemas: dict[Provider, Json] = {}


@dataclass(frozen=True)
class Complaint:
    """An error that Terraform or a provider gave."""

    file: str
    line: int
    address: str
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.address}: {self.text}"


class RefusedError(CheckError):
    def __init__(self, provider: Provider, complaints: list[Complaint], stderr: str) -> None:
        super().__init__("\n".join([f"refused on {provider}:", *map(str, complaints), stderr[:2000]]).strip())
        self.complaints, self.stderr = complaints, stderr


class Terraform:
    def __init__(self, directory: Path, provider: Provider, cloud: Cloud, variables: Mapping[str, str] = {}) -> None:
        self.directory, self.provider, self.cloud = directory, provider, cloud
        self.home = directory / ".home"
        self.home.mkdir(parents=True, exist_ok=True)
        # An override needs no `init`, which would hash a gigabyte of provider each time.
        overrides = f'dev_overrides {{ "hashicorp/{provider.name}" = {json.dumps(str(provider.directory))} }}'
        (self.home / ".terraformrc").write_text(f"provider_installation {{\n{overrides}\n}}\n")
        # Nothing is inherited, so no real credential is within reach.
        self.environment = {
            "HOME": str(self.home),
            "CHECKPOINT_DISABLE": "1",
            "TF_LOG_SDK": "off",
            f"TF_LOG_PROVIDER_{provider.name.upper()}": "off",
            "TF_LOG_CORE": "error",
            "TF_LOG_PATH": str(self.home / "errors.log"),
            "AWS_EC2_METADATA_DISABLED": "true",
            "HTTP_PROXY": cloud.url,
            "HTTPS_PROXY": cloud.proxy,
            "SSL_CERT_FILE": str(cloud.certificate),
            # These processes are short-lived, and otherwise spend half their time collecting garbage.
            "GOGC": "400",
            **provider.environment(cloud),
            **variables,
        }
        self.server: PluginServer | None = None

    @contextmanager
    def provider_kept_running(self) -> Iterator[None]:
        """Saves starting it for each command. One process holds one configuration, so aliases rule it out."""
        code = "\n".join(path.read_text() for path in self.directory.rglob("*.tf"))
        is_in_module = any('provider "' in path.read_text() for path in self.directory.glob("*/**/*.tf"))
        if not is_in_module and not re.search(r"^  alias\s*=", code, re.MULTILINE):
            self.server = PluginServer(self.provider, self.directory, self.environment)
        try:
            yield
        finally:
            if self.server:
                self.server.stop()
            self.server = None

    def _run(self, *arguments: str, directory: Path | None = None) -> subprocess.CompletedProcess[str]:
        command = [str(installed("programs/bin/terraform")), *arguments]
        directory = directory or self.directory
        environment = self.environment | (self.server.variables() if self.server else {})
        return subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True, check=False)

    def _output(self, *arguments: str, directory: Path | None = None) -> str:
        ran = self._run(*arguments, "-no-color", directory=directory)
        if ran.returncode:
            raise CheckError(f"terraform {arguments[0]} failed on {self.provider}:\n{ran.stderr}")
        return ran.stdout

    @cached_property
    def schema(self) -> Json:
        if self.provider not in _schemas:
            (self.home / "main.tf").write_text(f'provider "{self.provider.name}" {{}}\n')
            printed = json.loads(self._output("providers", "schema", "-json", directory=self.home))
            [_schemas[self.provider]] = printed["provider_schemas"].values()
        return _schemas[self.provider]

    def block_of(self, type_name: str) -> Json:
        """The schema of a resource type, which is empty for another provider's."""
        return self.schema["resource_schemas"].get(type_name, {}).get("block", {})

    def prepare(self) -> None:
        """Points each provider block at the stand-in, and installs the local modules."""
        name, code = self.provider.name, "\n".join(path.read_text() for path in self.directory.glob("*.tf"))
        bodies = re.findall(rf'^provider "{name}" {{(\}}|.*?^\}})', code, re.MULTILINE | re.DOTALL)
        aliases = re.findall(r'^  alias\s*= "(\w+)"', "".join(bodies), re.MULTILINE)
        arguments = self.provider.arguments(self.cloud, self.schema["provider"]["block"])
        required: Json = {"features": {}} if name == "azurerm" and len(bodies) == len(aliases) else {}
        blocks = [arguments | required, *(arguments | {"alias": alias} for alias in aliases)]
        (self.directory / "offline_override.tf.json").write_text(json.dumps({"provider": {name: blocks}}))
        if re.search(r'^module "', code, re.MULTILINE):
            self.get()

    def get(self) -> None:
        self._output("get")

    def _accepted(self, *arguments: str) -> None:
        ran = self._run(*arguments, "-json", "-input=false", "-lock=false")
        if ran.returncode:
            messages = [json.loads(line) for line in ran.stdout.splitlines() if line.startswith("{")]
            diagnostics = [message["diagnostic"] for message in messages if message["type"] == "diagnostic"]
            raise RefusedError(self.provider, _errors(diagnostics), ran.stderr)

    def validate(self) -> None:
        ran = self._run("validate", "-json")
        if ran.returncode:
            raise RefusedError(self.provider, _errors(json.loads(ran.stdout)["diagnostics"]), ran.stderr)

    def apply(self) -> None:
        self._accepted("apply", "-auto-approve")

    def plan(self, *options: str, refresh: bool = False) -> Json:
        (self.directory / "saved.tfplan").unlink(missing_ok=True)
        self._accepted("plan", "-out=saved.tfplan", f"-refresh={str(refresh).lower()}", *options)
        return self._saved_plan()

    def _saved_plan(self) -> Json:
        return json.loads(self._output("show", "-json", "saved.tfplan"))

    def plan_past_errors(self) -> tuple[Json, list[Complaint]]:
        """Gives as much of the plan as could be made, and the errors. A crash is an error of the resource at fault."""
        log = self.home / "errors.log"
        log.write_text("")
        try:
            # After a crash every resource fails. One at a time, the first in the log is the cause.
            return self.plan("-parallelism=1"), []
        except RefusedError as error:
            complaints = [one for one in error.complaints if not re.match(LOST_PLUGIN, one.text)]
            if crash := re.search(rf'vertex "([^" ]+).*" error: {LOST_PLUGIN}', log.read_text()):
                complaints.append(Complaint("", 0, crash[1], "the provider crashed"))
            return self._saved_plan() if (self.directory / "saved.tfplan").exists() else {}, complaints

    def write_state(self, state: Json) -> None:
        (self.directory / "terraform.tfstate").write_text(json.dumps(state, indent=1))


def _errors(diagnostics: list[Json]) -> list[Complaint]:
    def complaint(found: Json) -> Complaint:
        place = found.get("range", {"filename": "", "start": {"line": 0}})
        text = " ".join(f"{found['summary']} {found['detail']}".split())
        return Complaint(place["filename"], place["start"]["line"], found.get("address", ""), text)

    return [complaint(found) for found in diagnostics if found["severity"] == "error"]
