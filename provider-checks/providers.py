"""The installed providers, and what makes each one talk only to a stand-in."""

from dataclasses import dataclass
from pathlib import Path

from clouds import AZURE_ID, Cloud
from tools import TOOLS, CheckError, Json

# A major version that an earlier release serves when a variable is set.
PREVIEWS = {("azurerm", 5): (4, "ARM_FIVEPOINTZERO_BETA")}

# moto closes each connection after its answer, and under load the provider may lose the answer to that.
AWS_ATTEMPTS = 5


@dataclass(frozen=True)
class Provider:
    name: str
    major: int
    directory: Path
    preview_variable: str | None = None

    @staticmethod
    def find(name: str, major: int) -> "Provider":
        """The newest installed release of that major version, or else its preview."""
        for served_by, variable in ((major, None), PREVIEWS.get((name, major), (major, None))):
            releases = [path for path in TOOLS.glob(f"{name}-{served_by}.*") if path.is_dir()]
            if releases:
                newest = max(releases, key=lambda path: [int(part) for part in path.name.split("-")[-1].split(".")])
                return Provider(name, major, newest, variable)
        raise CheckError(f"version {major} of {name} is not under {TOOLS}; .ci/install-tools installs providers")

    def __str__(self) -> str:
        return self.directory.name + (f" as a preview of {self.major}" if self.preview_variable else "")

    def environment(self, cloud: Cloud) -> dict[str, str]:
        """Made-up credentials. In variables, they suit every provider block, and leave its arguments free."""
        azure = {
            "ARM_METADATA_HOSTNAME": cloud.tls_host,
            "ARM_CLIENT_ID": AZURE_ID,
            "ARM_CLIENT_SECRET": "mock",
            "ARM_TENANT_ID": AZURE_ID,
            "ARM_SUBSCRIPTION_ID": AZURE_ID,
            "ARM_USE_CLI": "false",
            "ARM_USE_MSI": "false",
        }
        unregistered = (
            {"ARM_SKIP_PROVIDER_REGISTRATION": "true"}
            if self.major <= 3
            else {"ARM_RESOURCE_PROVIDER_REGISTRATIONS": "none"}
        )
        # These would ask Azure for its regions and services.
        validations = ("_LOCATIONS", "_RESOURCE_PROVIDERS") if self.major >= 4 else ("",)
        unvalidated = {f"ARM_PROVIDER_ENHANCED_VALIDATION{suffix}": "false" for suffix in validations}
        cluster = {"KUBE_HOST": cloud.url, "KUBE_TOKEN": "mock"}
        known = {
            "aws": {
                "AWS_ACCESS_KEY_ID": "mock",
                "AWS_SECRET_ACCESS_KEY": "mock",
                "AWS_REGION": "us-east-1",
                "AWS_ENDPOINT_URL": cloud.url,
                "AWS_MAX_ATTEMPTS": str(AWS_ATTEMPTS),
            },
            "azuread": azure,
            "azurerm": azure | unregistered | unvalidated,
            "google": {
                "GOOGLE_OAUTH_ACCESS_TOKEN": "mock",
                "GOOGLE_PROJECT": "mock-project",
                "GOOGLE_REGION": "us-central1",
                "GOOGLE_ZONE": "us-central1-a",
                "GCE_METADATA_HOST": cloud.url.removeprefix("http://"),
            },
            "helm": cluster,
            "kubernetes": cluster,
            "local": {},
            "null": {},
            "random": {},
            "tls": {},
        }
        if self.name not in known:
            raise CheckError(f"providers.py does not say how to keep {self.name} offline")
        return known[self.name] | ({self.preview_variable: "true"} if self.preview_variable else {})

    def arguments(self, cloud: Cloud, schema: Json) -> Json:
        """What a provider block needs that no variable can give. `schema` is that block's."""
        if self.name == "google":
            return {name: f"{cloud.url}/v1/" for name in schema["attributes"] if name.endswith("_custom_endpoint")}
        if self.name != "aws":
            return {}
        # Version 4 does not read AWS_ENDPOINT_URL.
        services = schema["block_types"]["endpoints"]["block"]["attributes"] if self.major <= 4 else ()
        return {"s3_use_path_style": True, "max_retries": AWS_ATTEMPTS, "endpoints": dict.fromkeys(services, cloud.url)}
