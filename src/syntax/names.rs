//! A quick way to rule out that a file refers to a name, without parsing its expressions.

use super::lexer::is_name_byte;
use crate::text::stable_hash;

const BITS: usize = 1 << 14;

/// A Bloom filter of the words that touch a dot or fill a string: `a` and `b` in `a.b`, and `c` in `["c"]`.
#[derive(Clone)]
pub struct ReferredNames(Box<[u64; BITS / 64]>);

impl Default for ReferredNames {
    fn default() -> Self {
        Self(Box::new([0; BITS / 64]))
    }
}

/// Two bit positions for `word`.
fn bits(word: &[u8]) -> [usize; 2] {
    let hash = stable_hash(word);
    [hash as usize % BITS, (hash >> 16) as usize % BITS]
}

impl ReferredNames {
    pub fn of(text: &[u8]) -> Self {
        let mut names = Self::default();
        let mut add = |word: &[u8]| bits(word).into_iter().for_each(|bit| names.0[bit / 64] |= 1 << (bit % 64));
        let mut read_to = 0;
        for at in memchr::memchr2_iter(b'.', b'"', text) {
            let is_dot = text[at] == b'.';
            if is_dot && at > read_to {
                let before = text[read_to..at].trim_ascii_end();
                let word = &before[before.len() - before.iter().rev().take_while(|byte| is_name_byte(byte)).count()..];
                // A minus sign may stand directly before a name, and a name may hold one.
                add(word);
                word.iter()
                    .enumerate()
                    .filter(|(_, byte)| **byte == b'-')
                    .take(4)
                    .for_each(|(minus, _)| add(&word[minus + 1..]));
            }
            let after = if is_dot { text[at + 1..].trim_ascii_start() } else { &text[at + 1..] };
            let length = after.iter().take_while(|byte| is_name_byte(byte)).count();
            if is_dot || after.get(length) == Some(&b'"') {
                add(&after[..length]);
                read_to = text.len() - after.len() + length;
            }
        }
        names
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0.iter()).for_each(|(own, other)| *own |= other);
    }

    /// False only if `name` is certainly not among them.
    pub fn may_hold(&self, name: impl AsRef<[u8]>) -> bool {
        bits(name.as_ref()).iter().all(|bit| self.0[bit / 64] & 1 << (bit % 64) != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::ReferredNames;

    #[test]
    fn every_way_to_refer_to_a_name_is_seen() {
        let names =
            ReferredNames::of(b"x = \"${a.b[0].c}\" + lookup(d . e, \"f\") + 1-g.h[\"i\"]\n  .j # unused\n\"k.l\"");
        assert!("a b c d e f g h i j k l".split(' ').all(|name| names.may_hold(name)));
        assert!(!names.may_hold("unused") && !names.may_hold("lookup"));
    }
}
