//! Tests of the exports, with words that mean something in each target language.

use errand_artifacts::*;
use errand_formats::export::{Graph, Matrix, Sheet, escape};
use errand_formats::tables::read_goals;
use errand_lexicon::LEMMATISER;

use crate::text;

const HOSTILE: &str = r#"=SUM(A1), <script>"a_b" & \N"#;

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn goals() -> Goals {
    let answer = |verb: &str, score, count| RankedActivity {
        counts: Counts::of(Pattern::InAt, count),
        ..RankedActivity::new(Activity { verb: verb.into(), noun: None }, score)
    };
    let place =
        |name: &str, ranked, similar| PlaceGoals { location: name.into(), ranked, similar, ..PlaceGoals::default() };
    Goals::new(
        GoalsKind::ByScore,
        &[
            place(HOSTILE, vec![answer("rest", 0.5, 3), answer("eat", -1.25, 0)], vec![(1, 0.75)]),
            place("inn", vec![answer("rest", 2.0, 1)], vec![]),
        ],
        &[],
    )
}

fn script() -> Script {
    let step = |role, sentence: &str, label: &str, objects: &[&str]| ScriptStep {
        role: Some(role),
        sentence: sentence.into(),
        event: format!("{label}->nsubj"),
        label: label.into(),
        stories: 4,
        position: 0.5,
        objects: objects.iter().map(|&object| (object.into(), 2)).collect(),
        ..ScriptStep::default()
    };
    Script {
        name: "dining".into(),
        stories: 5,
        roles: ["protagonist", "waiter"].map(|name| Role { name: name.into(), ..Role::default() }).into(),
        steps: vec![step(0, "protagonist sits", "sit", &[]), step(1, "waiter brings", "bring", &["menu", "food"])],
        links: vec![ScriptLink { from: 0, to: 1, agree: 3, disagree: 1 }],
        ..Script::default()
    }
}

