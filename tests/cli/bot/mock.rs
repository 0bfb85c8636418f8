//! A loopback GitHub for the organisation `acme`. Its replies have the fields of GitHub's OpenAPI description that the
//! bot reads, and `git http-backend` serves its repositories.
#![allow(dead_code)]

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use base64::prelude::{BASE64_STANDARD, Engine};
use bstr::ByteSlice;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use super::support::{Person, bot_command, service};
use crate::support::{Ran, Sandbox};

pub const TOKEN: &str = "mock-token-4f1c";
const PAGE_SIZE: usize = 3;

#[derive(Clone)]
pub struct Seen {
    pub method: String,
    pub url: String,
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
}

#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

/// It is given the request, and the way to carry it out as usual.
type Handler = Arc<dyn Fn(&Seen, &dyn Fn() -> Reply) -> Reply + Send + Sync>;

#[derive(Default)]
pub struct State {
    pub repositories: Vec<Value>,
    pub pulls: Vec<Value>,
    pub tokens: BTreeSet<String>,
    pub log: Vec<Seen>,
    rules: Vec<(String, usize, Handler)>,
}

pub struct Forge {
    pub url: String,
    storage: Sandbox,
    state: Mutex<State>,
}

pub struct Mock {
    pub forge: Arc<Forge>,
    /// Where the bot runs.
    pub sandbox: Sandbox,
    server: Arc<Server>,
}

impl Seen {
    pub fn line(&self) -> String {
        format!("{} {}", self.method, self.url)
    }

    pub fn token(&self) -> Option<String> {
        match self.headers.get("authorization")?.split_once(' ')? {
            ("Basic", login) => {
                Some(BASE64_STANDARD.decode(login).ok()?.strip_prefix(b"x-access-token:")?.to_str_lossy().into())
            }
            (_, token) => Some(token.to_owned()),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    fn parameter(&self, name: &str) -> Option<String> {
        let value =
            self.url.split(['?', '&']).filter_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).next_back()?;
        Some(percent_decode_str(value).decode_utf8_lossy().into())
    }
}

impl Reply {
    pub fn json(status: u16, body: Value) -> Self {
        Self { status, headers: Vec::new(), body: body.to_string().into() }
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::json(status, json!({ "message": message, "status": status.to_string() }))
    }

