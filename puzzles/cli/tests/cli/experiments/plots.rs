use serde_json::json;

use super::{COMPARE, folder, saved};

/// The height of the plots' axes, and their width.
const SIDES: (f64, f64) = (232.0, 310.0);

/// Each mark of a plot, as its shares of the two axes.
fn marks(svg: &str) -> Vec<(f64, f64)> {
    let series = svg.lines().filter(|line| line.contains("data-style"));
    let places = series.flat_map(|line| line.split("translate(").skip(1));
    let mark = |text: &str| {
        let mut numbers = text.split([' ', ')']).map(|it| it.parse::<f64>().unwrap());
        let (x, y) = (numbers.next().unwrap(), numbers.next().unwrap());
        let round = |share: f64| (share * 100.0).round() / 100.0;
        (round(x / SIDES.1), round(1.0 - y / SIDES.0))
    };
    places.map(mark).collect()
}

#[test]
fn the_marks_lie_where_the_results_say() {
    let folder = saved();
    folder.edit("known.jsonl", |line| {
        let case = line["case"].as_i64().unwrap();
        let power = if line["engine"] == "astar" {
            case - 4
        } else {
            1
        };
        let seconds = format!("1e{power}").parse::<f64>().unwrap();
        (line["stats"]["seconds"], line["stats"]["cpu_seconds"]) = (json!(seconds), json!(seconds));
    });
    folder
        .run("report known.jsonl --plots new/plots --versus greedy")
        .ended(0);
    let solved = folder.read("new/plots/solved.svg");
    assert!(solved.contains(">1 ms<") && solved.contains(">10 s<") && solved.contains(">greedy<"));
    assert_eq!(
        marks(&solved)[..4],
        [(0.0, 0.25), (0.25, 0.5), (0.5, 0.75), (0.75, 1.0)]
    );
    let versus = marks(&folder.read("new/plots/versus-time.svg"));
    assert_eq!(versus, [(0.0, 1.0), (0.25, 1.0), (0.5, 1.0), (0.75, 1.0)]);
    assert_eq!(marks(&folder.read("new/plots/cost.svg"))[0].1.to_bits(), 0);
}

#[test]
fn an_anytime_profile_has_each_route_at_its_quality() {
    let folder = folder();
    folder.write("k.txt", "8 6 7 2 5 4 3 0 1\n");
    let end =
        folder.run("compare tiles k.txt --engine anytime-astar:weight=9 --plots . --format json");
    let first = end.ended(0).json()[0]["improvements"][0]["cost"]
        .as_f64()
        .unwrap();
    let marks = marks(&folder.read("anytime.svg"));
    assert!((marks[0].1 - 31.0 / first).abs() < 0.011 && marks.last().unwrap().1 > 0.999);
}

#[test]
fn names_stay_text_and_an_unknown_row_is_refused_before_any_work() {
    let folder = saved();
    folder.edit("odd.jsonl", |line| line["engine"] = json!("<b>&\u{1b}"));
    folder.run("report odd.jsonl --plots .").ended(0);
    let svg = folder.read("solved.svg");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains(['\u{1b}']) && !svg.contains("<b>"));
    let end = folder.run(&format!("{COMPARE} --plots . --versus astra"));
    end.gave(2, "").said("did you mean astar");
}

#[test]
fn an_earlier_runs_plots_go_and_other_files_stay() {
    let folder = saved();
    folder.run("report run.jsonl --plots .").ended(0);
    folder.write("mine.svg", "<svg/>");
    folder
        .run("report run.jsonl --plots . --engine astar")
        .ended(0);
    assert!(!folder.0.path().join("versus-time.svg").exists());
    assert!(!folder.read("solved.svg").contains("greedy"));
    folder.write("anytime.svg", "<svg/>");
    folder.run("report run.jsonl --plots .").gave(2, "");
    assert_eq!(
        ["mine.svg", "anytime.svg"].map(|it| folder.read(it)),
        ["<svg/>"; 2]
    );
}
