//! Finds the word a typo was meant to be.

/// A remedy that names the nearest of `words`, or lists them all when none is near.
#[inline(never)]
pub fn remedy(typo: &str, words: &[&str]) -> String {
    let typo = &typo.as_bytes()[..typo.len().min(60)];
    let nearest = words.iter().map(|word| (distance(typo, word.as_bytes()), word)).min_by_key(|(edits, _)| *edits);
    match nearest {
        Some((edits, word)) if edits <= typo.len().max(word.len()).div_ceil(2) => format!("did you mean \"{word}\"?"),
        _ => format!("use one of {}", words.join(", ")),
    }
}

/// Edits needed to turn one word into the other, ignoring case.
fn distance(from: &[u8], to: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for letter in from {
        let mut diagonal = row[0];
        row[0] += 1;
        for (i, other) in to.iter().enumerate() {
            let replaced = diagonal + usize::from(!letter.eq_ignore_ascii_case(other));
            diagonal = row[i + 1];
            row[i + 1] = replaced.min(row[i] + 1).min(diagonal + 1);
        }
    }
    row[to.len()]
}
