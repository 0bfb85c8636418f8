"""Keeps a provider running between commands. Terraform starts one several times for each, at seconds a time."""

import json
import subprocess
from collections.abc import Mapping
from pathlib import Path

from providers import Provider
from tools import CheckError

# The same for every provider: it tells one that it is not being run by hand.
HANDSHAKE = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5,6",
}


class PluginServer:
    def __init__(self, provider: Provider, directory: Path, environment: Mapping[str, str]) -> None:
        self.provider, self.directory, self.environment = provider, directory, environment
        self.process: subprocess.Popen[str] | None = None
        self.address = ""

    def variables(self) -> dict[str, str]:
        """What makes Terraform use it. It is started first if it is not running, as after a crash."""
        if self.process is None or self.process.poll() is not None:
            self._start()
        return {"TF_REATTACH_PROVIDERS": self.address}

    def _start(self) -> None:
        self.stop()
        binary = next(self.provider.directory.glob("terraform-provider-*"))
        self.process = subprocess.Popen(
            [binary],
            cwd=self.directory,
            env={**self.environment, **HANDSHAKE},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        greeting = self.process.stdout.readline().split("|") if self.process.stdout else []
        if len(greeting) < 5:
            raise CheckError(f"{self.provider} did not start")
        _, version, network, socket, protocol, *_ = greeting
        address = {
            "Protocol": protocol.strip(),
            "ProtocolVersion": int(version),
            "Pid": self.process.pid,
            # Terraform then leaves it running.
            "Test": True,
            "Addr": {"Network": network, "String": socket},
        }
        self.address = json.dumps({f"registry.terraform.io/hashicorp/{self.provider.name}": address})

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None
