//! A script as a LaTeX table.

use errand_escape::latex as escape;

use super::Scenario;
use super::layout::Layout;
use crate::thousands;

/// The script of each of `scenarios` as a `longtable`, which breaks across pages and needs the package of that name.
pub fn latex(scenarios: &[Scenario]) -> String {
    let tables: Vec<String> = scenarios.iter().map(|scenario| table(&Layout::of(scenario))).collect();
    tables.join("\n")
}

fn table(layout: &Layout) -> String {
    let caption = format!("{}. {} {}", layout.title, layout.subtitle, layout.numbers_legend);
    let head = "\\hline\n & Who does what & Stories & Order \\\\\n\\hline\n";
    let mut text = format!(
        "\\begin{{longtable}}{{rp{{0.38\\linewidth}}rp{{0.34\\linewidth}}}}\n\\caption{{{}}} \\\\\n\
         {head}\\endfirsthead\n{head}\\endhead\n",
        escape(&caption)
    );
    for (number, row) in (1..).zip(&layout.rows) {
        text += &format!(
            "{number} & {}{}{} & {} & {} \\\\\n",
            escape(&row.actor),
            escape(&row.action),
            if row.optional { " \\emph{(optional)}" } else { "" },
            thousands(row.stories),
            row.order.join("\\newline ")
        );
    }
    text + "\\hline\n\\end{longtable}\n"
}
