//! Scripts as a table of steps.

use errand_artifacts::{Script, ScriptStep};

use super::graph::objects;
use super::sheet::{Sheet, Value};

impl<'a> Sheet<'a> {
    /// A row for each step of each script in order: `step`, `participant`, `label`, `stories`, `objects`, `event`, its
    /// usual `position` in a story from 0 to 1, `scenario`, `sentence`, and `optional`, which is 1 or 0.
    pub fn of_scripts(scripts: &'a [Script]) -> Self {
        let row = |script: &'a Script, (number, step): (usize, &'a ScriptStep)| {
            vec![
                Value::nth(number),
                step.role.map_or(Value::Missing, |role| Value::text(&script.roles[role as usize].name)),
                Value::text(&step.label),
                Value::whole(step.stories),
                Value::text(objects(step)),
                Value::text(&step.event),
                Value::Real(step.position.into()),
                Value::text(&script.name),
                Value::text(&step.sentence),
                Value::whole(step.optional),
            ]
        };
        let rows =
            scripts.iter().flat_map(move |script| script.steps.iter().enumerate().map(move |it| row(script, it)));
        let columns = vec![
            "step",
            "participant",
            "label",
            "stories",
            "objects",
            "event",
            "position",
            "scenario",
            "sentence",
            "optional",
        ];
        Self::new(columns, 5, rows)
    }
}
