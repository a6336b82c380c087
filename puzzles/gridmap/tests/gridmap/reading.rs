use std::path::PathBuf;
use std::sync::Arc;

use gridmap::Query;
use statewalk::engines::{AStar, Dfs};
use statewalk::{Engine, Outcome};
use statewalk_kit::{Input, Puzzle, engine, read_file, read_input, read_text};

use crate::{SAMPLES, answer, map_text};

const MAP: &str = "... .@. ..@ @@.";
const ROW: &str = "0\tmaps/a.map\t3\t4\t0\t0\t2\t1\t3";

fn answers(text: &str, options: &[(&str, &str)]) -> Vec<String> {
    read_text::<Query>(text, options)
        .unwrap()
        .iter()
        .map(answer)
        .collect()
}

/// The first line of the error, with its place.
fn refusal(text: &str, options: &[(&str, &str)]) -> String {
    let error = read_text::<Query>(text, options).unwrap_err().to_string();
    error.lines().next().unwrap().replace("<text>", "")
}

fn folder_with(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    for (name, text) in files {
        std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
    }
    folder
}

#[test]
fn the_sample_finds_its_map_shares_it_and_has_the_lengths_that_it_states() {
    let queries = read_file::<Query>(format!("{SAMPLES}/harbour.map.scen"), &[]).unwrap();
    assert_eq!(queries.len(), 10);
    for query in &queries {
        assert!(Arc::ptr_eq(query.map(), queries[0].map()));
        assert_eq!(
            query.warning(AStar::new().solve(query).unwrap().outcome()),
            None
        );
    }
    assert_eq!(answer(&queries[6]), "-1");
}

#[test]
fn a_scenario_reads_alike_however_it_was_saved() {
    for scenario in [
        format!("version 1\n{ROW}\n"),
        format!("Queries\n=======\n\u{fffd}\u{fffd} 1\n~~~\n{ROW}\n~~~\n"),
        format!("version 1.0\r\n\r\n{}\r\n\r\n", ROW.replace('\t', " ")),
        format!(
            "# mine\nbucket,map,width,height,sx,sy,gx,gy,length\n{}",
            ROW.replace('\t', ",")
        ),
        "version;1\n0;C:\\my maps\\a b.MAP;3;4;0;0;2;1;3,00".to_owned(),
        "0,a.map,3,4,0,0,2,1,\"3,00\"".to_owned(),
        "0 a 3 4 0 0 2 1".to_owned(),
        "version 0\n0 a.map 0 0 2 1 3".to_owned(),
        "0;a.map;0;0;2;1;3,00".to_owned(),
        format!("```\nBUCKET MAP WIDTH HEIGHT\n{ROW}\n```"),
    ] {
        assert_eq!(
            answers(&(map_text(MAP) + &scenario), &[]),
            ["3.000000"],
            "{scenario}"
        );
    }
}

#[test]
fn a_map_reads_alike_however_it_was_saved() {
    for text in [
        "\u{feff}type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@.\r\n...",
        "My first map\n\nWidth: 3\nHeight: 2\n.@.  \n\n...\n\n",
        "type,octile,\nheight,2,\nwidth,3,\nmap,,\n.,@,.\n.,.,.\n",
    ] {
        assert_eq!(
            answers(text, &[("from", "0,0"), ("to", "2,0")]),
            ["4.000000"],
            "{text}"
        );
    }
}

#[test]
fn other_symbols_serve_the_maps_that_a_scenario_names_and_each_is_announced() {
    let map = map_text(MAP).replace('@', "#").replace('.', "0");
    let folder = folder_with("symbols", &[("a.map", &map), ("a.scen", ROW)]);
    let (sender, opened) = std::sync::mpsc::channel();
    let input = Input::open(folder.join("a.scen")).unwrap();
    let input = input.on_open(move |path| sender.send(path).map_err(std::io::Error::other));
    let mut input = input.with_symbols("#=@ 0=.".parse().unwrap());
    assert_eq!(
        answer(&read_input::<Query>(&mut input, &[]).unwrap()[0]),
        "3.000000"
    );
    assert_eq!(
        opened.try_iter().collect::<Vec<_>>(),
        [folder.join("a.map")]
    );
}