#[test]
fn spreadsheets_get_guarded_text_and_plain_numbers() {
    let csv = written(|out| Sheet::of_goals(&goals()).write_table(',', out));
    let lines: Vec<_> = csv.lines().collect();
    assert!(lines[0].starts_with("location,rank,activity,score,count,go_to,in_at,"));
    assert!(lines[2].starts_with(r#""'=SUM(A1), <script>""a_b"" & \N",2,eat,-1.25,0,0,"#));
    for formula in ["=1", "+1", "-1", "@A1", "\t=1", " =1", "'=1"] {
        let cell = escape::cell(formula, ',');
        assert_eq!(cell.trim_matches('"'), format!("'{formula}"));
        assert_eq!(escape::unguard(cell.trim_matches('"')), formula);
    }
    assert_eq!(escape::unguard("'tis"), "'tis");
}

#[test]
fn json_lines_keep_the_text_as_it_is() {
    let lines = written(|out| Sheet::of_goals(&goals()).write_json_lines(out));
    let rows: Vec<serde_json::Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((rows.len(), rows[0]["location"].as_str()), (3, Some(HOSTILE)));
    assert!(rows[0]["rank"] == 1 && rows[0]["score"] == 0.5 && rows[0]["in_at"] == 3 && rows[0]["noun"].is_null());
}

#[test]
fn a_goal_table_is_read_back_in_any_row_order() {
    let table = written(|out| Sheet::of_goals(&goals()).write_table('\t', out));
    let mut lines: Vec<_> = table.lines().collect();
    lines[1..].reverse();
    let read = read_goals(&mut text(lines.join("\n")), LEMMATISER).unwrap();
    assert!(read.names().eq([&*HOSTILE.to_lowercase(), "inn"]));
    assert!(read.places().map(|place| place.ranked).eq(goals().places().map(|place| place.ranked)));
}

#[test]
fn without_ranks_goals_go_by_score_and_then_by_row() {
    let ranked = |table| {
        let place = read_goals(&mut text(table), LEMMATISER)?.place(0);
        let answers = place.ranked.iter().map(|answer| format!("{} {}", answer.activity, answer.counts.total()));
        Ok::<_, errand_formats::Error>(answers.collect::<Vec<_>>().join(", "))
    };
    assert_eq!(ranked("place,activity\ninn,rest\ninn,eat\ninn,rested\n").unwrap(), "rest 0, eat 0");
    assert_eq!(ranked("place;activity;score;count\ninn;rest;0,5;2\ninn;eat;0,75;0\n").unwrap(), "eat 0, rest 2");
    assert_eq!(ranked("place,activity,score\ninn,rest,1\ninn,eat,1\n").unwrap(), "eat 0, rest 0");
    assert!(ranked("place,activity,score\ninn,rest,NaN").unwrap_err().to_string().starts_with("t:2: \"NaN\" is not"));
}

#[test]
fn latex_gets_no_command_from_the_text() {
    let latex = written(|out| Sheet::of_goals(&goals()).write_latex(out));
    assert!(latex.contains(r"\begin{longtable}{lrlrr}"));
    let text = r#"=SUM(A1), \textless{}script\textgreater{}\texttt{"}a\_b\texttt{"} \& \textbackslash{}N"#;
    assert!(latex.contains(&format!("\n{text} & 2 & eat & $-1.250$ & 0 \\\\\n")), "{latex}");
    assert_eq!(escape::latex("[5%]{#$}\n"), r"{[}5\%]\{\#\$\} ");
}

#[test]
fn graphs_hold_the_text_only_in_labels() {
    let graph = Graph::of_goals(&goals());
    let dot = written(|out| graph.write_dot(out));
    assert!(dot.contains(r#"n0 [label="=SUM(A1), <script>\"a_b\" &amp; \\N (3)\nrest, eat"];"#), "{dot}");
    assert!(dot.contains(r#"n0 -> n1 [tooltip="0.75"];"#));
    let graphml = written(|out| graph.write_graphml(out));
    assert!(graphml.contains(r#"<data key="label">=SUM(A1), &lt;script&gt;&quot;a_b&quot; &amp; \N</data>"#));
    assert!(graphml.contains(r#"<edge source="n0" target="n1"><data key="weight">0.75</data></edge>"#));
    assert_eq!(escape::xml("a\0b"), "a\u{fffd}b");
}

#[test]
fn a_matrix_names_its_rows_and_sorted_columns() {
    let matrix = written(|out| Matrix::of_goals(&goals()).write(out));
    let expected = r#"%%MatrixMarket matrix coordinate real general
%row "=SUM(A1), <script>\"a_b\" & \\N"
%row "inn"
%column "eat"
%column "rest"
2 2 3
1 2 0.5
1 1 -1.25
2 2 2
"#;
    assert_eq!(matrix, expected);
}

#[test]
fn a_script_has_the_same_steps_in_every_shape() {
    let one = [script()];
    let table = written(|out| Sheet::of_scripts(&one).write_table('\t', out));
    assert!(table.ends_with("\n2\twaiter\tbring\t4\tmenu, food\tbring->nsubj\t0.5\tdining\twaiter brings\t0\n"));
    let dot = written(|out| Graph::of_scripts(&one).write_dot(out));
    assert!(dot.contains(r#"n0 [label="protagonist sits (4)"];"#) && dot.contains("n0 -> n1"));

    let two = [script(), Script { name: "lunching".into(), ..script() }];
    let matrix = written(|out| Matrix::of_scripts(&two).write(out));
    assert!(matrix.ends_with("%column \"lunching: waiter brings\"\n4 4 2\n1 2 3\n3 4 3\n"), "{matrix}");
}

#[test]
fn chains_give_a_row_for_each_event() {
    let mut builder = ChainsBuilder::default();
    let (sit, eat) = (builder.event("sit->nsubj"), builder.event("eat->nsubj"));
    let verb = Box::new(Verb { word: 1, ..Verb::default() });
    let events = vec![Event { kind: sit, relevant: Some(true), verb: Some(verb) }, Event::bare(eat), Event::bare(eat)];
    let chain = Chain { participant: Some(builder.word("i")), events };
    builder.push(Story::new("dinner", vec![chain]));
    let chains = builder.finish();
    let table = written(|out| Sheet::of_chains(&chains).write_table(',', out));
    assert!(table.contains("\ndinner,1,i,1,sit->nsubj,1,1,2\ndinner,1,i,2,eat->nsubj,,,\n"), "{table}");
    assert!(written(|out| Matrix::of_chains(&chains).write(out)).ends_with("1 2 2\n1 1 2\n1 2 1\n"));
}
