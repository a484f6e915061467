//! A script as a figure and as a table.

use errand_report::{Scenario, latex, svg};

use crate::support::restaurant;

#[test]
fn latex_has_every_step_and_link_with_its_counts() {
    let rows = r"1 & protagonist orders & 18 &  \\
2 & waiter brings food & 15 & after step 1 in 13 of 14 \\
3 & waiter pours wine \emph{(optional)} & 8 & after step 2 in 4, before it in 3 \\
4 & protagonist pays & 12 & after step 2 in 9 of 9 \\
";
    let latex = latex(&[restaurant()]);
    assert!(
        latex.contains(rows) && latex.contains("Eating out. 4 steps in their usual order, from 20 stories."),
        "{latex}"
    );
}

#[test]
fn svg_joins_only_neighbours_that_the_stories_order() {
    let svg = svg(&[restaurant()]);
    let lines: Vec<&str> = svg.lines().filter(|line| line.starts_with("<path") && line.contains('V')).collect();
    let kinds = lines.iter().map(|line| (line.contains("stroke-width"), line.contains("dasharray")));
    let (solid, half_of_double, dotted) = ((true, false), (false, false), (true, true));
    assert_eq!(kinds.collect::<Vec<_>>(), [solid, half_of_double, half_of_double, dotted]);
    assert!(svg.contains(">waiter</tspan> brings food<") && svg.contains(">after step 2 in 9 of 9<"), "{svg}");
}

#[test]
fn words_stay_text() {
    let mut scenario = Scenario { name: "<b>&\u{1}".into(), ..restaurant() };
    scenario.roles[1].name = "<b>".into();
    scenario.steps[1].sentence = r"<b> \input{x} 5% <b>".into();
    let svg = svg(std::slice::from_ref(&scenario));
    assert!(!svg.contains("<b>") && !svg.contains('\u{1}') && svg.contains("<title>&lt;b&gt;&amp;"), "{svg}");
    assert!(latex(&[scenario]).contains(r"\textbackslash{}input\{x\} 5\%"));
}

#[test]
fn a_scenario_without_steps_says_so() {
    let scenario = Scenario { name: "waiting".into(), stories: 1, ..Scenario::default() };
    assert!(svg(&[scenario]).contains("No event recurs often enough in its 1 story"));
}

#[test]
fn the_gist_leaves_out_the_protagonist() {
    assert_eq!(restaurant().gist(), ["orders", "waiter brings food", "waiter pours wine", "pays"]);
}
