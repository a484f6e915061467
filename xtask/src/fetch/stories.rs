//! Stories with their scenarios and labels, put together again from the word pieces of Zhai, Demberg and Koller (2022).
//!
//! Each source file holds one scenario, with a word piece on each line and `<end_of_story>` after each story. A line's
//! columns are the piece, a participant tag (`@…`), whether the word heads it, an event tag (`#…`), and the same again.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

/// The folders to take: MCScript 2.0 without labels, InScript, and MCScript 2.0 with labels.
pub(super) const FOLDERS: &[(&str, &str)] =
    &[("mc2_train", "mc2_train"), ("inscript_original", "inscript_original"), ("mc_val_1", "mc_val_1")];

/// The scenarios of `everyday-dev`, to which errand's background counts are fitted. The rest are `everyday-test`.
const DEVELOPMENT: &str = include_str!("development-scenarios.txt");

/// Two scenarios that are in neither set.
const LEFT_OUT: [&str; 2] = ["fueling a car", "taking out the garbage"];

/// The first code point of a word, the one after its last, and its type.
type Label = (usize, usize, String);

#[derive(Debug, Default, Serialize)]
struct Story {
    id: String,
    scenario: String,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    events: Vec<Label>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    participants: Vec<Label>,
}

/// Replaces the folders of word pieces in `part` by four files of JSON Lines.
pub(super) fn assemble(part: &Path) -> Result<()> {
    let [everyday, inscript, labelled] = [0, 1, 2].map(|at| read_folder(&part.join(FOLDERS[at].1)));
    let unlabelled = everyday?
        .into_iter()
        .filter(|story| !LEFT_OUT.contains(&story.scenario.as_str()))
        .map(|story| Story { events: Vec::new(), participants: Vec::new(), ..story });
    let (development, test) = unlabelled.partition(|story| DEVELOPMENT.lines().any(|name| name == story.scenario));
    let sets = [
        ("everyday-dev", development),
        ("everyday-test", test),
        ("labelled-train", inscript?),
        ("labelled-test", labelled?),
    ];
    for (name, stories) in sets {
        let lines =
            stories.iter().map(|story: &Story| Ok(serde_json::to_string(story)? + "\n")).collect::<Result<String>>()?;
        fs::write(part.join(format!("{name}.jsonl.zst")), zstd::encode_all(lines.as_bytes(), 0)?)?;
    }
    FOLDERS.iter().try_for_each(|(_, folder)| Ok(fs::remove_dir_all(part.join(folder))?))
}

fn read_folder(folder: &Path) -> Result<Vec<Story>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    let mut stories = Vec::new();
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let pieces = fs::read_to_string(&file).with_context(|| file.display().to_string())?;
        for (number, pieces) in (1..).zip(pieces.split("<end_of_story>").filter(|pieces| !pieces.trim().is_empty())) {
            stories.push(Story {
                id: format!("{name}-{number}"),
                scenario: name.replace('_', " "),
                ..story(pieces, &name)
            });
        }
    }
    Ok(stories)
}

fn story(pieces: &str, scenario: &str) -> Story {
    // Each word with the columns of its first piece. A piece that continues a word has `X` in them.
    let mut words: Vec<(String, Vec<&str>)> = Vec::new();
    for columns in
        pieces.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).filter(|columns| columns.len() > 4)
    {
        match (columns[0].strip_prefix('▁'), words.last_mut()) {
            (None, Some((word, _))) => word.push_str(columns[0]),
            (piece, _) => words.push((piece.unwrap_or(columns[0]).into(), columns)),
        }
    }
    let mut story = Story::default();
    let mut length = 0;
    for (word, columns) in words {
        let is_attached = word.starts_with(['.', ',', '!', '?', ';', ':', ')', '\'', '’'])
            || word == "n't"
            || story.text.ends_with('(');
        if length > 0 && !is_attached {
            story.text.push(' ');
            length += 1;
        }
        let (start, end) = (length, length + word.chars().count());
        for (labels, tag, head) in
            [(&mut story.participants, columns[1], columns[2]), (&mut story.events, columns[3], columns[4])]
        {
            if let Some(tag) = tag.strip_prefix(['@', '#']).filter(|_| matches!(head, "single" | "yes")) {
                labels.push((start, end, label(tag, scenario).into()));
            }
        }
        story.text.push_str(&word);
        length = end;
    }
    story
}

/// The type that `tag` gives. InScript's tags start with a capital and their kind, and MCScript's with the type itself.
fn label<'a>(tag: &'a str, scenario: &str) -> &'a str {
    let tag = tag.strip_suffix(scenario).and_then(|rest| rest.strip_suffix('_')).unwrap_or(tag);
    match tag.strip_prefix("ScrEv_").or(tag.strip_prefix("ScrPart_")) {
        Some(kind) if kind != "other" => kind,
        _ if tag.to_lowercase().starts_with("evoking") => "evoking",
        _ if tag.starts_with(char::is_uppercase) || tag.starts_with("irregular") => "irregular",
        _ => tag,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_become_text_with_labels_at_their_words() {
        let pieces = "▁Zoë @ScrPart_cook_cake single none none\n▁st\tnone\tnone #ScrEv_mix_cake single\nirred X X X X\n\
                      ▁a @NPart_cake none none none\n▁lot @NPart_cake single none none\n▁ none none none none\n. X X X X\n";
        let story = story(pieces, "cake");
        assert_eq!(story.text, "Zoë stirred a lot.");
        assert_eq!(story.events, [(4, 11, "mix".into())]);
        assert_eq!(story.participants, [(0, 3, "cook".into()), (14, 17, "irregular".into())]);
    }
}
