//! Login as a GitHub App, against the mock, with a key that openssl makes.

use std::sync::atomic::{AtomicUsize, Ordering};

use jsonwebtoken::{Algorithm, DecodingKey, Validation, get_current_timestamp};
use serde_json::{Value, json};

use super::mock::{Mock, Reply, Seen};
use super::support::*;
use crate::support::Ran;
use crate::tools::program;

const NEW_TOKEN: &str = "POST /api/v3/app/installations/7/access_tokens";

fn openssl(mock: &Mock, arguments: &str) -> String {
    Ran::of(mock.sandbox.command(program("openssl")).args(arguments.split(' ')), b"").exits(0).stdout
}

fn is_signed(seen: &Seen, key: &DecodingKey) -> bool {
    let Ok(jwt) = jsonwebtoken::decode::<Value>(seen.token().unwrap(), key, &Validation::new(Algorithm::RS256)) else {
        return false;
    };
    let ([issued, expires], now) =
        (["iat", "exp"].map(|name| jwt.claims[name].as_u64().unwrap()), get_current_timestamp());
    jwt.claims["iss"] == 42 && issued <= now - 60 && expires <= now + 600
}

/// A mock that knows App 42, whose key is in `key.pem`, and its installations on `other` and `acme`.
fn with_app() -> Mock {
    let mock = Mock::start();
    mock.add("a", SAFE);
    mock.add("b", CLEAN);
    openssl(&mock, "genrsa -traditional -out key.pem 2048");
    let key = DecodingKey::from_rsa_pem(openssl(&mock, "rsa -in key.pem -pubout").as_bytes()).unwrap();
    let (forge, issued) = (std::sync::Arc::downgrade(&mock.forge), AtomicUsize::new(0));
    mock.state().tokens.clear();
    mock.on("", usize::MAX, move |seen, usual| match seen.line() {
        _ if !seen.url.starts_with("/api/v3/app/") => usual(),
        _ if !is_signed(seen, &key) => Reply::error(401, "A JSON web token could not be decoded"),
        line if line == NEW_TOKEN => {
            let token = format!("ghs_{}{}", issued.fetch_add(1, Ordering::SeqCst), "x".repeat(500));
            forge.upgrade().unwrap().state().tokens.insert(token.clone());
            Reply::json(201, json!({ "token": token, "expires_at": "2099-01-01T00:00:00Z" }))
        }
        line if line.starts_with("GET") => Reply::json(
            200,
            json!([{ "id": 6, "account": { "login": "other" } }, { "id": 7, "account": { "login": "Acme" } }]),
        ),
        _ => Reply::error(404, "Not Found"),
    });
    mock
}

fn asked_permissions(mock: &Mock) -> Value {
    mock.state().log.iter().find(|seen| seen.line() == NEW_TOKEN).unwrap().json()["permissions"].clone()
}

#[test]
fn an_app_finds_its_installation_and_asks_for_the_least() {
    let mock = with_app();
    assert_eq!(summary(&mock.run("--app-id 42 --app-key key.pem --dry-run").exits(0)), "a=opened b=clean");
    assert_eq!(asked_permissions(&mock), json!({ "contents": "read", "pull_requests": "read" }));
    assert_eq!(summary(&mock.run("--app-id 42 --app-key key.pem").exits(0)), "a=opened b=clean");
    assert_eq!(asked_permissions(&mock), json!({ "contents": "write", "pull_requests": "write" }));
    assert_eq!([NEW_TOKEN, "GET /api/v3/installation/repositories"].map(|start| mock.requests(start)), [1, 1]);

    let installed =
        |more| Ran::of(&mut mock.command(&format!("--installed --app-id 42 --app-key key.pem {more}")), b"");
    installed("").exits(2).says("other (installation 6) and Acme (installation 7)");
    assert_eq!(summary(&installed("--installation 7 --format json")), "a=unchanged b=clean");
    mock.run("--app-id 43 --app-key key.pem").exits(2).says("the App cannot log in");
}

#[test]
fn a_key_is_read_in_the_forms_that_people_store_it_in() {
    let mock = with_app();
    let pem = mock.sandbox.read("key.pem");
    for key in [pem.replace('\n', "\r\n"), pem.replace('\n', "\\n"), openssl(&mock, "pkey -in key.pem")] {
        Ran::of(mock.command("--repo acme/b").envs([("TFMOD_APP_ID", "42"), ("TFMOD_APP_KEY", &key)]), b"").exits(0);
    }
    mock.sandbox.write("public.pem", openssl(&mock, "rsa -in key.pem -pubout"));
    mock.run("--app-id 42 --app-key public.pem").exits(2).says("not an RSA private key");
}

#[test]
fn a_token_that_expires_during_a_run_is_renewed() {
    let mock = with_app();
    for start in ["GET /acme/a.git/info/refs", "POST /acme/a.git/git-receive-pack", "POST /api/v3/repos/acme/a/pulls"] {
        let forge = mock.forge.clone();
        mock.on(start, 1, move |_, usual| {
            forge.state().tokens.clear();
            usual()
        });
    }
    let ran = mock.run("--app-id 42 --app-key key.pem --name a").exits(0);
    assert_eq!((summary(&ran).as_str(), mock.requests(NEW_TOKEN)), ("a=opened", 4));
    assert!(!(ran.stdout + &ran.stderr).contains("ghs_"));
}
