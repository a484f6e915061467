//! A table as Markdown, CSV and LaTeX. Text is escaped for each, so that it stays text.

use errand_escape as escape;

use super::{Cell, Row, Table};

impl Table {
    /// Each written form, with its file extension.
    pub fn forms(&self) -> [(&'static str, String); 3] {
        [("md", self.markdown()), ("csv", self.csv()), ("tex", self.latex())]
    }

    /// Whether a column holds figures, and so is aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.column(column).any(|cell| matches!(cell, Cell::Number { .. }))
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| match row {
            Row::Cells(cells) => cells.get(column),
            Row::Missing { .. } => None,
        })
    }

    /// The table under a heading, padded so that it also reads well in a terminal.
    pub fn markdown(&self) -> String {
        let shown = |cell: &Cell| match cell {
            Cell::Text(text) => markdown(text),
            _ => cell.to_string(),
        };
        let head: Vec<String> = self.columns.iter().map(|name| markdown(name)).collect();
        let width = |at: usize| {
            let cells = self.column(at).map(shown).chain([head[at].clone()]);
            cells.map(|cell| cell.chars().count()).fold(3, usize::max)
        };
        let layout: Vec<_> = (0..head.len()).map(|at| (width(at), self.is_numeric(at))).collect();
        let line = |cells: Vec<String>| {
            let padded = cells.iter().zip(&layout).map(|(cell, &(width, right))| {
                let padding = " ".repeat(width.saturating_sub(cell.chars().count()));
                if right { format!("| {padding}{cell} ") } else { format!("| {cell}{padding} ") }
            });
            padded.collect::<String>() + "|\n"
        };
        let rule = layout.iter().map(|&(width, right)| "-".repeat(width - 1) + if right { ":" } else { "-" });
        let mut text = format!("### {}\n\nData: {}\n\n", markdown(&self.title), markdown(&self.data));
        text.extend([line(head.clone()), line(rule.collect())]);
        text.extend(self.cells().iter().map(|row| line(row.iter().map(shown).collect())));
        text.extend(self.notes.iter().map(|note| format!("\n{}\n", markdown(note))));
        text
    }

    /// One header row, then the rows at full precision. An interval's ends get columns of their own, and the
    /// last column names the data.
    pub fn csv(&self) -> String {
        let has_interval = |at| self.column(at).any(|cell| matches!(cell, Cell::Number { interval: Some(_), .. }));
        let intervals: Vec<bool> = (0..self.columns.len()).map(has_interval).collect();
        let text = |text: &str| escape::cell(text, ',').into_owned();
        let line = |columns: Vec<[String; 3]>, last: &str| {
            let used = columns
                .into_iter()
                .zip(&intervals)
                .flat_map(|(all, &wide)| all.into_iter().take(if wide { 3 } else { 1 }));
            used.chain([text(last)]).collect::<Vec<_>>().join(",") + "\n"
        };
        let fields = |cell: &Cell| match cell {
            Cell::Number { value, interval: Some([low, high]), .. } => [value, low, high].map(f64::to_string),
            Cell::Number { value, .. } => [value.to_string(), String::new(), String::new()],
            _ => [text(&cell.to_string()), String::new(), String::new()],
        };
        let head = self.columns.iter().map(|name| ["", " low", " high"].map(|end| text(&format!("{name}{end}"))));
        let rows = self.cells().into_iter().map(|row| line(row.iter().map(fields).collect(), &self.data));
        line(head.collect(), "Data") + &rows.collect::<String>()
    }

    /// A `table` environment that needs no package.
    pub fn latex(&self) -> String {
        let line = |cells: Vec<String>| {
            cells.iter().map(|cell| escape::latex(cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
        };
        let count = self.columns.len();
        let row = |(row, cells): (&Row, Vec<Cell>)| match row {
            Row::Missing { name, .. } if count > 1 => {
                let (name, why) = (escape::latex(name), cells[1].to_string());
                format!("{name} & \\multicolumn{{{}}}{{l}}{{{}}} \\\\\n", count - 1, escape::latex(&why))
            }
            _ => line(cells.iter().map(Cell::to_string).collect()),
        };
        let alignment: String = (0..count).map(|at| if self.is_numeric(at) { 'r' } else { 'l' }).collect();
        let caption = format!("{}. Data: {}. {}", self.title, self.data, self.notes.join(" "));
        format!(
            "\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\begin{{tabular}}{{{alignment}}}\n\\hline\n{}\\hline\n{}\
             \\hline\n\\end{{tabular}}\n\\end{{table}}\n",
            escape::latex(caption.trim_end()),
            line(self.columns.clone()),
            self.rows.iter().zip(self.cells()).map(row).collect::<String>(),
        )
    }
}

/// Escapes what CommonMark or a GitHub table would take for markup, and nothing that they would not: `MRR_P`
/// and `<0.001` stay as they are. Backquoted commands without markup in them stay code.
fn markdown(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let plain_code = text.matches('`').count().is_multiple_of(2);
    let mut escaped = String::with_capacity(text.len());
    for (at, &c) in chars.iter().enumerate() {
        let next = chars.get(at + 1).copied().unwrap_or(' ');
        let markup = match c {
            '\\' | '|' | '*' | '~' | '$' => true,
            '`' => !plain_code,
            '_' => !(at > 0 && chars[at - 1].is_alphanumeric() && next.is_alphanumeric()),
            '<' | '&' => next.is_ascii_alphabetic() || "/!?#".contains(next),
            ']' => next == '(' || next == '[',
            _ => false,
        };
        escaped.extend(markup.then_some('\\'));
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
