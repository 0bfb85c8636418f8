//! Bounded retries, for failures that may pass.

use std::thread::sleep;
use std::time::Duration;

const RETRIES: u32 = 3;

#[derive(Default)]
pub struct Retries(u32);

impl Retries {
    /// Waits 1, 2 and then 4 seconds. False means that the tries are used up.
    pub fn wait(&mut self) -> bool {
        let has_more = self.0 < RETRIES;
        if has_more {
            sleep(Duration::from_secs(1 << self.0));
            self.0 += 1;
        }
        has_more
    }
}
