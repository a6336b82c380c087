//! Pictures of puzzles from outside. This program runs itself, to be their `main`.

mod boards;
mod fixture;
#[path = "../cli/views/folder.rs"]
mod folder;
mod pieces;

use std::process::{Command, ExitCode};
use std::{env, fs};

use folder::{Folder, assert_holds};

const IS_FIXTURE: &str = "STATEWALK_TEST_SCENES";

fn main() -> ExitCode {
    if env::var_os(IS_FIXTURE).is_some() {
        return statewalk_commands::run(fixture::registry());
    }
    a_legend_is_enough_for_every_picture();
    slides_that_cross_share_one_map();
    a_puzzle_without_a_map_gets_its_moves_and_a_chart();
    cells_in_scenes_are_enough_for_a_heat_map();
    unruly_scenes_are_drawn_and_stay_text();
    a_wide_piece_is_one_shape_and_its_every_move_has_a_frame();
    an_animation_slides_each_piece_at_its_time();
    several_positions_are_several_movers();
    a_grid_as_the_state_is_drawn();
    names_with_spaces_and_commas_can_be_verified();
    robots_leave_no_ghosts_between_thin_walls_and_are_named_as_their_moves_are();
    fruit_vanishes_and_a_snake_grows();
    a_picture_follows_the_legend_and_not_the_names_of_variants();
    a_crowded_board_has_its_gaps_shaded_and_its_frames_abreast();
    hexagons_are_drawn_in_every_picture();
    floors_lie_side_by_side();
    a_route_leaves_by_one_edge_and_comes_in_by_the_other();
    thin_walls_stand_between_cells();
    a_search_of_classes_is_drawn_in_real_states();
    ExitCode::SUCCESS
}

/// What `--show` prints, and a folder with the other pictures.
fn draw(puzzle: &str, input: &str) -> (String, Folder) {
    let options =
        "--show --svg out.svg --animation moving.svg --html out.html --trace out.trace.json";
    run(
        ["solve", puzzle].into_iter().chain(options.split(' ')),
        input,
    )
}

fn run<'a>(arguments: impl IntoIterator<Item = &'a str>, input: &str) -> (String, Folder) {
    let folder = Folder::new("scenes");
    fs::write(folder.0.join("in.txt"), input).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .env(IS_FIXTURE, "")
        .env_remove("CLICOLOR_FORCE")
        .current_dir(&folder.0);
    let end = command.args(arguments).arg("in.txt").output().unwrap();
    assert!(
        end.status.success(),
        "{}",
        String::from_utf8_lossy(&end.stderr)
    );
    (String::from_utf8(end.stdout).unwrap(), folder)
}

fn a_legend_is_enough_for_every_picture() {
    let (shown, folder) = draw("ice", "#.#E<\nS...#\n");
    assert_holds(
        &shown,
        &["██· ██E●<\nS→────↑ ██\n", "S start   E goal   < flag"],
    );
    let parts = [
        ">flag<",
        ">&lt;<",
        "class=\"runs heat",
        "d=\"M0.5 1.5L3.5 1.5L3.5 0.5\"",
    ];
    assert_holds(&folder.read("out.svg"), &parts);
    assert_eq!(folder.page("out.html")["playbacks"][0]["map"]["columns"], 5);
    assert_eq!(folder.json("out.trace.json")["events"][0]["y"], 1);
}

fn slides_that_cross_share_one_map() {
    let (shown, _) = draw("ice", "#S#\nE..\n#..\n");
    assert_holds(&shown, &["██S↓██\nE●┼─←\n██→ ↑\n"]);
}

fn a_puzzle_without_a_map_gets_its_moves_and_a_chart() {
    let (shown, folder) = draw("plain", "");
    assert_holds(&shown, &["0  start   at 0", "3  <b>add  at 3"]);
    assert_holds(&folder.read("out.svg"), &["class=\"dots\" d=\"M", ">at 3<"]);
    assert!(folder.page("out.html")["playbacks"][0]["map"].is_null());
}

fn cells_in_scenes_are_enough_for_a_heat_map() {
    let (shown, folder) = draw("placed", "");
    assert_holds(&shown, &["→ → → ●"]);
    assert_holds(
        &folder.read("out.svg"),
        &["class=\"runs heat1\" stroke-width=\"1\" d=\"M0 0.5h1\""],
    );
}

