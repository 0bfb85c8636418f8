//! When the next request may go: rate limits, which stop every thread, and the pause between writes.

use std::sync::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use jsonwebtoken::get_current_timestamp;

use super::reply::Reply;

/// Tells the operator why the run is waiting.
pub type Notify = fn(&str);

/// GitHub's allowance is renewed every hour, so a longer wait is not a real one.
const LONGEST_WAIT: Duration = Duration::from_secs(65 * 60);
/// Limited replies to one request before the run gives up.
const LIMITED_REPLIES: u32 = 5;

pub struct Throttle {
    /// None once the run has given up: GitHub may ban a client that goes on while it is limited.
    resume_at: Mutex<Option<Instant>>,
    next_write_at: Mutex<Instant>,
    write_interval: Duration,
    notify: Notify,
}

impl Throttle {
    pub fn new(write_interval: Duration, notify: Notify) -> Self {
        let now = Instant::now();
        Self { resume_at: Mutex::new(Some(now)), next_write_at: Mutex::new(now), write_interval, notify }
    }

    /// Returns when no rate limit is in force.
    pub fn wait(&self) -> Result<()> {
        loop {
            let Some(resume_at) = *self.resume_at.lock().unwrap() else {
                bail!("the rate limit did not lift; run again later");
            };
            match resume_at.checked_duration_since(Instant::now()) {
                Some(rest) => sleep(rest),
                None => return Ok(()),
            }
        }
    }

    /// Runs `write` alone, and long enough after the last one.
    pub fn paced<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut next_write_at = self.next_write_at.lock().unwrap();
        sleep(next_write_at.saturating_duration_since(Instant::now()));
        let result = write();
        *next_write_at = Instant::now() + self.write_interval;
        result
    }

    /// Takes note of any limit that `reply` tells of. `earlier` counts the limited replies to the same request.
    pub fn observe(&self, reply: &Reply, earlier: u32) {
        let Some(pause) = pause(reply, earlier, get_current_timestamp()) else { return };
        let mut resume_at = self.resume_at.lock().unwrap();
        if pause > LONGEST_WAIT || is_limited(reply) && earlier + 1 >= LIMITED_REPLIES {
            *resume_at = None;
        } else if let Some(resume_at) = resume_at.as_mut() {
            (self.notify)(&format!("rate limit reached; waiting {} s", pause.as_secs()));
            *resume_at = (Instant::now() + pause).max(*resume_at);
        }
    }
}

/// A 403 is also the answer to a missing permission, which no wait cures.
pub fn is_limited(reply: &Reply) -> bool {
    let tells_of_limit = || {
        reply.header("retry-after").is_some()
            || is_used_up(reply)
            || reply.message().to_lowercase().contains("rate limit")
    };
    reply.status == 429 || reply.status == 403 && tells_of_limit()
}

fn is_used_up(reply: &Reply) -> bool {
    reply.header("x-ratelimit-remaining") == Some("0")
}

/// How long GitHub asks for no requests after `reply`, which may be the last success of an allowance.
fn pause(reply: &Reply, earlier: u32, now: u64) -> Option<Duration> {
    let number = |name| reply.header(name)?.parse::<u64>().ok();
    let is_limited = is_limited(reply);
    let until_reset = || number("x-ratelimit-reset").filter(|_| is_used_up(reply))?.checked_sub(now)?.checked_add(1);
    let asked = number("retry-after").filter(|_| is_limited).or_else(until_reset);
    asked.or(is_limited.then_some(60 << earlier)).map(Duration::from_secs)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(status: u16, headers: &[(&'static str, &str)], message: &str, earlier: u32) -> Option<u64> {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        let body = serde_json::json!({ "message": message }).to_string().into_bytes();
        pause(&Reply { status, headers, body }, earlier, 1000).map(|pause| pause.as_secs())
    }

    #[test]
    fn retry_after_comes_first_then_the_reset_time_then_minutes_that_double() {
        let used_up = [("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", "1030"), ("retry-after", "7")];
        assert_eq!(seconds(403, &used_up, "", 0), Some(7));
        assert_eq!(seconds(403, &used_up[..2], "", 0), Some(31));
        assert_eq!(seconds(200, &used_up[..2], "", 0), Some(31));
        assert_eq!(seconds(429, &[], "", 0), Some(60));
        assert_eq!(seconds(403, &used_up[1..2], "You have exceeded a secondary rate limit.", 2), Some(240));
        assert_eq!(seconds(403, &used_up[1..2], "Resource not accessible by integration", 0), None);
    }
}
