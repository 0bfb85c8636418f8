//! moto, a stand-in for AWS, on loopback.

use std::fs::{self, File};
use std::process::{Child, Command};
use std::time::Duration;

use crate::support::Sandbox;
use crate::tools::{installed, offline};

/// The services that tests may use, by the provider's names for their endpoints. Add one before using it.
const SERVICES: &str = "apigateway autoscaling cloudwatch cloudwatchlogs dynamodb ec2 ecs elb elbv2 events iam kms rds s3 \
    s3control secretsmanager sns sqs ssm sts";

/// A running server. It stops when this is dropped.
pub struct Moto {
    /// Such as `http://127.0.0.1:43125`.
    pub url: String,
    server: Child,
    home: Sandbox,
}

impl Moto {
    pub fn start() -> Self {
        let home = Sandbox::empty();
        let mut command = home.command(installed("python/bin/moto_server"));
        let log = File::create(home.path().join("log")).unwrap();
        let server = offline(&mut command).args(["--host", "127.0.0.1", "--port", "0"]).stderr(log).spawn().unwrap();
        let mut moto = Self { url: String::new(), server, home };
        moto.url = moto.announced_url();
        moto
    }

    /// The system chooses the port, and the server prints it once it listens.
    fn announced_url(&mut self) -> String {
        let announcement = regex::Regex::new(r"(http://127\.0\.0\.1:\d+)\s").unwrap();
        loop {
            let log = fs::read_to_string(self.home.path().join("log")).unwrap();
            if let Some(found) = announcement.captures(&log) {
                return found[1].to_owned();
            }
            assert!(self.server.try_wait().unwrap().is_none(), "moto stopped:\n{log}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// A `provider "aws"` block, for version 4 or later, that talks only to this server.
    pub fn provider(&self) -> String {
        provider_at(&self.url)
    }

    /// The same, but it asks for the account's id, which the ARNs that it builds then hold.
    pub fn provider_with_account(&self) -> String {
        self.provider().replace("skip_requesting_account_id  = true", "skip_requesting_account_id  = false")
    }

    /// Sends `command` here for any other host too. Version 6 puts the account's id in front of one endpoint's.
    pub fn proxy_for<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("HTTP_PROXY", &self.url).env("HTTPS_PROXY", &self.url).env_remove("NO_PROXY").env_remove("no_proxy")
    }
}

impl Drop for Moto {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// A `provider "aws"` block with made-up keys and every endpoint at `url`.
pub fn provider_at(url: &str) -> String {
    let endpoints: String = SERVICES.split(' ').map(|service| format!("    {service:14} = \"{url}\"\n")).collect();
    format!(
        r#"provider "aws" {{
  region                      = "us-east-1"
  access_key                  = "mock"
  secret_key                  = "mock"
  max_retries                 = 5
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true

  endpoints {{
{endpoints}  }}
}}
"#
    )
}
