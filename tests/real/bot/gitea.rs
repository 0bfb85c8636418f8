//! A Gitea on loopback, with the organisation `acme`.

use std::fs;
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::Request;

use super::support::{Person, bot_command, service};
use crate::support::{Ran, Sandbox};
use crate::tools::program;

/// It stops when this is dropped.
pub struct Gitea {
    pub url: String,
    pub token: String,
    server: Child,
    home: Sandbox,
}

/// A run of the bot, and the requests that Gitea logged during it, each as `METHOD /path`.
pub struct Run {
    pub ran: Ran,
    pub requests: Vec<String>,
}

impl Run {
    /// Pushes and API writes.
    pub fn writes(&self) -> Vec<&str> {
        let is_write = |line: &&str| !line.starts_with("GET ") && !line.ends_with("/git-upload-pack");
        self.requests.iter().map(String::as_str).filter(is_write).collect()
    }
}

/// Gitea refuses to run as root, and root's tools may be where `nobody` cannot reach, so it runs from a copy.
fn gitea(home: &Sandbox, arguments: &str) -> Command {
    let mut command = Command::new(home.path().join("gitea"));
    command.current_dir(home.path()).env_clear().env("PATH", "/usr/local/bin:/usr/bin:/bin").env("HOME", home.path());
    command
        .env("USER", "gitea")
        .args(["--config", "app.ini", "--work-path"])
        .arg(home.path())
        .args(arguments.split(' '));
    #[cfg(unix)]
    {
        use std::os::unix::{fs::MetadataExt, process::CommandExt};
        const NOBODY: u32 = 65534;
        if home.path().join("gitea").metadata().unwrap().uid() == 0 {
            for path in [home.path(), &home.path().join("app.ini")] {
                std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
            command.uid(NOBODY).gid(NOBODY);
        }
    }
    command
}

fn settings(home: &Sandbox, port: u16) -> String {
    let home = home.path().display();
    format!(
        "[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {port}\nROOT_URL = http://127.0.0.1:{port}/\n\
         LOCAL_ROOT_URL = http://127.0.0.1:{port}/\nDISABLE_SSH = true\nOFFLINE_MODE = true\n\
         [database]\nDB_TYPE = sqlite3\nPATH = {home}/gitea.db\nSQLITE_JOURNAL_MODE = WAL\nSQLITE_TIMEOUT = 30000\n\
         [security]\nINSTALL_LOCK = true\n\
         [cron.update_checker]\nENABLED = false\n\
         [actions]\nENABLED = false\n\
         [log]\nROOT_PATH = {home}/log\nMODE = file\nLEVEL = Info\nlogger.router.MODE =\nlogger.access.MODE = access\n\
         ACCESS_LOG_TEMPLATE = {{{{.Ctx.Req.Method}}}} {{{{.Ctx.Req.URL.Path}}}}\n\
         [log.access]\nMODE = file\nFILE_NAME = access.log\nFLAGS = none\n"
    )
}

impl Gitea {
    pub fn start() -> Self {
        let home = Sandbox::empty();
        // By another process: a file that this one had open for writing could be inherited, and then not be started.
        Ran::of(home.command("cp").arg(program("gitea")).arg("gitea"), b"").exits(0);
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        home.write("app.ini", settings(&home, port));
        let run = |arguments| Ran::of(&mut gitea(&home, arguments), b"").exits(0).stdout;
        run("migrate");
        run(
            "admin user create --admin --username owner --email owner@example.com --random-password --must-change-password=false",
        );
        let token = run("admin user generate-access-token --username owner --scopes all --raw").trim().to_owned();
        let server = gitea(&home, "web").stdout(Stdio::null()).spawn().unwrap();
        let mut gitea = Self { url: format!("http://127.0.0.1:{port}"), token, server, home };
        while gitea.try_call("GET", "/version", json!(null)).is_err() {
            assert!(gitea.server.try_wait().unwrap().is_none(), "Gitea stopped:\n{}", gitea.home.read("log/gitea.log"));
            sleep(Duration::from_millis(100));
        }
        gitea.call("POST", "/orgs", json!({ "username": "acme" }));
        gitea
    }

    pub fn try_call(&self, method: &str, path: &str, fields: Value) -> Result<Value, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("{}/api/v1{path}", self.url));
        let request = request
            .header("authorization", format!("Bearer {}", self.token))
            .header("content-type", "application/json");
        let body = if fields.is_null() { String::new() } else { fields.to_string() };
        let mut reply = ureq::Agent::config_builder().proxy(None).build().new_agent().run(request.body(body)?)?;
        Ok(reply.body_mut().read_json().unwrap_or_default())
    }

    #[track_caller]
    pub fn call(&self, method: &str, path: &str, fields: Value) -> Value {
        self.try_call(method, path, fields).unwrap()
    }

    pub fn remote(&self, name: &str) -> String {
        format!("{}/acme/{name}.git", self.url.replace("://", &format!("://owner:{}@", self.token)))
    }

    /// Adds an empty private repository.
    pub fn create(&self, name: &str) -> Person {
        self.call("POST", "/orgs/acme/repos", json!({ "name": name, "private": true, "default_branch": "main" }));
        Person::new(&self.remote(name))
    }

    /// Adds a repository whose one module ignores `entries`.
    pub fn add(&self, name: &str, entries: &str) -> Person {
        let person = self.create(name);
        person.push("main", &[("main.tf", &service(entries))]);
        self.await_first_push(name);
        person
    }

    /// Gitea takes in a push after it has answered, and until then has no pull requests for the repository.
    pub fn await_first_push(&self, name: &str) {
        eventually(|| self.call("GET", &format!("/repos/acme/{name}"), json!(null))["empty"] == false);
    }

    /// Oldest first.
    pub fn pulls(&self, name: &str) -> Vec<Value> {
        let listed = self.call("GET", &format!("/repos/acme/{name}/pulls?state=all&sort=oldest"), json!(null));
        listed.as_array().unwrap().clone()
    }

    pub fn command(&self, sandbox: &Sandbox, arguments: &str) -> Command {
        bot_command(sandbox, &format!("{}/api/v1", self.url), &self.token, &format!("--format json {arguments}"))
    }

    pub fn run(&self, arguments: &str) -> Run {
        let start = self.requests().len();
        let sandbox = Sandbox::empty();
        let ran = Ran::of(&mut self.command(&sandbox, arguments), b"");
        Run { ran, requests: self.requests().split_off(start) }
    }

    /// The log is written late, so this reads up to a request of its own.
    fn requests(&self) -> Vec<String> {
        let log = || fs::read_to_string(self.home.path().join("log/access.log")).unwrap_or_default();
        let mark = format!("/mark-{}-", log().len());
        _ = self.try_call("GET", &mark, json!(null));
        eventually(|| log().contains(&mark));
        let is_a_clients = |line: &&str| !line.contains("/mark-") && !line.contains("/api/internal/");
        log().lines().filter(is_a_clients).map(str::to_owned).collect()
    }
}

/// Waits for work that Gitea does in the background.
#[track_caller]
pub fn eventually(mut is_done: impl FnMut() -> bool) {
    assert!((0..1200).any(|_| is_done() || (sleep(Duration::from_millis(100)), false).1), "Gitea never got there");
}

impl Drop for Gitea {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
