"""The servers on loopback that stand in for a cloud: a mock that only signs providers in, and moto."""

import base64
import json
import re
import ssl
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools import CheckError, Json, installed

AWS_ACCOUNT = "123456789012"
AZURE_ID = "11111111-1111-1111-1111-111111111111"


@dataclass(frozen=True)
class Cloud:
    url: str
    # Azure's providers sign in only over TLS.
    tls_host: str
    certificate: Path
    # The mock itself, which passes nothing on.
    proxy: str


def _sign_in_answers(tls_url: str) -> list[Json]:
    claims = {"oid": AZURE_ID, "tid": AZURE_ID, "appid": AZURE_ID, "idtyp": "app", "exp": 2**32}
    parts = (base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") for part in ({}, claims, {}))
    metadata = {
        "name": "AzureCloud",
        "resourceManager": tls_url,
        "microsoftGraphResourceId": tls_url,
        "authentication": {
            "loginEndpoint": tls_url,
            "audiences": [tls_url],
            "tenant": "common",
            "identityProvider": "AAD",
        },
        "suffixes": {"keyVaultDns": "vault.azure.net", "storage": "core.windows.net"},
    }
    identity = (
        "<GetCallerIdentityResponse><GetCallerIdentityResult>"
        f"<Arn>arn:aws:iam::{AWS_ACCOUNT}:user/mock</Arn><UserId>mock</UserId><Account>{AWS_ACCOUNT}</Account>"
        "</GetCallerIdentityResult></GetCallerIdentityResponse>"
    )
    return [
        {"request": "Action=GetCallerIdentity", "body": identity},
        {"request": r"/metadata/endpoints\?api-version=2020", "body": [metadata]},
        {"request": "/metadata/endpoints", "body": metadata},
        {"request": r"^GET /subscriptions/[^/]+/providers\?", "body": {"value": []}},
        {"request": "/oauth2/.*token", "body": {"access_token": ".".join(parts), "expires_in": 86400}},
    ]


def _handler(answers: Sequence[Json]) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
            request = f"{self.command} {self.path} {self.headers.get('X-Amz-Target', '')} {sent}"
            # No provider retries after this status.
            refusal: Json = {
                "status": HTTPStatus.BAD_REQUEST,
                "body": {"message": f"the mock has no answer to {self.path}"},
            }
            found = next((answer for answer in answers if re.search(answer["request"], request)), refusal)
            is_xml = isinstance(found["body"], str)
            body = (found["body"] if is_xml else json.dumps(found["body"])).encode()
            self.send_response(found.get("status", HTTPStatus.OK))
            self.send_header("Content-Type", "text/xml" if is_xml else "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_POST = do_PUT = answer  # noqa: N815

        def do_CONNECT(self) -> None:
            self.send_error(HTTPStatus.FORBIDDEN)

        def log_message(self, *_: object) -> None:
            pass

    return Handler


@contextmanager
def mock(scratch: Path, extra_answers: Sequence[Json] = ()) -> Iterator[Cloud]:
    """Each answer has a `request`, a regular expression for the method, path and body, and a `body` to send back."""
    certificate, key = scratch / "mock.crt", scratch / "mock.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", str(certificate), "-keyout", str(key)]
    subprocess.run(["openssl", *request.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    answers = list(extra_answers)
    address, handler = ("127.0.0.1", 0), _handler(answers)
    with ThreadingHTTPServer(address, handler) as plain, ThreadingHTTPServer(address, handler) as secure:
        secure.socket = context.wrap_socket(secure.socket, server_side=True)
        url, tls_host = f"http://127.0.0.1:{plain.server_port}", f"127.0.0.1:{secure.server_port}"
        answers += _sign_in_answers(f"https://{tls_host}")
        for server in (plain, secure):
            threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Cloud(url, tls_host, certificate, proxy=url)
        finally:
            plain.shutdown()
            secure.shutdown()


@contextmanager
def moto(scratch: Path, proxy: str) -> Iterator[str]:
    """Gives the URL of a new moto server."""
    log = scratch / "moto.log"
    command = [str(installed("python/bin/moto_server")), "--host", "127.0.0.1", "--port", "0"]
    environment = {"AWS_EC2_METADATA_DISABLED": "true", "HTTP_PROXY": proxy, "HTTPS_PROXY": proxy}
    with log.open("w") as output, subprocess.Popen(command, env=environment, stdout=output, stderr=output) as server:
        try:
            while not (announced := re.search(r"(http://127\.0\.0\.1:\d+)\s", log.read_text())):
                if server.poll() is not None:
                    raise CheckError(f"moto stopped:\n{log.read_text()}")
                time.sleep(0.1)
            yield announced[1]
        finally:
            server.kill()