    pub fn invalid(message: &str) -> Self {
        let error = json!({ "resource": "PullRequest", "code": "custom", "message": message });
        Self::json(422, json!({ "message": "Validation Failed", "errors": [error] }))
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.headers.insert(0, (name.to_owned(), value.to_string()));
        self
    }
}

impl Mock {
    pub fn start() -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let state = Mutex::new(State { tokens: [TOKEN.to_owned()].into(), ..State::default() });
        let forge =
            Arc::new(Forge { url: format!("http://{}", server.server_addr()), storage: Sandbox::empty(), state });
        let mock = Self { forge: forge.clone(), sandbox: Sandbox::empty(), server: server.clone() };
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let forge = forge.clone();
                thread::spawn(move || forge.serve(request));
            }
        });
        mock
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.forge.state()
    }

    /// Adds an empty repository, with `fields` over the usual ones.
    pub fn create(&self, name: &str, fields: Value) -> Person {
        let (url, path) = (&self.forge.url, self.forge.storage.path().join(format!("acme/{name}.git")));
        Ran::of(self.sandbox.command("git").args(["init", "--bare", "--initial-branch=main"]).arg(&path), b"").exits(0);
        let mut state = self.state();
        let mut repository = json!({
            "id": state.repositories.len() + 1, "name": name, "full_name": format!("acme/{name}"),
            "clone_url": format!("{url}/acme/{name}.git"), "html_url": format!("{url}/acme/{name}"),
            "default_branch": "main", "fork": false, "archived": false, "disabled": false, "topics": [],
        });
        merge(&mut repository, &fields);
        state.repositories.push(repository);
        Person::new(path.to_str().unwrap())
    }

    /// Adds a repository whose one module ignores `entries`.
    pub fn add(&self, name: &str, entries: &str) -> Person {
        let person = self.create(name, json!({}));
        person.push("main", &[("main.tf", &service(entries))]);
        person
    }

    /// Lets `handler` answer the next `times` requests whose `METHOD /url` starts with `start`. The newest rule wins.
    pub fn on(
        &self,
        start: &str,
        times: usize,
        handler: impl Fn(&Seen, &dyn Fn() -> Reply) -> Reply + Send + Sync + 'static,
    ) {
        self.state().rules.insert(0, (start.to_owned(), times, Arc::new(handler)));
    }

    pub fn answer(&self, start: &str, times: usize, reply: Reply) {
        self.on(start, times, move |_, _| reply.clone());
    }

    /// The bot's command. The log starts anew.
    pub fn command(&self, arguments: &str) -> Command {
        self.state().log.clear();
        bot_command(&self.sandbox, &format!("{}/api/v3", self.forge.url), TOKEN, arguments)
    }

    /// Runs the bot over the organisation, with JSON output.
    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(&format!("--org acme --format json {arguments}")), b"")
    }

    pub fn requests(&self, start: &str) -> usize {
        self.state().log.iter().filter(|seen| seen.line().starts_with(start)).count()
    }

    /// The last run's pushes and API writes.
    pub fn writes(&self) -> Vec<String> {
        let is_write = |seen: &&Seen| seen.method != "GET" && !seen.url.ends_with("git-upload-pack");
        self.state().log.iter().filter(is_write).map(Seen::line).collect()
    }

    pub fn body(&self, index: usize) -> String {
        self.state().pulls[index]["body"].as_str().unwrap().to_owned()
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

pub fn merge(into: &mut Value, fields: &Value) {
    into.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
}

impl Forge {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn serve(&self, mut request: tiny_http::Request) {
        let headers = request.headers().iter().map(|one| (one.field.to_string().to_lowercase(), one.value.to_string()));
        let (method, url) = (request.method().to_string(), request.url().to_owned());
        let mut seen = Seen { method, url, headers: headers.collect(), body: Vec::new() };
        request.as_reader().read_to_end(&mut seen.body).unwrap();
        let handler = {
            let mut state = self.state();
            state.log.push(seen.clone());
            let rule = state.rules.iter_mut().find(|(start, times, _)| *times > 0 && seen.line().starts_with(start));
            rule.map(|(_, times, handler)| (*times -= 1, handler.clone()).1)
        };
        let reply = handler.map_or_else(|| self.usual(&seen), |handler| handler(&seen, &|| self.usual(&seen)));
        let mut response = Response::from_data(reply.body).with_status_code(reply.status);
        for (name, value) in reply.headers {
            response.add_header(Header::from_bytes(name, value).unwrap());
        }
        _ = request.respond(response);
    }

    fn usual(&self, seen: &Seen) -> Reply {
        if !seen.token().is_some_and(|token| self.state().tokens.contains(&token)) {
            return Reply::error(401, "Bad credentials");
        }
        let (path, query) = seen.url.split_once('?').unwrap_or((&seen.url, ""));
        match path.strip_prefix("/api/v3/") {
            Some(path) => {
                self.api(seen, &path.split('/').collect::<Vec<_>>()).unwrap_or(Reply::error(404, "Not Found"))
            }
            None => self.git(seen, path, query),
        }
    }

    fn api(&self, seen: &Seen, path: &[&str]) -> Option<Reply> {
        let (State { repositories, pulls, .. }, fields) = (&mut *self.state(), seen.json());
        let (repository, rest) = match path {
            ["orgs", "acme", "repos"] => return Some(self.page(seen, repositories, |page| page)),
            ["installation", "repositories"] => {
                let wrap = |page| json!({ "total_count": repositories.len(), "repositories": page });
                return Some(self.page(seen, repositories, wrap));
            }
            ["repos", "acme", name, rest @ ..] => (repositories.iter().find(|one| one["name"] == *name)?, rest),
            _ => return None,
        };
        let from = |branch: &str, state: &str| -> Vec<Value> {
            let is_listed =
                |pull: &&Value| pull["base"]["repo"]["id"] == repository["id"] && pull["head"]["ref"] == branch;
            pulls.iter().filter(is_listed).filter(|pull| state == "all" || pull["state"] == state).cloned().collect()
        };
        Some(match (seen.method.as_str(), rest) {
            _ if fields["body"].as_str().is_some_and(|body| body.chars().count() > 65_536) => {
                Reply::invalid("body is too long (maximum is 65536 characters)")
            }
            ("GET", []) => Reply::json(200, repository.clone()),
            ("GET", ["pulls"]) => {
                let listed = from(seen.parameter("head")?.strip_prefix("acme:")?, &seen.parameter("state")?);
                self.page(seen, &listed, |page| page)
            }
            ("POST", ["pulls"]) if !from(fields["head"].as_str()?, "open").is_empty() => {
                Reply::invalid(&format!("A pull request already exists for acme:{}.", fields["head"].as_str()?))
            }
            ("POST", ["pulls"]) => {
                let (number, side) = (pulls.len() + 1, |name: &str| json!({ "ref": fields[name], "repo": repository }));
                pulls.push(json!({
                    "number": number, "html_url": format!("{}/pull/{number}", repository["html_url"].as_str()?),
                    "state": "open", "merged_at": null, "title": fields["title"], "body": fields["body"],
                    "draft": fields["draft"], "labels": [], "head": side("head"), "base": side("base"),
                }));
                Reply::json(201, pulls[number - 1].clone())
            }
            ("PATCH", ["pulls", number]) | ("POST", ["issues", number, "labels"]) => {
                let pull = pulls.get_mut(number.parse::<usize>().ok()? - 1)?;
                merge(pull, &fields);
                Reply::json(200, if rest[0] == "pulls" { pull.clone() } else { json!([]) })
            }
            _ => return None,
        })
    }

    fn page(&self, seen: &Seen, items: &[Value], wrap: impl Fn(Value) -> Value) -> Reply {
        let number = seen.parameter("page").map_or(1, |number| number.parse().unwrap());
        let reply = Reply::json(200, wrap(json!(items.chunks(PAGE_SIZE).nth(number - 1).unwrap_or_default())));
        let link = |number, relation| format!("<{}{}&page={number}>; rel=\"{relation}\"", self.url, seen.url);
        match number * PAGE_SIZE < items.len() {
            true => reply.with("Link", format!("{}, {}", link(1, "first"), link(number + 1, "next"))),
            false => reply,
        }
    }

    fn git(&self, seen: &Seen, path: &str, query: &str) -> Reply {
        let header = |name| seen.headers.get(name).map_or("", String::as_str);
        let mut backend = self.storage.command("git");
        backend
            .args(["-c", "uploadpack.allowFilter=true", "http-backend"])
            .env("GIT_PROJECT_ROOT", self.storage.path());
        backend.envs([
            ("GIT_HTTP_EXPORT_ALL", "1"),
            ("REMOTE_USER", "bot"),
            ("REQUEST_METHOD", &seen.method),
            ("PATH_INFO", path),
            ("QUERY_STRING", query),
            ("CONTENT_TYPE", header("content-type")),
            ("HTTP_CONTENT_ENCODING", header("content-encoding")),
            ("GIT_PROTOCOL", header("git-protocol")),
        ]);
        let output = Ran::of(&mut backend, &seen.body).stdout_bytes;
        let (head, body) = output.split_once_str("\r\n\r\n").unwrap();
        let headers = head.to_str().unwrap().lines().filter_map(|line| line.split_once(": "));
        headers.fold(Reply { status: 200, headers: Vec::new(), body: body.into() }, |reply, header| match header {
            ("Status", status) => Reply { status: status[..3].parse().unwrap(), ..reply },
            (name, value) => reply.with(name, value),
        })
    }
}
