//! The bot's commit, and how it is told from anyone else's.

use std::time::{SystemTime, UNIX_EPOCH};

use super::campaign::Campaign;

pub struct Commit {
    pub id: String,
    /// The commit object.
    text: String,
}

impl Commit {
    pub fn new(id: String, text: String) -> Self {
        Self { id, text }
    }

    pub fn tree(&self) -> &str {
        self.headers("tree").next().unwrap_or_default()
    }

    /// Whether the bot made this commit, on the default branch, and nobody has amended, reworded or rebased it.
    /// The author's name cannot tell: an amended commit keeps it, and other automation may share it.
    pub fn is_the_bots(&self) -> bool {
        let [parent] = self.headers("parent").collect::<Vec<_>>()[..] else { return false };
        self.text.ends_with(&seal(parent, self.tree())) && self.headers("author").eq(self.headers("committer"))
    }

    fn headers(&self, name: &str) -> impl Iterator<Item = &str> {
        let lines = self.text.lines().take_while(|line| !line.is_empty());
        lines.filter_map(move |line| line.strip_prefix(name)?.strip_prefix(' '))
    }
}

/// The commit object. It holds no text from the repository, which could mention people or close issues.
pub fn compose(campaign: &Campaign, parent: &str, tree: &str) -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let (who, title) = (format!("{} {now} +0000", campaign.author), &campaign.title);
    format!("tree {tree}\nparent {parent}\nauthor {who}\ncommitter {who}\n\n{title}\n\n{}", seal(parent, tree))
}

fn seal(parent: &str, tree: &str) -> String {
    format!("Tfmod-Parent: {parent}\nTfmod-Tree: {tree}\n")
}
