//! A stand-in for HCP Terraform on loopback. It has one workspace, and plans each upload with the real Terraform.

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Header, Request, Response, Server};

use crate::support::{Ran, Sandbox};
use crate::tools::{Terraform, installed};

pub struct RemoteServer {
    server: Arc<Server>,
    workspace: Arc<Mutex<Workspace>>,
    /// Holds the state, and the CLI configuration that points `localhost` here.
    home: Arc<Sandbox>,
}

#[derive(Default)]
struct Workspace {
    upload: Vec<u8>,
    log: String,
    has_failed: bool,
    is_speculative: bool,
    working_directory: &'static str,
    /// For each run, whether it could be applied.
    runs: Vec<bool>,
}

impl RemoteServer {
    /// The workspace's state is that of `main_tf` applied.
    pub fn start(main_tf: &str, working_directory: &'static str) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let url = format!("http://{}", server.server_addr());
        let services = format!("services = {{\n\"tfe.v2\" = \"{url}/api/v2/\"\n\"tfe.v2.1\" = \"{url}/api/v2/\"\n}}");
        let settings =
            format!("host \"localhost\" {{\n{services}\n}}\ncredentials \"localhost\" {{\ntoken = \"mock\"\n}}\n");
        let home = Arc::new(Sandbox::with([("main.tf", main_tf), ("cli.tfrc", &settings)]));
        Terraform::init("terraform", &home, &["local-2.9.0"]).run("apply -auto-approve").exits(0);

        let workspace = Arc::new(Mutex::new(Workspace { working_directory, ..Workspace::default() }));
        let shared = (server.clone(), workspace.clone(), home.clone());
        thread::spawn(move || {
            shared.0.incoming_requests().for_each(|request| shared.1.lock().unwrap().serve(request, &url, &shared.2));
        });
        Self { server, workspace, home }
    }

    pub fn cli_configuration(&self) -> String {
        self.home.path().join("cli.tfrc").display().to_string()
    }

    /// The names in the latest upload.
    pub fn uploaded(&self) -> String {
        Ran::of(self.home.command("tar").args(["tzf", "-"]), &self.workspace.lock().unwrap().upload).exits(0).stdout
    }

    /// For each run so far, whether it could be applied.
    pub fn runs(&self) -> Vec<bool> {
        self.workspace.lock().unwrap().runs.clone()
    }
}

impl Drop for RemoteServer {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Workspace {
    fn serve(&mut self, mut request: Request, url: &str, home: &Sandbox) {
        let mut body = Vec::new();
        request.as_reader().read_to_end(&mut body).unwrap();
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let sent = serde_json::from_slice::<Value>(&body).unwrap_or_default()["data"]["attributes"].take();
        let object = |kind, attributes| json!({"type": kind, "id": format!("{kind}-1"), "attributes": attributes});
        let version =
            object("configuration-versions", json!({"status": "uploaded", "upload-url": format!("{url}/upload")}));
        let permissions = json!({"can-queue-run": true, "can-queue-apply": true});
        let settings = json!({
            "name": "prod", "execution-mode": "remote", "operations": true, "terraform-version": "latest",
            "permissions": permissions, "working-directory": self.working_directory,
        });
        let workspace = object("workspaces", settings);
        if path == "/api/v2/runs" {
            self.runs.push(!self.is_speculative || sent["save-plan"] == true);
            self.plan(&sent["variables"], home);
        }
        let (run_status, plan_status) =
            if self.has_failed { ("errored", "errored") } else { ("planned_and_finished", "finished") };
        let plan = object("plans", json!({"status": plan_status, "log-read-url": format!("{url}/log")}));
        let mut run = object("runs", json!({"status": run_status, "actions": {}, "permissions": {}}));
        let reference = |to: &Value| json!({"data": {"type": to["type"], "id": to["id"]}});
        run["relationships"] = json!({"plan": reference(&plan), "workspace": reference(&workspace)});

        let found = |data: Value| (200, json!({"data": data}).to_string().into_bytes());
        let (status, reply) = match path.trim_start_matches("/api/v2").split('/').collect::<Vec<_>>()[1..] {
            ["ping"] => (204, Vec::new()),
            ["organizations", _, "entitlement-set"] => found(object("entitlement-sets", json!({"operations": true}))),
            ["organizations", _, "workspaces"] => found(json!([workspace])),
            ["organizations", _, "workspaces", _] | ["workspaces", _] => found(workspace),
            ["workspaces", _, "configuration-versions"] => {
                self.is_speculative = sent["speculative"] == true;
                found(version)
            }
            ["configuration-versions", _] => found(version),
            ["upload"] => {
                self.upload = body;
                (200, Vec::new())
            }
            ["runs"] | ["runs", _] => found(run),
            ["runs", _, "run-events"] | ["workspaces", _, "vars" | "all-vars"] => found(json!([])),
            ["plans", _] => found(plan),
            ["log"] => {
                let number = |name| query.split('&').find_map(|pair| pair.strip_prefix(name)?.parse().ok()).unwrap();
                (200, self.log.bytes().skip(number("offset=")).take(number("limit=")).collect())
            }
            _ => (404, Vec::new()),
        };
        let header = Header::from_bytes("TFP-API-Version", "2.6").unwrap();
        _ = request.respond(Response::from_data(reply).with_status_code(status).with_header(header));
    }

    /// Its log is in colour, and between the two control characters that mark a log's start and end.
    fn plan(&mut self, variables: &Value, home: &Sandbox) {
        let assignment = |it: &Value| format!("{} = {}\n", it["key"].as_str().unwrap(), it["value"].as_str().unwrap());
        let worker = Sandbox::empty();
        Ran::of(worker.command("tar").args(["xzf", "-"]), &self.upload).exits(0);
        let dir = worker.path().join(self.working_directory);
        let assignments: String = variables.as_array().into_iter().flatten().map(assignment).collect();
        worker.write(dir.join("zz.auto.tfvars"), assignments);
        worker.write(dir.join("zz_override.tf"), "terraform {\n  backend \"local\" {}\n}\n");
        worker.write(dir.join("terraform.tfstate"), home.read("terraform.tfstate"));
        let terraform = Terraform { name: "terraform", sandbox: &worker };
        let run = |arguments: &[&str]| Ran::of(terraform.command().current_dir(&dir).args(arguments), b"");
        run(&["init", &format!("-plugin-dir={}", installed("local-2.9.0/plugins").display())]).exits(0);
        let ran = run(&["plan", "-input=false"]);
        (self.log, self.has_failed) = (format!("\u{2}{}{}\u{3}", ran.stdout, ran.stderr), ran.code != 0);
    }
}
