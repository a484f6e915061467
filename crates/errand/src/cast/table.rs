//! A user's table of the names and phrases that stand for each person.

use std::collections::BTreeMap;

use errand_artifacts::Alias;
use errand_formats::Error;
use errand_formats::tables::Table;
use errand_source::Text;

const HEADER: &str = "the table needs a header with the columns name and alias";

/// Reads a table with the columns `name` and `alias`, and perhaps `document`. A cell may hold several aliases between
/// semicolons, as the `other_names` of `errand cast` do. An empty one leaves the name to stand for itself.
pub(super) fn read_aliases(text: &mut Text) -> Result<Vec<Alias>, Error> {
    let names: [&[&str]; 2] = [&["name", "character", "person"], &["alias", "aliases", "other_names"]];
    let (mut table, [name, alias]) = Table::open(text, names, HEADER)?;
    let document = table.column(&["document"]);
    let mut people = BTreeMap::new();
    let mut rows = Vec::new();
    while let Some(row) = table.next_row()? {
        let name = row.get(name);
        if Alias::key(name).is_empty() {
            return Err(table.error(&row, "the row has no name", "write the name that the person is to have"));
        }
        let document = document.map(|column| row.get(column).to_owned()).filter(|document| !document.is_empty());
        let aliases = row.get(alias).split(';').map(str::trim).filter(|alias| !Alias::key(alias).is_empty());
        for alias in aliases.chain([name]) {
            let person = people.entry((document.clone(), Alias::key(alias))).or_insert_with(|| name.to_owned());
            if person != name {
                let problem = format!("{alias:?} already stands for {person:?}");
                return Err(table.error(&row, problem, "give it to one person, or to each in another document"));
            }
            rows.push(Alias { name: name.to_owned(), alias: alias.to_owned(), document: document.clone() });
        }
    }
    if rows.is_empty() {
        return Err(table.nothing("aliases", HEADER));
    }
    Ok(rows)
}
