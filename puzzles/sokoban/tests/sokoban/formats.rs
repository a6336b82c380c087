//! The `.sok` specification, the `&` dialect and XML.

use std::sync::mpsc;

use sokoban::Sokoban;
use statewalk::Engine;
use statewalk::engines::AStar;
use statewalk_kit::{Input, read_input, read_text};

const LEVEL: &str = "#####\n#@$.#\n#####\n";

/// The answers, and the lines that were warned of.
fn read(text: &str) -> (Vec<Option<u32>>, Vec<u64>) {
    let (sender, lines) = mpsc::channel();
    let input = Input::from_text("in", text);
    let mut input = input.on_warning(move |it| sender.send(it.place().line()).unwrap());
    let levels = read_input::<Sokoban>(&mut input, &[]).unwrap();
    let cost = |level| AStar::new().solve(level).unwrap().cost();
    (
        levels.iter().map(cost).collect(),
        lines.try_iter().collect(),
    )
}

#[test]
fn clean_files_of_each_form_are_read_without_a_word() {
    for text in [
        "BBBBB\nBpb.B\nBBBBB",
        "  ***\n ** **\n *@$.*\n *****",
        "5*|#@$.#|5#",
        "5*\n#@$.#\n5#",
        "#####\n#@$.#\n#####\n-\n_\n*-*",
        "#####\n#@$.#\n#####\n##x##",
        "Such as #@$.# here\n\n#####\n#@$.#\n#####",
        "######\n#&B.X#\n#XXXX#\n######",
        "*** 100 ***\n#####\n#@$.#\n#####\n=====",
        "### Level 1 ###\n#####\n#@$.#\n#####\n# by me@home.org",
        "#########\n#       #\n# v 1.0 #\n#########\n\n#####\n#@$.#\n#####",
        ":: Wall...: #  # :...Wall ::\n# = wall, @ = player\n#####\n#@$.#\n#####",
        &format!("{0}\n{0}\n{0}\n\n{LEVEL}", "# ### ".repeat(30)),
        "A header\n<?xml version='1.0'?><SokobanLevels><Description>You & me\n###\n</Description>\
         <Level><L>5#</L><L>#&#64;<![CDATA[$]]>.#</L><!-- - --><L>#####</L><L/></Level></SokobanLevels>",
    ] {
        assert_eq!(read(text), (vec![Some(1)], vec![]), "{text}");
    }
}

#[test]
fn a_rule_between_two_whole_levels_parts_them() {
    for rule in ["-\n", "-----\n", "*****\n", "# B\n"] {
        assert_eq!(
            read(&[LEVEL; 3].join(rule)),
            (vec![Some(1); 3], vec![]),
            "{rule}"
        );
    }
}

#[test]
fn each_line_may_hold_a_level() {
    assert_eq!(
        read("5#|#@$.#|5#\n6#|#@$-.#|6#"),
        (vec![Some(1), Some(2)], vec![])
    );
}

#[test]
fn what_could_be_a_level_or_one_of_its_rows_is_refused() {
    let xml = |rows: &str| {
        format!("<Level Id='a'>\n<L>5#|#@--#|#$--#</L>\n{rows}\n<L>#.--#|5#</L></Level>")
    };
    for (text, line) in [
        (format!("{LEVEL}\n#####\n#;$.#\n#####"), 6),
        (format!("{LEVEL}\n#####\n;@$.#\n#####"), 6),
        (format!("{LEVEL}\n#####\nx@$.x\n#####"), 6),
        (format!("{LEVEL}\n#####\n#####"), 5),
        (format!("{LEVEL}\nXXXXX\nX@  X\nX*. X\nXXXXX"), 6),
        (format!("{LEVEL}Comment:\nNext one\n{LEVEL}"), 4),
        (
            "<Level Id='a' Height='4'>\n<L>5#|#@$.#|5#</L></Level>".to_owned(),
            1,
        ),
        (xml("#   #"), 3),
        (xml("<I>#   #</I>"), 3),
    ] {
        let error = read_text::<Sokoban>(text.as_str(), &[]).unwrap_err();
        assert_eq!(error.line(), Some(line), "{text}");
    }
}

#[test]
fn a_comment_without_an_end_hides_no_level() {
    let text = format!(
        "{LEVEL}Comment:\nOpen\n\n{LEVEL}Comment:\n#@$.#\nComment-End:\n{LEVEL}Comment:\nOpen"
    );
    assert_eq!(read(&text), (vec![Some(1); 3], vec![]));
}

/// The drawing of each level.
fn drawings(input: Input) -> Vec<String> {
    let (sender, drawings) = mpsc::channel();
    let mut input = input.on_drawing(move |it| sender.send(it.text(it.cells())).unwrap());
    read_input::<Sokoban>(&mut input, &[]).unwrap();
    drawings.try_iter().collect()
}

#[test]
fn other_symbols_serve_text_and_xml_alike() {
    for text in [
        "Maze X: 1\n\nXXXXXX\nX@* .X\nXXXXXX",
        "<!-- X --><Level Id='X'><L>6X</L><L>X@* .X</L><L>6X</L></Level>",
    ] {
        let input = Input::from_text("in", text).with_symbols("X=# *=$".parse().unwrap());
        assert_eq!(drawings(input), ["######\n#@$ .#\n######\n"]);
    }
}

#[test]
fn a_damaged_row_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("######\n#@$ .3\n######", 2, "nothing after it"),
        ("######\n#@$ .# start here\n######", 2, "s is not a square"),
        ("##### the top\n#@$.#\n#####", 1, "not a row"),
        ("#####\n#@$.#\n##### the bottom", 3, "not a row"),
        ("#####\n# $.#\n\n#@  #\n#####", 3, "cuts a level in two"),
        ("#####\n#&$.#\n#####", 2, "where & is the player"),
        ("### ####\n#@ * $.#\n########", 2, "not enclosed"),
        (
            "<SokobanLevels>\n<Level>\n<L>5#</L>\n<L>#@$?#</L>\n</Level>",
            4,
            "? is not",
        ),
        ("<SokobanLevels>\n<Level>\n<L>5#</L>\n", 2, "ends inside"),
        ("<SokobanLevels>\n<Level>\n<L>5#</l>\n", 3, "XML is broken"),
        ("<SokobanLevels>\n<L>5#</L>\n", 2, "outside any"),
    ] {
        let error = read_text::<Sokoban>(text, &[]).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(error.cause().contains(cause), "{error}");
    }
}
