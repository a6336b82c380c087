//! Two axes, what is drawn between them, and a legend.

use serde::Serialize;
use statewalk::Cost;
use statewalk::wording::truncated;
use statewalk_kit::printable;

use super::axis::Axis;
use super::series::Series;
use crate::abridge::spread;
use crate::svg::{escaped, text_width};

// In pixels. At the width of a paper's column, the text is about 7 points.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 290.0;
const LEFT: f64 = 68.0;
const TOP: f64 = 12.0;
const ACROSS: f64 = 310.0;
const DOWN: f64 = 232.0;
const LEGEND_LINE: f64 = 17.0;

const MARKS_ON_A_LINE: usize = 6;

/// Okabe and Ito's, with grey for their black.
const COLOURS: [&str; 7] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#808080",
];
const SHAPES: [&str; 6] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-4.8 4.6 3.6h-9.2z",
    "M0-5 5 0 0 5-5 0z",
    "M0 4.8 4.6-3.6h-9.2z",
    "M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
];
const DASHES: [&str; 5] = ["none", "7 3", "2 2", "8 3 2 3", "4 4"];

/// The look of a series, which tells it apart in black and white too.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Sign {
    colour: &'static str,
    shape: &'static str,
    dashes: &'static str,
}

impl Sign {
    pub(crate) fn of(style: usize) -> Self {
        Self {
            colour: COLOURS[style % COLOURS.len()],
            shape: SHAPES[style % SHAPES.len()],
            dashes: DASHES[style % DASHES.len()],
        }
    }

