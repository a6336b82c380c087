use sokoban::Sokoban;
use statewalk::engines::AStar;
use statewalk::{Engine, Outcome};
use statewalk_kit::{Puzzle, read_text};

use crate::oracle::least_cost;

const LEVEL: &str = " #####\n##@$.#\n# *  #\n######\n";

#[test]
fn one_level_reads_the_same_however_it_is_written() {
    let expected = read_text::<Sokoban>(LEVEL, &[]).unwrap();
    for text in [
        LEVEL.replace('\n', "  \r\n"),
        LEVEL.replace(' ', "-"),
        LEVEL
            .replace(' ', "_")
            .replace('@', "p")
            .replace('$', "b")
            .replace('*', "B"),
        LEVEL.replace('\n', " ; a remark\n"),
        LEVEL.lines().flat_map(|row| ["\t", row, "\n"]).collect(),
        LEVEL
            .lines()
            .flat_map(|row| ["\"", row, "\",,\n"])
            .collect(),
        "-5#|2#@$.#|#-*2-#|6#".to_owned(),
        "-5#|2#@$.#|\n#-*2(-)#|3(2#)|".to_owned(),
        format!(
            "; Set\n\nIt costs $5 - write to me@home.\n#1\n{LEVEL}Title: One\nAuthor: Me\nrRR\n"
        ),
        format!("#########\n# Title #\n#########\n\n# 1.\n{LEVEL}-----\n***\n# the end"),
        format!("{LEVEL}Comment:\nLike this:\n###\n#$@\nComment-End:\n"),
        format!("Comment:\n\n{LEVEL}"),
    ] {
        let levels = read_text::<Sokoban>(text.as_str(), &[]).unwrap();
        assert_eq!(levels.len(), 1, "{text}");
        assert_eq!(levels[0].squares(), expected[0].squares(), "{text}");
    }
}

#[test]
fn any_line_that_is_not_a_row_parts_two_levels() {
    for between in ["\n", "; 2\n", "Level 2\n", "'Two'\n", "2\n", "#2\n"] {
        let levels = read_text::<Sokoban>([LEVEL, between, LEVEL].concat(), &[]).unwrap();
        assert_eq!(levels.len(), 2, "{between}");
    }
}

#[test]
fn bad_levels_are_refused_with_the_place_and_the_cause() {
    for (text, line, column, cause) in [
        ("#####\n#@$. \n#####", 2, 4, "not enclosed"),
        ("#####\n#@$.#\n## ##", 3, 3, "not enclosed"),
        ("#####\n @$.\n#####", 2, 1, "not enclosed"),
        (
            "\n######\n#@$$.#\n######",
            2,
            1,
            "differ in number: 2 and 1",
        ),
        ("####\n#$.#\n####", 1, 1, "no player"),
        ("###\n#@#\n###", 1, 1, "no boxes"),
        ("######\n#@$.@#\n######", 2, 5, "second player"),
        ("######\n#@$x.#\n######", 2, 4, "x is not a square"),
        ("######\n#@$\t.#\n######", 2, 4, "tab"),
        ("#####\n\t#@$.#\n#####", 2, 1, "tabs"),
        ("99999999999999999999#|#@$.#", 1, 3, "at most 100"),
        ("99(99(99(#)))|#@$.#", 1, 13, "at most 100"),
        ("60#60#|#@$.#", 1, 1, "at most 100"),
        ("5#|#@$.#|5#\n\n6#|#@–$.#|6#", 3, 6, "is not a square"),
        ("5#|#@$.#|0#", 1, 10, "begin with 0"),
        ("5#|#@$.#|5", 1, 11, "nothing after it"),
        ("5#|#@$.#|5(#", 1, 13, "not closed"),
        ("5#|#@$.#)|5#", 1, 9, "never opened"),
        ("Comment:\nGood luck\n5#|#@$.#|5#", 1, 1, "Comment-End"),
    ] {
        let error = read_text::<Sokoban>(text, &[]).unwrap_err();
        assert_eq!(
            (error.line(), error.column()),
            (Some(line), Some(column)),
            "{error}"
        );
        assert!(error.cause().contains(cause), "{error}");
    }
    assert!(
        read_text::<Sokoban>("; nothing\n", &[])
            .unwrap_err()
            .cause()
            .contains("no level")
    );
}

#[test]
fn a_walled_off_box_is_scenery_on_a_goal_and_fatal_off_one() {
    let levels =
        read_text::<Sokoban>("7#|#@$.#*#|7#\n\n8#|#@$.#$.#|8#\n\n8#|#@$..#$#|8#", &[]).unwrap();
    assert_eq!(AStar::new().solve(&levels[0]).unwrap().cost(), Some(1));
    for level in &levels[1..] {
        let report = AStar::new().solve(level).unwrap();
        assert!(matches!(report.outcome(), Outcome::Unsolvable));
        assert!(
            level
                .warning(report.outcome())
                .unwrap()
                .contains("the box in the level's row 2")
        );
    }
}

#[test]
fn the_samples_have_the_answers_that_they_state() {
    let text = include_str!("../../samples/small.xsb");
    for metric in ["pushes", "moves"] {
        let levels = read_text::<Sokoban>(text, &[("metric", metric)]).unwrap();
        let costs = levels
            .iter()
            .map(|level| least_cost(level, metric).unwrap().to_string());
        let claim = format!("{} {metric}", costs.collect::<Vec<_>>().join(", "));
        assert!(text.contains(&claim), "{claim}");
    }
}
