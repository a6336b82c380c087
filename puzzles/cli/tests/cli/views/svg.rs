use super::{Folder, JUDGE, SAMPLES, assert_holds};
use crate::{command, process};

#[test]
fn every_puzzle_has_a_heat_map_a_legend_and_its_route() {
    let folder = Folder::new("svg");
    for (puzzle, _, _, cost) in SAMPLES {
        folder
            .run_sample("solve", puzzle, "--svg out.svg")
            .gave(0, cost);
        let route = match puzzle {
            "tiles" => ["mark piece goal", ">tile in its place<"],
            "sokoban" => ["mark piece start", ">box on a goal<"],
            _ => ["<path class=\"route\"", ">route<"],
        };
        let picture = folder.read("out.svg");
        assert_holds(&picture, &route);
        assert_holds(
            &picture,
            &[&format!("cost {cost}, optimal"), "class=\"runs heat5\""],
        );
        assert_eq!(
            picture.matches("<g ").count(),
            picture.matches("</g>").count()
        );
    }
}

#[test]
fn a_route_that_doubles_back_keeps_to_the_right() {
    let folder = Folder::new("svg-lanes");
    folder
        .run("solve keys --svg out.svg", "^A@.a\n")
        .gave(0, "6");
    let lanes = r#"d="M2.5 0.65L4.5 0.65L4.5 0.35L0.5 0.35""#;
    assert_holds(&folder.read("out.svg"), &[lanes]);
}

#[test]
fn an_unsolvable_maze_has_its_reach_outlined() {
    let folder = Folder::new("svg-reach");
    folder
        .run("solve nightmare --svg out.svg", "1 4\n2 1 0 3\n")
        .gave(0, "-1");
    let outline = r#"d="M0 0l1 0M1 1l-1 0M0 1l0 -1M1 0l1 0M2 0l0 1M2 1l-1 0""#;
    assert_holds(
        &folder.read("out.svg"),
        &[outline, ">reachable<", ">best attempt<"],
    );
}

#[test]
fn keys_stay_marked_where_squares_are_tiny() {
    let folder = Folder::new("svg-tiny");
    let maze = format!("@{}a\n", ".".repeat(200));
    folder.run("solve keys --svg out.svg", &maze).gave(0, "201");
    assert_holds(
        &folder.read("out.svg"),
        &["translate(201.5 0.5)scale(7.333)\"><g class=\"mark other tone0"],
    );
}

#[test]
fn a_sheet_holds_twelve_cases_and_says_so() {
    let folder = Folder::new("svg-many");
    let end = folder.run("solve nightmare --svg out.svg", &"1 2\n2 3\n".repeat(14));
    end.ended(0).said("out.svg shows the first 12 of 14 cases");
    assert_eq!(
        folder.read("out.svg").matches("class=\"title\"").count(),
        12
    );
}

#[test]
fn a_stopped_search_is_drawn_as_far_as_it_came() {
    let folder = Folder::new("svg-stopped");
    let options = "--case 3 --engine astar --max-expanded 3 --svg out.svg";
    folder
        .run(&format!("solve nightmare {options}"), JUDGE)
        .gave(3, "?");
    assert_holds(&folder.read("out.svg"), &["stopped", "3 expansions<"]);
}

#[test]
fn the_manuals_picture_is_what_its_command_makes() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let read = |path: &str| std::fs::read_to_string(format!("{root}/{path}")).unwrap();
    let (manual, path) = (read("docs/pictures.md"), "docs/images/nightmare.svg");
    let line = manual
        .lines()
        .find_map(|line| line.strip_prefix("statewalk ")?.strip_suffix(path));
    let folder = Folder::new("svg-manual");
    let mut command = command(line.unwrap());
    command.arg(folder.0.join("out.svg")).current_dir(root);
    process::finish(command, "").ended(0);
    assert!(
        folder.read("out.svg").lines().eq(read(path).lines()),
        "run the command in docs/pictures.md again"
    );
}
