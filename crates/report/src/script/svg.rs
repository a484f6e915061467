//! A script as a self-contained SVG figure.
//!
//! It uses only shapes, text and presentation attributes: no style sheet, id, font or link. So it looks the same in a
//! browser, a word processor and a drawing program, and several can stand in one notebook.

use errand_escape::xml;

use super::layout::{Join, Layout, ROLE_COLOURS, StepRow};
use super::{Scenario, wrap};
use crate::thousands;

// Lengths are in CSS pixels. The width is that of an A4 page between margins of 15 mm.
const WIDTH: f32 = 680.0;
const MARGIN: f32 = 16.0;
const RADIUS: f32 = 11.0;
const LINE_X: f32 = MARGIN + RADIUS;
const STEP_X: f32 = 50.0;
const STEP_WIDTH: f32 = 290.0;
const BAR_X: f32 = 346.0;
const BAR_WIDTH: f32 = 72.0;
const COUNT_X: f32 = 426.0;
const ORDER_X: f32 = 478.0;
const ROW_GAP: f32 = 14.0;

const INK: &str = "#22272a";
const MUTED: &str = "#5f696e";
const RULE: &str = "#e4e2db";

/// The protagonist's colour, then the other roles'. The page's style sheet has the same.
const COLOURS: [&str; 1 + ROLE_COLOURS] = ["#17696b", "#a8540f", "#4a58b5", "#a3366c", "#4d7420", "#7549a8"];

/// A kind of text.
#[derive(Clone, Copy)]
struct Font {
    size: f32,
    line_height: f32,
    attributes: &'static str,
    colour: &'static str,
}

