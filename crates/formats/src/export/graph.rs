//! Directed graphs as DOT, to draw, and as GraphML, to analyse.
//!
//! Nodes are called `n0`, `n1` and so on, so users' text appears only in labels and data.

use std::io::{self, Write};

use errand_artifacts::{Goals, Script, ScriptLink, ScriptStep};

use super::escape;

/// The activities or objects shown under a node's name.
const DETAILS: usize = 3;

/// An artifact as a directed graph. A node has a `label`, `details` and a `count`; an edge has a `weight`.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Graphviz's layout engine.
    layout: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
struct Node {
    label: String,
    details: String,
    count: u64,
}

#[derive(Clone, Debug, PartialEq)]
struct Edge {
    from: usize,
    to: u32,
    weight: f32,
}

impl Graph {
    /// A node for each step, with its usual objects and its number of stories. An edge leads to a step that usually
    /// follows, weighted by the stories that agree.
    pub fn of_scripts(scripts: &[Script]) -> Self {
        let node =
            |(label, step): (String, &ScriptStep)| Node { label, details: objects(step), count: step.stories.into() };
        let edge = |link: ScriptLink| Edge { from: link.from as usize, to: link.to, weight: link.agree as f32 };
        Self {
            nodes: named_steps(scripts).map(node).collect(),
            edges: links(scripts).map(edge).collect(),
            layout: "dot",
        }
    }

    /// A node for each place, with its best activities and the sentences behind all its ranked ones. Edges lead to
    /// its nearest places, weighted by similarity.
    pub fn of_goals(goals: &Goals) -> Self {
        // Ranking into layers takes hours on thousands of places, and means nothing for similarity.
        let mut graph = Self { nodes: Vec::new(), edges: Vec::new(), layout: "sfdp" };
        for (from, place) in goals.places().enumerate() {
            graph.edges.extend(place.similar.iter().map(|&(to, weight)| Edge { from, to, weight }));
            graph.nodes.push(Node {
                label: place.location,
                details: first_few(place.ranked.iter().map(|answer| answer.activity.to_string())),
                count: place.ranked.iter().map(|answer| answer.counts.total()).sum(),
            });
        }
        graph
    }

    /// Writes the file that Graphviz draws. An edge's weight is its tooltip, since `dot` takes only whole weights.
    pub fn write_dot(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "digraph errand {{\n  layout={}; overlap=scale; outputorder=edgesfirst;", self.layout)?;
        writeln!(out, "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica];")?;
        for (id, Node { label, details, count }) in self.nodes.iter().enumerate() {
            let text = format!("{label} ({count})\n{details}");
            writeln!(out, "  n{id} [label=\"{}\"];", escape::dot(text.trim_end()))?;
        }
        for Edge { from, to, weight } in &self.edges {
            writeln!(out, "  n{from} -> n{to} [tooltip=\"{weight}\"];")?;
        }
        writeln!(out, "}}")
    }

    /// Writes the file that networkx, igraph and Gephi read.
    pub fn write_graphml(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        for (owner, name, kind) in [
            ("node", "label", "string"),
            ("node", "details", "string"),
            ("node", "count", "long"),
            ("edge", "weight", "double"),
        ] {
            writeln!(out, r#"<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#)?;
        }
        writeln!(out, r#"<graph edgedefault="directed">"#)?;
        for (id, Node { label, details, count }) in self.nodes.iter().enumerate() {
            let (label, details) = (escape::xml(label), escape::xml(details));
            write!(out, r#"<node id="n{id}"><data key="label">{label}</data><data key="details">{details}</data>"#)?;
            writeln!(out, r#"<data key="count">{count}</data></node>"#)?;
        }
        for Edge { from, to, weight } in &self.edges {
            writeln!(out, r#"<edge source="n{from}" target="n{to}"><data key="weight">{weight}</data></edge>"#)?;
        }
        writeln!(out, "</graph>\n</graphml>")
    }
}

/// The steps of all `scripts`, each with its sentence, and with its scenario too if there are several.
pub(super) fn named_steps(scripts: &[Script]) -> impl Iterator<Item = (String, &ScriptStep)> {
    scripts.iter().flat_map(move |script| {
        let scenario = if scripts.len() > 1 { format!("{}: ", script.name) } else { String::new() };
        script.steps.iter().map(move |step| (format!("{scenario}{}", step.sentence), step))
    })
}

/// The links of all `scripts`, between positions in [`named_steps`].
pub(super) fn links(scripts: &[Script]) -> impl Iterator<Item = ScriptLink> {
    let mut steps_so_far = 0;
    scripts.iter().flat_map(move |script| {
        let first = steps_so_far;
        steps_so_far += script.steps.len() as u32;
        script.links.iter().map(move |link| ScriptLink { from: first + link.from, to: first + link.to, ..*link })
    })
}

/// "menu, food, bill".
pub(super) fn objects(step: &ScriptStep) -> String {
    first_few(step.objects.iter().map(|(object, _)| object.clone()))
}

fn first_few(names: impl Iterator<Item = String>) -> String {
    names.take(DETAILS).collect::<Vec<_>>().join(", ")
}
