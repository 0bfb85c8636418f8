//! moto, a stand-in for AWS, on loopback.

use std::fs::{self, File};
use std::process::Child;
use std::time::Duration;

use crate::support::Sandbox;
use crate::tools::{installed, offline};

/// The services that tests may use, by the provider's names for their endpoints. Add one before using it.
const SERVICES: &str =
    "autoscaling cloudwatch cloudwatchlogs dynamodb ec2 ecs elb elbv2 iam kms rds s3 s3control sns sqs ssm sts";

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
  max_retries                 = 1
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
