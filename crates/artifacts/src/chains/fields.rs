//! A document's other columns, as columns of a table of results.

use std::collections::BTreeMap;

/// `fields` under names that can stand beside `columns`. One that is named like a column gets `document_` in front.
pub fn fields_beside(columns: &[&str], fields: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut renamed = BTreeMap::new();
    for (name, value) in fields {
        let mut name = name.clone();
        if columns.contains(&name.as_str()) {
            while columns.contains(&name.as_str()) || fields.contains_key(&name) {
                name.insert_str(0, "document_");
            }
        }
        renamed.insert(name, value.clone());
    }
    renamed
}