const TITLE: Font = Font { size: 20.0, line_height: 26.0, attributes: r#" font-weight="bold""#, colour: INK };
const BODY: Font = Font { size: 14.0, line_height: 18.0, attributes: "", colour: INK };
const COUNT: Font = Font { size: 12.0, ..BODY };
const SMALL: Font = Font { size: 11.0, line_height: 15.0, attributes: "", colour: MUTED };
const HEADING: Font = Font { attributes: r#" font-weight="bold""#, ..SMALL };

/// The scripts of `scenarios`, one below the other, as one SVG document.
pub fn svg(scenarios: &[Scenario]) -> String {
    let mut canvas = Canvas::default();
    let mut y = MARGIN;
    for scenario in scenarios {
        y = canvas.script(&Layout::of(scenario), y) + MARGIN;
    }
    let names: Vec<&str> = scenarios.iter().map(|scenario| scenario.name.as_str()).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{y}\" viewBox=\"0 0 {WIDTH} {y}\" \
         role=\"img\" font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n\
         <rect width=\"{WIDTH}\" height=\"{y}\" fill=\"#fff\"/>\n{}</svg>\n",
        xml(&names.join("; ")),
        canvas.elements
    )
}

/// The elements drawn so far. A method that draws text takes its first baseline and returns the one after its last.
#[derive(Default)]
struct Canvas {
    elements: String,
}

impl Canvas {
    /// Draws a whole script from `top` down, and returns where it ends.
    fn script(&mut self, layout: &Layout, top: f32) -> f32 {
        let full_width = WIDTH - 2.0 * MARGIN;
        let mut y = self.paragraph(&layout.title, TITLE, MARGIN, top + TITLE.size, full_width);
        y = self.paragraph(&layout.subtitle, Font { colour: MUTED, ..COUNT }, MARGIN, y - 6.0, full_width);
        if layout.rows.is_empty() {
            return y;
        }
        y += 10.0;
        for (heading, x) in [("Who does what", STEP_X), ("Stories", BAR_X), ("Order", ORDER_X)] {
            self.text(&xml(heading), HEADING, x, y);
        }
        self.rule(y + 8.0);
        y += 32.0;
        let mut above = y;
        for (number, row) in (1..).zip(&layout.rows) {
            let centre = y - 5.0;
            self.join(row.join, above + RADIUS, centre - RADIUS);
            self.circle(number, row, centre);
            above = centre;
            y = self.step(row, y) + ROW_GAP;
        }
        self.rule(y - 16.0);
        let legend = format!("{} {}", layout.numbers_legend, layout.shapes_legend);
        self.paragraph(legend.trim_end(), SMALL, MARGIN, y + 2.0, full_width)
    }

    fn step(&mut self, row: &StepRow, top: f32) -> f32 {
        let colour = COLOURS[row.colour];
        let actor_style = match row.colour {
            0 => format!("fill=\"{MUTED}\""),
            _ => format!("fill=\"{colour}\" font-weight=\"bold\""),
        };
        let mut y = top;
        let mut actor_left = row.actor.len();
        for line in wrap::lines(&format!("{}{}", row.actor, row.action), BODY.size, STEP_WIDTH) {
            let (actor, action) = line.split_at(actor_left.min(line.len()));
            actor_left -= actor.len();
            self.text(&format!("<tspan {actor_style}>{}</tspan>{}", xml(actor), xml(action)), BODY, STEP_X, y);
            y += BODY.line_height;
        }
        for (share, fill) in [(1.0, RULE), (row.share, colour)] {
            let (bar_y, width) = (top - 8.0, share * BAR_WIDTH);
            self.elements +=
                &format!("<rect x=\"{BAR_X}\" y=\"{bar_y}\" width=\"{width:.1}\" height=\"7\" fill=\"{fill}\"/>\n");
        }
        self.text(&thousands(row.stories), COUNT, COUNT_X, top);
        let mut order_y = top;
        for link in &row.order {
            order_y = self.paragraph(link, SMALL, ORDER_X, order_y, WIDTH - ORDER_X);
        }
        y.max(order_y)
    }

    fn circle(&mut self, number: usize, row: &StepRow, y: f32) {
        let colour = COLOURS[row.colour];
        let (fill, ink) = if row.optional { ("#fff", colour) } else { (colour, "#fff") };
        self.elements += &format!(
            "<circle cx=\"{LINE_X}\" cy=\"{y}\" r=\"{RADIUS}\" fill=\"{fill}\" stroke=\"{colour}\" stroke-width=\"1.5\"/>\n"
        );
        let font = Font { colour: ink, attributes: r#" font-weight="bold" text-anchor="middle""#, ..SMALL };
        self.text(&number.to_string(), font, LINE_X, y + 4.0);
    }

    fn join(&mut self, join: Join, top: f32, bottom: f32) {
        let (shifts, attributes): (&[f32], &str) = match join {
            Join::First => (&[], ""),
            Join::Linked => (&[0.0], r#" stroke-width="2""#),
            Join::Either => (&[-2.0, 2.0], ""),
            Join::Unsettled => (&[0.0], r#" stroke-width="2" stroke-dasharray="2 2""#),
        };
        for shift in shifts {
            let x = LINE_X + shift;
            self.elements += &format!("<path d=\"M{x} {top}V{bottom}\" stroke=\"{MUTED}\"{attributes}/>\n");
        }
    }

    fn rule(&mut self, y: f32) {
        self.elements += &format!("<path d=\"M{MARGIN} {y}H{}\" stroke=\"{RULE}\"/>\n", WIDTH - MARGIN);
    }

    fn paragraph(&mut self, text: &str, font: Font, x: f32, mut y: f32, width: f32) -> f32 {
        for line in wrap::lines(text, font.size, width) {
            self.text(&xml(line), font, x, y);
            y += font.line_height;
        }
        y
    }

    /// Draws one line. Users' text in `markup` must be escaped already.
    fn text(&mut self, markup: &str, Font { size, attributes, colour, .. }: Font, x: f32, y: f32) {
        self.elements +=
            &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\"{attributes}>{markup}</text>\n");
    }
}
