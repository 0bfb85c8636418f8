//! Limits, errors and lost replies.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use jsonwebtoken::get_current_timestamp;

use super::mock::{Mock, Reply, TOKEN};
use super::support::*;

const LIST: &str = "GET /api/v3/orgs/acme/repos";
const CREATE: &str = "POST /api/v3/repos/acme/a/pulls";

fn one_repository() -> Mock {
    let mock = Mock::start();
    mock.add("a", SAFE);
    mock
}

#[test]
fn a_limit_is_waited_out_and_not_tried_again_early() {
    let limits: [fn(u64) -> Reply; 3] = [
        |reset| {
            Reply::error(403, "API rate limit exceeded")
                .with("x-ratelimit-remaining", 0)
                .with("x-ratelimit-reset", reset)
        },
        |_| Reply::error(403, "You have exceeded a secondary rate limit").with("retry-after", 2),
        |_| Reply::error(429, "Too many requests").with("retry-after", 2),
    ];
    for (start, limit) in [LIST, CREATE, CREATE].into_iter().zip(limits) {
        let (mock, reset) = (one_repository(), AtomicU64::new(0));
        mock.on(start, usize::MAX, move |_, usual| {
            let now = get_current_timestamp();
            _ = reset.compare_exchange(0, now + 2, Ordering::SeqCst, Ordering::SeqCst);
            Some(reset.load(Ordering::SeqCst)).filter(|&reset| now < reset).map_or_else(usual, limit)
        });
        assert_eq!(summary(&mock.run("").exits(0).says("rate limit reached")), "a=opened");
        assert_eq!(mock.requests(start), 2);
    }
}

#[test]
fn a_limit_that_does_not_lift_ends_all_requests() {
    for (seconds, tries) in [(0, 5), (86_400, 1)] {
        let mock = one_repository();
        mock.add("b", SAFE);
        mock.answer(CREATE, usize::MAX, Reply::error(429, "Too many requests").with("retry-after", seconds));
        let ran = mock.run("").exits(2);
        assert!(summary(&ran) == "a=failed b=failed" && ran.stdout.contains("did not lift"), "{}", ran.stdout);
        assert_eq!(mock.requests("POST /api/"), tries);
    }
}

#[test]
fn server_errors_are_retried_for_the_api_and_for_git() {
    let mock = one_repository();
    for start in [LIST, CREATE, "GET /acme/a.git/info/refs", "POST /acme/a.git/git-receive-pack"] {
        mock.answer(start, 1, Reply::error(502, "Bad Gateway"));
    }
    assert_eq!(summary(&mock.run("").exits(0)), "a=opened");
}

#[test]
fn one_repositorys_failure_stops_no_other() {
    let mock = one_repository();
    for name in ["down", "forbidden", "gone", "z"] {
        mock.add(name, SAFE);
    }
    mock.answer(CREATE, usize::MAX, Reply::invalid("Draft pull requests are not supported in this repository."));
    mock.answer("GET /api/v3/repos/acme/down/", usize::MAX, Reply::error(503, "Unavailable"));
    mock.answer("GET /api/v3/repos/acme/forbidden/", usize::MAX, Reply::error(403, &format!("No access for {TOKEN}")));
    mock.answer("GET /acme/gone.git", usize::MAX, Reply::error(404, "Not Found"));
    let ran = mock.run("--repo acme/misspelt").exits(2);
    assert_eq!(summary(&ran), "a=failed down=failed forbidden=failed gone=failed misspelt=failed z=opened");
    assert!(ran.stdout.contains("Draft pull requests are not") && ran.stdout.contains("No access for ***"));
    let tries = [CREATE, "GET /api/v3/repos/acme/down/", "GET /api/v3/repos/acme/forbidden/", "GET /acme/gone.git"];
    assert_eq!(tries.map(|start| mock.requests(start)), [1, 4, 1, 1]);
}

#[test]
fn a_create_that_went_through_unanswered_is_found_by_listing() {
    for reply in [Reply::error(504, "Gateway Timeout"), Reply::invalid("A pull request already exists for acme:x.")] {
        let mock = one_repository();
        mock.on(CREATE, 1, move |_, usual| (usual(), reply.clone()).1);
        assert_eq!(summary(&mock.run("").exits(0)), "a=opened");
        assert_eq!((mock.requests(CREATE), mock.state().pulls.len()), (1, 1));
    }
}

#[test]
fn a_server_that_stalls_is_timed_out() {
    let (mock, (_until_the_end, stall)) = (one_repository(), mpsc::channel::<()>());
    let stall = Arc::new(Mutex::new(stall));
    for start in [CREATE, "GET /acme/a.git/info/refs"] {
        let stall = stall.clone();
        mock.on(start, 1, move |_, usual| (usual(), stall.lock().unwrap().recv()).0);
    }
    assert_eq!(summary(&mock.run("--timeout 3").exits(0)), "a=opened");
    assert_eq!(mock.state().pulls.len(), 1);
}

#[test]
fn a_renamed_repository_is_followed() {
    let mock = one_repository();
    let moved =
        Reply::error(301, "Moved Permanently").with("Location", format!("{}/api/v3/repos/acme/a", mock.forge.url));
    mock.answer("GET /api/v3/repos/acme/old", 1, moved);
    let ran = crate::support::Ran::of(&mut mock.command("--repo acme/old --format json"), b"");
    assert_eq!(summary(&ran), "a=opened");
}