    fn mark(self, (x, y): (f64, f64), size: f64, is_hollow: bool) -> String {
        let (shape, fill) = (self.shape, if is_hollow { r#" fill="none""# } else { "" });
        format!(r#"<path d="{shape}" transform="translate({x:.1} {y:.1}) scale({size})"{fill}/>"#)
    }

    fn line(self, path: &str) -> String {
        let dashes = self.dashes;
        format!(r#"<path d="{path}" fill="none" stroke-width="1.6" stroke-dasharray="{dashes}"/>"#)
    }

    fn group(self, attributes: &str, markup: &str) -> String {
        let colour = self.colour;
        format!("<g fill=\"{colour}\" stroke=\"{colour}\"{attributes}>{markup}</g>\n")
    }
}

/// One plot.
pub struct Figure {
    /// A name for its file.
    pub name: String,
    /// Its title, and how to read it, as markup.
    description: String,
    x: Axis,
    y: Axis,
    markup: String,
    /// Each series that is drawn: its name, its sign, and whether it is a line.
    legend: Vec<(String, Sign, bool)>,
}

impl Figure {
    /// The `title` and the `caption` hold no user's text.
    pub(super) fn new(name: &str, title: &str, caption: &str, [x, y]: [Axis; 2]) -> Self {
        Self {
            name: name.to_owned(),
            description: format!("<title>{title}</title><desc>{caption}</desc>"),
            x,
            y,
            markup: String::new(),
            legend: Vec::new(),
        }
    }

    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (ACROSS * self.x.share(x), DOWN * (1.0 - self.y.share(y)))
    }

    /// A mark at each point, which is hollow if the point says so.
    pub(super) fn add_marks(&mut self, series: &Series, points: &[((f64, f64), bool)]) {
        let sign = Sign::of(series.style);
        let size = if points.len() > 30 { 0.6 } else { 1.0 };
        let mark = |&(point, is_hollow)| sign.mark(self.place(point), size, is_hollow);
        self.add(series, &points.iter().map(mark).collect::<String>(), false);
    }

    /// A line that rises from the floor to each point's height as it comes to it.
    pub(super) fn add_steps(&mut self, series: &Series, points: &[(f64, f64)]) {
        let corners: Vec<_> = points.iter().map(|&it| self.place(it)).collect();
        let Some((first, _)) = corners.first() else {
            return;
        };
        let steps = corners.iter().map(|(x, y)| format!("H{x:.1}V{y:.1}"));
        let (steps, sign) = (steps.collect::<String>(), Sign::of(series.style));
        let mut markup = sign.line(&format!("M{first:.1} {DOWN}{steps}H{ACROSS}"));
        markup.extend(spread(&corners, MARKS_ON_A_LINE).map(|&it| sign.mark(it, 0.7, false)));
        self.add(series, &markup, true);
    }

    /// The line on which the two axes agree.
    pub(super) fn add_diagonal(&mut self) {
        let line =
            format!(r#"<path d="M0 {DOWN}L{ACROSS} 0" stroke="currentColor" opacity=".5"/>"#);
        self.markup.push_str(&line);
    }

    fn add(&mut self, series: &Series, markup: &str, is_line: bool) {
        let (sign, style) = (Sign::of(series.style), series.style);
        self.markup += &sign.group(&format!(r#" data-style="{style}""#), markup);
        if !series.name.is_empty() {
            self.legend.push((series.name.clone(), sign, is_line));
        }
    }

    /// The text of a file, in black on white.
    pub fn document(&self) -> String {
        let names = self.legend.iter().map(|it| text_width(&shown(&it.0)));
        let widest = names.fold(0.0, f64::max) * 0.9 + 40.0;
        let columns = usize::from_f64((WIDTH - 20.0) / widest).max(1);
        let entry = |(index, (name, sign, is_line)): (usize, &(String, Sign, bool))| {
            let x = 20.0 + (index % columns).to_f64() * widest;
            let y = HEIGHT + 8.0 + (index / columns).to_f64() * LEGEND_LINE;
            let line = is_line.then(|| sign.line(&format!("M{x:.1} {y}h24")));
            let sample = line.unwrap_or_default() + &sign.mark((x + 12.0, y), 0.9, false);
            sign.group("", &sample) + &text(x + 30.0, y + 4.0, "start", name)
        };
        let legend: String = self.legend.iter().enumerate().map(entry).collect();
        let width = WIDTH.max(widest + 20.0).ceil();
        let height = HEIGHT + self.legend.len().div_ceil(columns).to_f64() * LEGEND_LINE + 4.0;
        let (description, plot) = (&self.description, self.plot());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             height=\"{height}\" color=\"#000\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"12\" fill=\"currentColor\">\n{description}\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{plot}{legend}</svg>\n"
        )
    }

    fn plot(&self) -> String {
        let (mut grid, mut labels) = (Vec::new(), String::new());
        for (share, label) in self.x.ticks() {
            grid.push(format!("M{:.1} 0V{DOWN}", ACROSS * share));
            labels += &text(ACROSS * share, DOWN + 17.0, "middle", &label);
        }
        for (share, label) in self.y.ticks() {
            grid.push(format!("M0 {:.1}H{ACROSS}", DOWN * (1.0 - share)));
            labels += &text(-7.0, DOWN * (1.0 - share) + 4.0, "end", &label);
        }
        labels += &text(ACROSS / 2.0, DOWN + 37.0, "middle", &self.x.title);
        let side = text(-DOWN / 2.0, 12.0 - LEFT, "middle", &self.y.title);
        format!(
            "<g class=\"area\" transform=\"translate({LEFT} {TOP})\">\n\
             <path d=\"{}\" stroke=\"currentColor\" opacity=\".13\"/>\n\
             <rect width=\"{ACROSS}\" height=\"{DOWN}\" fill=\"none\" stroke=\"currentColor\" stroke-width=\".7\"/>\n\
             {labels}<g transform=\"rotate(-90)\">{side}</g>\n{}</g>\n",
            grid.concat(),
            self.markup
        )
    }
}

fn shown(name: &str) -> String {
    truncated(&printable(name), 100).into_owned()
}

fn text(x: f64, y: f64, anchor: &str, text: &str) -> String {
    // An axis's title must fit its side.
    let size = match DOWN * 1.35 / text_width(text) {
        shrunk @ ..1.0 if anchor == "middle" => format!(r#" font-size="{:.1}""#, 12.0 * shrunk),
        _ => String::new(),
    };
    let text = escaped(&shown(text));
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\"{size}>{text}</text>\n")
}
