//! `generate --from`.

use crate::{run, run_on};

const MAZE: &str = "4 5\n2 1 1 1 1\n1 0 0 4 1\n1 1 0 1 1\n0 1 1 1 3\n";
const ROOM: &str = "########\n#@     #\n# $    #\n#  #  .#\n# *  # #\n########\n";
const VAULT: &str = "#########\n#@.a.#..#\n#.##.A.b#\n#....#..#\n#########\n";
const GAME: &str = "title Crates\n\nOBJECTS\n\nBackground\nblack\n\nTarget\nblue\n\nWall\nbrown\n\n\
    Player\nwhite\n\nCrate\norange\n\nLEGEND\n\n. = Background\n# = Wall\nP = Player\n* = Crate\n\
    O = Target\n\nSOUNDS\n\nCOLLISIONLAYERS\n\nBackground\nTarget\nPlayer, Wall, Crate\n\nRULES\n\n\
    [ > Player | Crate ] -> [ > Player | > Crate ]\n\nWINCONDITIONS\n\nall Target on Crate\n\nLEVELS\n\n\
    #######\n#P....#\n#.*.#.#\n#...O.#\n#######\n\nmessage Next\n\n#####\n#P*O#\n#####\n";
const LEVELS: [(&str, &str); 4] = [
    ("nightmare", MAZE),
    ("sokoban", ROOM),
    ("keys", VAULT),
    ("puzzlescript", GAME),
];

fn vary(puzzle: &str, options: &str, level: &str) -> String {
    let end = run_on(&format!("generate {puzzle} --from - {options}"), level);
    end.ended(0).out.clone()
}

fn costs(puzzle: &str, cases: &str) -> Vec<i32> {
    let end = run_on(&format!("solve {puzzle}"), cases);
    assert_eq!(end.ended(0).errors, "", "{cases}");
    end.out.lines().map(|it| it.parse().unwrap()).collect()
}

#[test]
fn the_climb_makes_a_level_harder_whatever_the_threads() {
    for (puzzle, level) in LEVELS {
        let options = "--hardest-of 96 --count 3";
        let harder = vary(puzzle, &format!("{options} --threads 1"), level);
        let (before, after) = (costs(puzzle, level)[0], costs(puzzle, &harder));
        assert!(after.len() == 3 && after[0] > before, "{harder}");
        assert!(after.iter().rev().is_sorted(), "{harder}");
        assert_eq!(
            vary(puzzle, &format!("{options} --threads 3"), level),
            harder
        );
        assert_ne!(vary(puzzle, &format!("{options} --seed 2"), level), harder);
    }
}

#[test]
fn the_filters_hold_of_every_variation() {
    let levels = vary(
        "sokoban",
        "--count 4 --keep unique --min-cost 5 --max-cost 7",
        ROOM,
    );
    assert!(
        costs("sokoban", &levels)
            .iter()
            .all(|it| (5..=7).contains(it))
    );
    let assessed = run_on("assess sokoban --format csv", &levels);
    assert_eq!(assessed.column("unique"), ["true"; 4]);
}

#[test]
fn locked_cells_the_frame_and_the_pieces_stay() {
    let levels = vary(
        "sokoban",
        "--hardest-of 200 --count 20 --lock 1,1-;4,5 --lock .",
        ROOM,
    );
    for level in levels.split("\n\n") {
        let rows: Vec<_> = level.lines().collect();
        assert_eq!(
            [rows[0], rows[1], rows[5]],
            ["########", "#@     #", "########"]
        );
        assert_eq!([&rows[3][6..], &rows[4][5..6]], [".#", "#"]);
        assert_eq!(["$", "*"].map(|it| level.matches(it).count()), [1, 1]);
    }
}

#[test]
fn nothing_more_can_go_from_the_simplest_level() {
    let level = "5 5\n2 0 1 1 3\n1 0 4 0 1\n1 4 1 0 4\n0 1 0 1 1\n4 0 1 0 0\n";
    let simplest = vary("nightmare", "--simplest", level);
    let optimum = costs("nightmare", level);
    assert_eq!(costs("nightmare", &simplest), optimum);
    let left: Vec<_> = simplest.match_indices(['0', '4']).collect();
    assert!((1..5).contains(&left.len()), "{simplest}");
    for (place, _) in left {
        let without = format!("{}1{}", &simplest[..place], &simplest[place + 1..]);
        assert_ne!(costs("nightmare", &without), optimum, "{simplest}");
    }
    assert!(
        vary("nightmare", "--simplest --lock 4,0-", level)
            .replace(' ', "")
            .ends_with("40100\n")
    );
}

#[test]
fn a_box_and_its_goal_go_together_and_every_puzzle_keeps_its_optimum() {
    let simplest = vary(
        "sokoban",
        "--simplest --lock #",
        "#######\n#@$  .#\n#  *  #\n#######\n",
    );
    assert_eq!(simplest, "#######\n#@$  .#\n#     #\n#######\n");
    for (puzzle, level) in LEVELS {
        let simplest = vary(puzzle, "--simplest", level);
        assert_eq!(costs(puzzle, &simplest), costs(puzzle, level)[..1]);
    }
    let second = vary("puzzlescript", "--simplest --case 2 --lock #", GAME);
    assert_eq!(costs("puzzlescript", &second), [1]);
}

#[test]
fn what_cannot_be_done_is_said() {
    for (arguments, level, code, words) in [
        ("tiles", "1 2 3 4 5 6 0 7 8\n", 2, "cannot be varied"),
        ("nightmare --case 2", MAZE, 2, "there is no case 2"),
        ("nightmare --lock 4,0", MAZE, 2, "0,0 to 3,4"),
        ("nightmare --lock x", MAZE, 2, "ROW,COLUMN"),
        ("nightmare --lock 0-,0-", MAZE, 3, "0 of the 1 wanted"),
        ("nightmare --simplest", "1 3\n2 0 3\n", 2, "no solution"),
        ("nightmare --simplest --max-expanded 2", MAZE, 3, "limit"),
    ] {
        run_on(&format!("generate {arguments} --from -"), level)
            .gave(code, "")
            .said(words);
    }
    run("generate nightmare --simplest")
        .gave(2, "")
        .said("--from");
}