#[test]
fn rows_may_name_several_maps_or_all_be_given_one() {
    let scenario = format!("{ROW}\n{}\n{ROW}\n", ROW.replace("a.map", "b.map"));
    let (first, second) = (map_text(MAP), map_text("... ... ... ..."));
    let folder = folder_with(
        "several",
        &[
            ("a.map", &first),
            ("b.map", &second),
            ("both.scen", &scenario),
        ],
    );
    let queries = read_file::<Query>(folder.join("both.scen"), &[]).unwrap();
    assert_eq!(
        queries.iter().map(answer).collect::<Vec<_>>(),
        ["3.000000", "2.414214", "3.000000"]
    );
    assert!(Arc::ptr_eq(queries[0].map(), queries[2].map()));

    let chosen = folder.join("b.map");
    let chosen = ("map", chosen.to_str().unwrap());
    assert_eq!(answers(&scenario, &[chosen]), ["2.414214"; 3]);
    assert_eq!(
        answers("", &[chosen, ("from", "0,0"), ("to", "0,3")]),
        ["3.000000"]
    );
}

#[test]
fn a_row_s_path_is_followed_from_the_scenario_s_folder_and_those_above_it() {
    let (walled, open) = (map_text(MAP), map_text("... ... ... ..."));
    let paths = [
        "maps/one/a.map",
        "maps\\two\\a.map",
        "../../maps/one/a.map",
        "/gone/b.map",
    ];
    let scenario = paths.map(|path| ROW.replace("maps/a.map", path)).join("\n");
    let files = [
        ("maps/one/a.map", &*walled),
        ("maps/two/a.map", &open),
        ("scenarios/b.map", &open),
        ("scenarios/one/a.scen", &scenario),
    ];
    let path = folder_with("tree", &files).join("scenarios/one/a.scen");
    _ = std::fs::remove_file(path.with_file_name("a.map"));
    let queries = read_file::<Query>(&path, &[]).unwrap();
    let answers: Vec<_> = queries.iter().map(answer).collect();
    assert_eq!(answers, ["3.000000", "2.414214", "3.000000", "2.414214"]);

    // A map beside the scenario could be the one that is meant, and differs from the second row's.
    let beside = path.with_file_name("a.map");
    std::fs::write(&beside, &walled).unwrap();
    let error = read_file::<Query>(&path, &[]).unwrap_err();
    assert!(
        error.line() == Some(2) && error.cause().contains("--set map="),
        "{error}"
    );
}

#[test]
fn a_row_with_an_end_on_a_wall_has_no_way_for_any_engine() {
    let text = map_text(MAP) + "0 a.map 1 1 0 0 1\n0 a.map 0 0 1 1 1\n0 a.map 1 1 1 1 0";
    for query in read_text::<Query>(text, &[]).unwrap() {
        for spec in ["astar", "jps", "bfs", "idastar", "bidirectional-astar"] {
            let report = engine(spec).unwrap().solve(&query).unwrap();
            assert!(matches!(report.outcome(), Outcome::Unsolvable), "{spec}");
            assert!(
                query
                    .warning(report.outcome())
                    .unwrap()
                    .contains("on a wall")
            );
        }
    }
}

#[test]
fn only_so_many_maps_are_kept() {
    let names: Vec<String> = (0..100).map(|number| format!("{number}.map")).collect();
    let rows: Vec<String> = names
        .iter()
        .chain(&names[..1])
        .map(|name| ROW.replace("a.map", name))
        .collect();
    let (map, scenario) = (map_text(MAP), rows.join("\n"));
    let mut files: Vec<(&str, &str)> = names
        .iter()
        .map(|name| (name.as_str(), map.as_str()))
        .collect();
    files.push(("all.scen", &scenario));
    let queries = read_file::<Query>(folder_with("many", &files).join("all.scen"), &[]).unwrap();
    assert!(!Arc::ptr_eq(queries[0].map(), queries[100].map()));
}