fn unruly_scenes_are_drawn_and_stay_text() {
    let (shown, folder) = draw("unruly", "");
    assert_holds(&shown, &["3. <b>add", "木木木 ", "\\u{1b}[2J"]);
    assert!(!shown.contains("lost"), "it is off the map");
    let picture = folder.read("out.svg");
    assert_holds(&picture, &["mark piece other", ">&lt;b&gt;<"]);
    for text in [
        &picture,
        &folder.read("out.html"),
        &folder.read("moving.svg"),
    ] {
        assert!(!text.contains("<b>") && !text.contains('\u{1b}'));
    }
    assert!(!picture.contains('\u{ffff}'));
    assert!(folder.page("out.html")["playbacks"][0]["map"]["shapes"].is_array());
    let events = folder.json("out.trace.json")["events"].to_string();
    assert!(events.contains("$ {{ 1 }}") && !events.contains("${{"));
}

fn a_wide_piece_is_one_shape_and_its_every_move_has_a_frame() {
    let (shown, folder) = draw("convoy", "");
    assert_holds(
        &shown,
        &["T═T · · ·", "· T═T · ·", "· · T═T ·", "· · · T═T", "L═L"],
    );
    let picture = folder.read("out.svg");
    // One label in each frame, and one in the legend.
    assert_eq!(picture.matches(">T<").count(), 5);
    assert_holds(
        &picture,
        &["d=\"M0 0l100 0\"", "d=\"M0 0l0 100M0 100l100 0\""],
    );
}

fn an_animation_slides_each_piece_at_its_time() {
    let picture = draw("convoy", "").1.read("moving.svg");
    // The tractor comes from the left into each of its three later places.
    assert_eq!(
        picture.matches("values=\"0 0;0 0;-1 0;0 0;0 0\"").count(),
        3
    );
    assert_eq!(picture.matches("<animateTransform").count(), 3);
    let second = "dur=\"3.60s\" repeatCount=\"indefinite\" keyTimes=\"0.00000;0.44444;0.44444;0.52778;1.00000\"";
    assert_holds(&picture, &[second, "3. ('T', 1)"]);
    let maze = draw("ice", "#.#E<\nS...#\n").1.read("moving.svg");
    assert_holds(&maze, &["0 0;-3 0;0 0", "0 0;0 1;0 0"]);
}

fn several_positions_are_several_movers() {
    let (shown, _) = draw("robots", "R.R.R\n.....\n");
    assert_holds(&shown, &["\n0 · 1 · 2 ", " 0 · 1 · 2\n0 ", "3. "]);
    assert!(!shown.contains("row"), "{shown}");
}

fn a_grid_as_the_state_is_drawn() {
    let (shown, _) = draw("belt", "AA.#.\nB,']C\n");
    assert_holds(&shown, &["\nA═A · ██· ", "· A═A · ██", "B , ' ] C"]);
    assert!(!shown.contains("Grid"), "{shown}");
}

fn names_with_spaces_and_commas_can_be_verified() {
    let (said, _) = run(["verify", "convoy", "--moves", "('T', 1) ('T',1) ×2"], "");
    assert_holds(&said, &["solved: 3 moves"]);
    let (said, _) = run(
        ["verify", "belt", "--show", "--moves", "roll on, roll  on"],
        "A..\n...\n",
    );
    assert_holds(&said, &["solved: 2 moves", "· · A"]);
}

/// The map of the page, and its layers of markup.
fn page_map(folder: &Folder) -> (serde_json::Value, String) {
    let map = folder.page("out.html")["playbacks"][0]["map"].clone();
    let layers = map["layers"].as_array().unwrap().iter();
    let markup = layers
        .chain([&map["definitions"]])
        .map(|it| it.as_str().unwrap())
        .collect();
    (map, markup)
}

fn robots_leave_no_ghosts_between_thin_walls_and_are_named_as_their_moves_are() {
    let board = "+-+-+-+-+\n|R  |  B|\n+ + + + +\n|       |\n+ +-+ + +\n|  *|   |\n+-+-+-+-+\n";
    let (shown, folder) = draw("ricochet", board);
    let last = [
        "┏━━━━━━━┳━━━━━━━┓\n",
        "┃ ·   · ┃ ·   1 ┃\n",
        "┃   ╺━━━┓       ┃\n",
        "┃ ·   0 ┃ ·   · ┃\n",
    ];
    assert_holds(&shown, &last);
    assert_holds(&shown, &["0 red robot   1 blue robot", "0 down, 0 right"]);
    let (map, markup) = page_map(&folder);
    assert_eq!((&map["rows"], &map["columns"]), (&3.into(), &4.into()));
    for picture in [folder.read("out.svg"), markup] {
        assert!(picture.contains("thin wall") && !picture.contains("runs wall"));
        assert!(!picture.contains(">R<") && !picture.contains(">B<"));
    }
}

