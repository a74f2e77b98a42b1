//! What to say about a word or key that is not known: what it was meant to be, or where it belongs.

use super::table::{Kind, Table};
use crate::json::join;

/// A remedy that names the nearest of `words`, or lists them all when none is near.
#[inline(never)]
pub fn remedy(typo: &str, words: &[&str]) -> String {
    let typo = &typo.as_bytes()[..typo.len().min(60)];
    let nearest = words.iter().map(|word| (distance(typo, word.as_bytes()), word)).min_by_key(|(edits, _)| *edits);
    match nearest {
        Some((edits, word)) if edits <= typo.len().max(word.len()).div_ceil(2) => {
            join(&["did you mean \"", word, "\"?"])
        }
        _ => one_of(words),
    }
}

#[inline(never)]
pub fn one_of(words: &[&str]) -> String {
    let mut list = String::new();
    words.iter().for_each(|word| append(&mut list, ", ", word));
    join(&["use one of ", &list])
}

#[inline(never)]
fn append(list: &mut String, separator: &str, item: &str) {
    *list = join(&[list, if list.is_empty() { "" } else { separator }, item]);
}

/// The remedy for a key that `table` lacks, in a description of the kind `whole`.
pub fn remedy_for_key(unknown: &str, table: &'static Table, whole: Kind) -> String {
    let mut keys = Vec::from_iter(table.is_typed.then_some("type"));
    table.each_key(&mut |_, key| keys.push(key.name));
    // `size` on an emitter is `startSize`, though behaviours have a `size` too.
    let is_start = |key: &&&str| key.strip_prefix("start").is_some_and(|rest| rest.eq_ignore_ascii_case(unknown));
    if let Some(start) = keys.iter().find(is_start) {
        return remedy(start, &keys);
    }
    let mut homes = String::new();
    find_homes(unknown, whole, "", &mut homes);
    if homes.is_empty() {
        remedy(unknown, &keys)
    } else {
        join(&["it belongs in ", &homes, "; here, ", &one_of(&keys)])
    }
}

/// Adds each object within `kind` that has the key. Generators are left out: they stand almost everywhere.
fn find_homes(name: &str, kind: Kind, path: &str, homes: &mut String) {
    match kind {
        Kind::List(item) => find_homes(name, *item, &join(&[path, "[i]"]), homes),
        Kind::Union(union) => {
            for table in union.tables {
                let path = if path.is_empty() { union.name } else { path };
                find_homes(name, Kind::Object(table), &join(&[path, " of type \"", table.name, "\""]), homes);
            }
        }
        Kind::Object(table) => table.each_key(&mut |_, key| {
            if key.name == name && !matches!(key.kind, Kind::Ignored) {
                append(homes, " or ", if path.is_empty() { "the emitter itself" } else { path });
            }
            let inner = join(&[path, if path.is_empty() { "" } else { ", under " }, key.name]);
            find_homes(name, key.kind, &inner, homes);
        }),
        _ => {}
    }
}

/// Edits needed to turn one word into the other, ignoring case.
fn distance(from: &[u8], to: &[u8]) -> usize {
    let mut row: Vec<usize> = (1..to.len() + 1).collect();
    let mut edits = to.len();
    for (done, letter) in from.iter().enumerate() {
        let mut diagonal = done;
        edits = done + 1;
        for (above, other) in row.iter_mut().zip(to) {
            let replaced = diagonal + usize::from(!letter.eq_ignore_ascii_case(other));
            edits = replaced.min(edits + 1).min(*above + 1);
            diagonal = std::mem::replace(above, edits);
        }
    }
    edits
}
