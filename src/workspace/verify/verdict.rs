//! What a trial of one root module comes to.

#[derive(Debug, Default)]
pub struct Verdict {
    pub notes: Vec<String>,
    /// Why the changes are not kept.
    pub objections: Vec<String>,
}

impl Verdict {
    pub fn cannot_tell(reason: &str) -> Self {
        let mut verdict = Self::default();
        verdict.doubt(reason);
        verdict
    }

    pub fn note(&mut self, note: String) {
        add_once(&mut self.notes, note);
    }

    /// The changes do harm.
    pub fn object(&mut self, objection: String) {
        add_once(&mut self.objections, objection);
    }

    /// The changes may be harmless, but that was not shown.
    pub fn doubt(&mut self, reason: &str) {
        self.object(format!("cannot tell: {reason}"));
    }
}

/// Instance keys are not shown, so the instances of one resource often give the same line.
fn add_once(lines: &mut Vec<String>, line: String) {
    if !lines.contains(&line) {
        lines.push(line);
    }
}