fn fruit_vanishes_and_a_snake_grows() {
    let (shown, _) = draw("snake", "S*.*\n");
    let frames = "S * · *     o S · *     · o S *     · o o S\n";
    assert_holds(&shown, &[frames, "* fruit", "o body"]);
}

const TRAFFIC: &str = "AABCD#\nXX....\nEFGH..\nEFGHI.\n";

fn a_picture_follows_the_legend_and_not_the_names_of_variants() {
    let (shown, folder) = draw("traffic", TRAFFIC);
    assert_holds(
        &shown,
        &[
            "\nA═A B C D ██ ",
            "\nX═X · · · ·  ",
            "A…I car   X red car",
            "4. X right",
        ],
    );
    let (map, _) = page_map(&folder);
    let shapes = map["shapes"].as_array().unwrap().iter();
    let class = |shape: &serde_json::Value| {
        shape["markup"]
            .as_str()?
            .split('"')
            .nth(1)
            .map(str::to_owned)
    };
    let colours: std::collections::HashSet<_> = shapes.filter_map(class).collect();
    assert_eq!(colours.len(), 10, "each car has a colour of its own");
}

fn a_crowded_board_has_its_gaps_shaded_and_its_frames_abreast() {
    let picture = draw("traffic", TRAFFIC).1.read("out.svg");
    assert_holds(
        &picture,
        &[
            ">expansions with a gap here<",
            "heat0\" stroke-width=\"1",
            "heat5\" stroke-width=\"1",
        ],
    );
    let height = picture.split("height=\"").nth(1).unwrap().split('"').next();
    assert!(height.unwrap().parse::<u32>().unwrap() < 700, "{height:?}");
}

fn hexagons_are_drawn_in_every_picture() {
    let (shown, folder) = draw("rover", "hexagons S#. .#E ...\n");
    assert_holds(&shown, &["\nS↘██·\n ↘ ██E●\n· → ↗\n"]);
    let line = "d=\"M0.5 0.577L1.5 2.309L2.5 2.309L3 1.443\"";
    assert_holds(&folder.read("out.svg"), &["filled wall", line]);
    let (map, markup) = page_map(&folder);
    assert!(map["indented"] == 1 && markup.contains("filled wall"));
}

fn floors_lie_side_by_side() {
    let (shown, folder) = draw("rover", "floors S##. ###E ..#. #...\n");
    assert_holds(
        &shown,
        &["floor 1   floor 2\nS»████·   → ↓ ██·\n██████E●  ██→ → «\n"],
    );
    assert_holds(&folder.read("out.svg"), &[">floor 2<", "route stairs"]);
    let (map, markup) = page_map(&folder);
    assert!(map["columns"] == 9 && markup.contains(">floor 2<"));
}

fn a_route_leaves_by_one_edge_and_comes_in_by_the_other() {
    let (shown, folder) = draw("rover", "wrapping .S#E.\n");
    assert_holds(&shown, &["\n← S←██E●←\n", "the edges wrap"]);
    let lines = ["d=\"M1.5 0.5L-0.16 0.5M5.16 0.5L3.5 0.5\""];
    assert_holds(&folder.read("out.svg"), &lines);
    let page = folder.page("out.html");
    assert_holds(
        page["playbacks"][0]["runs"][0]["route"]["line"]
            .as_str()
            .unwrap(),
        &lines,
    );
}

fn thin_walls_stand_between_cells() {
    let (shown, folder) = draw("rover", "walled S.. ..E\n");
    assert_holds(
        &shown,
        &["\n    ╻\n  S↓┃ ·   ·\n    ╹   ╺━━━╸\n  →   →   E●\n"],
    );
    for picture in [folder.read("out.svg"), page_map(&folder).1] {
        assert_holds(&picture, &["thin wall", "d=\"M1 0l0 1M3 1l-1 0\""]);
    }
}

/// The canonical forms are all in the left half, which the walker cannot reach.
fn a_search_of_classes_is_drawn_in_real_states() {
    let (_, folder) = draw("rover", "mirrored ..E#E.. ...#... ...#..S\n");
    let trace = folder.json("out.trace.json");
    let events = trace["events"].as_array().unwrap();
    assert!(events.iter().filter(|it| it["type"] == "expanding").count() > 3);
    assert!(
        events.iter().all(|it| it["x"].as_u64().unwrap() > 3),
        "{trace}"
    );
}