#[test]
fn a_bad_row_is_refused_at_its_place() {
    for (row, start) in [
        (
            "0 a.map 4 3 0 0 2 1 3",
            ":9:9: the row is for width 4 and height 3, but",
        ),
        ("... one more", ":9:1: this row of cells is past"),
        (
            "version 1 0 a.map 3 4 0 0 2 1 3",
            ":9:1: the first row must begin",
        ),
        (
            "0 a.map 3 4 0 0 3 1 3",
            ":9:17: the goal 3,1 is outside the map, which runs from 0,0 to 2,3",
        ),
        ("0 a.map 3 4 0 -1 2 1 3", ":9:15: \"-1\" is too small"),
        (
            "0 a.map 3 4 0 O 2 1 3",
            ":9:15: \"O\" is not a whole number",
        ),
        (
            "0 a.map 3 4 0 0 2 1 far",
            ":9:21: the length is not a number",
        ),
        (
            "0,a.map,3,4,0,0,2,1,3,5",
            ":9:23: there is a field too many",
        ),
        ("0 a.map 3", ":9:1: fields are missing"),
        ("a.map 3 4 0 0 2 1 3", ":9:1: fields are missing"),
        (
            "0 a.map 3 4 0 0 2 1 3\n0 a.map 3 4 0 2 1 3",
            ":10:1: a field is missing",
        ),
        (
            "0 a.map 3 4 0 0 2 1 3\n0 b.map 3 4 0 0 2 1 3",
            ":10:3: there is no map b.map",
        ),
        ("version 2", ":9:9: only scenarios of version 1"),
        ("...", ":9:1: this row of cells is past the map's height"),
        ("", ":1:1: the map has no scenario; give the ends"),
    ] {
        let error = refusal(&(map_text(MAP) + row), &[]);
        assert!(error.starts_with(start), "{row}: {error}");
    }
    assert_eq!(
        refusal("version 1\n", &[]),
        ": there is no map and no scenario row"
    );
}

#[test]
fn a_bad_map_is_refused_at_its_place() {
    for (text, start) in [
        ("type hex\n", ":1:6: the only type of map is octile"),
        (
            "type octile\nheight 1\nmap\n..",
            ":1:1: the map's header gives no width",
        ),
        (
            "height 0\nwidth 2\nmap\n",
            ":1:8: the height must be from 1 to 65535",
        ),
        ("height 1\nheight 2\n", ":2:1: the height is given twice"),
        (
            "height 60000\nwidth 60000\nmap\n",
            ":1:1: a map of 60000 by 60000 is too large",
        ),
        (
            "height 2\nwidth 2\nmap\n..\n",
            ":1:1: the map ends after 1 of its 2 rows",
        ),
        (
            "height 1\nwidth 2\nmap\n...\n",
            ":4:1: the row's length is 3, but the width is 2",
        ),
        ("height 1\nwidth 2\nmap\n.é\n", ":4:2: é is not a cell"),
        (
            "height 1\nwidth 2\nmap\n..\n..\n",
            ":5:1: this row of cells is past",
        ),
        ("height 1\nwidth 2\nmap\n.@\n", ": to 1,0 is a wall"),
        ("height 1\nwidth 1\nmap\n.\n", ": to 1,0 is outside the map"),
        (ROW, ":1:1: from and to need a map"),
        ("", ": there is no map"),
    ] {
        let error = refusal(text, &[("from", "0,0"), ("to", "1,0")]);
        assert!(error.starts_with(start), "{text}: {error}");
    }
    assert!(refusal(&map_text(MAP), &[("to", "1,0")]).contains("only one end"));
}

fn warning(map: &str, goal_and_length: &str, engine: &mut dyn Engine<Query>) -> Option<String> {
    let text = format!("{}0 a.map 3 3 0 0 {goal_and_length}", map_text(map));
    let query = read_text::<Query>(text, &[]).unwrap().remove(0);
    query.warning(engine.solve(&query).unwrap().outcome())
}

#[test]
fn an_answer_is_doubted_only_beyond_the_rounding_of_the_stated_length() {
    let doubt = |goal_and_length| warning("..@ ..@ @@.", goal_and_length, &mut AStar::new());
    for fine in [
        "1 1 1.41",
        "1 1 1.4",
        "1 1 1.41421356",
        "1 1 1.41E+00",
        "2 2 0",
        "2 2 -1",
        "0 0 0",
    ] {
        assert_eq!(doubt(fine), None, "{fine}");
    }
    assert_eq!(
        doubt("1 1 1.4150").unwrap(),
        "the answer is 1.414214, but the scenario gives 1.4150"
    );
    assert_eq!(
        doubt("1 1 1").unwrap(),
        "the answer is 1.414214, but the scenario gives 1"
    );
    assert_eq!(
        doubt("2 2 2.83").unwrap(),
        "there is no way, but the scenario gives 2.83"
    );
    assert!(doubt("1 0 0").unwrap().ends_with("which means no way"));
}

#[test]
fn an_engine_that_promises_nothing_is_not_doubted_for_a_longer_way() {
    assert_eq!(warning("... ... ...", "2 2 1", &mut Dfs::new()), None);
}

#[test]
fn a_row_of_endless_fields_is_refused_early() {
    let message = refusal(&("1 a ".repeat(10_000)), &[]);
    assert!(
        message.starts_with(":1:201: there are far too many fields"),
        "{message}"
    );
}
