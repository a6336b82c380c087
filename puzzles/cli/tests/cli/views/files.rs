//! What holds for every kind of picture.

use std::fs;

use super::{EVERY_FILE, Folder, JUDGE, assert_holds};

/// What an earlier run might have left in the file with this `name`.
fn old(name: &str) -> &'static str {
    match name {
        "out.svg" => "<svg>precious</svg>",
        "out.html" => "<!doctype html>precious",
        _ => r#"{"version":"precious"}"#,
    }
}

#[test]
fn pictures_change_no_answer() {
    let end = Folder::new("answers").run(&format!("solve nightmare {EVERY_FILE}"), JUDGE);
    end.gave(0, "4 -1 13");
}

#[cfg(unix)]
#[test]
fn titles_and_file_names_stay_text() {
    let folder = Folder::new("text");
    let title = "x</script><b>&\u{1b}[2J${{alert(1)}}/*script*/x";
    let name = "<img>&\u{1b}[1m${{1}}.xsb";
    fs::write(
        folder.0.join(name),
        format!("; {title}\n\n#####\n#@$.#\n#####\n"),
    )
    .unwrap();
    let end = folder.run(&format!("solve sokoban {name} --show {EVERY_FILE}"), "");
    let shown = title.replace('\u{1b}', "\\u{1b}");
    assert_holds(&end.ended(0).out, &[&shown]);

    let (picture, page) = (folder.read("out.svg"), folder.read("out.html"));
    assert_holds(
        &picture,
        &["x&lt;/script&gt;&lt;b&gt;&amp;", "&lt;img&gt;&amp;"],
    );
    assert_eq!(
        folder.page("out.html")["playbacks"][0]["title"],
        format!("case 1 ({shown})")
    );
    for text in [&picture, &page] {
        assert!(!text.contains("<b>") && !text.contains("<img>"));
    }
    assert!(
        [picture, page, end.out, end.errors]
            .iter()
            .all(|text| !text.contains('\u{1b}'))
    );
    let trace = folder.read("out.trace.json");
    assert!(!trace.contains("alert") && !trace.contains("img"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
    for (option, name) in [
        ("svg", "out.svg"),
        ("html", "out.html"),
        ("trace", "out.trace.json"),
    ] {
        let folder = Folder::new(&format!("full-{option}"));
        fs::write(folder.0.join(name), old(name)).unwrap();
        // No file may grow beyond one block, as on a full disk.
        let script =
            format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" solve nightmare --{option} {name}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_statewalk")])
            .current_dir(&folder.0);
        crate::process::finish(shell, JUDGE)
            .ended(2)
            .said(&format!("{name} cannot be written"));
        assert_eq!(folder.read(name), old(name));
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    }
}

#[test]
fn pictures_name_the_file_but_not_its_folder() {
    let folder = Folder::new("private");
    fs::create_dir(folder.0.join("secret")).unwrap();
    fs::write(folder.0.join("secret/in.txt"), JUDGE).unwrap();
    let options = format!("{EVERY_FILE} --animation moving.svg");
    folder
        .run(&format!("solve nightmare secret/in.txt {options}"), "")
        .ended(0);
    for name in ["out.svg", "out.html", "out.trace.json", "moving.svg"] {
        assert!(!folder.read(name).contains("secret"), "{name}");
    }
    assert_holds(&folder.read("out.svg"), &[">in.txt"]);
}

#[test]
fn bad_input_leaves_the_old_files() {
    let folder = Folder::new("bad-input");
    let names = ["out.svg", "out.html", "out.trace.json"];
    for name in names {
        fs::write(folder.0.join(name), old(name)).unwrap();
    }
    folder
        .run(&format!("solve nightmare {EVERY_FILE}"), "1 2\n2 9\n")
        .gave(2, "");
    assert_eq!(names.map(|name| folder.read(name)), names.map(old));
}

#[test]
fn a_path_that_cannot_take_a_picture_is_refused_before_any_search() {
    let folder = Folder::new("paths");
    fs::write(folder.0.join("in.txt"), JUDGE).unwrap();
    for (verb, options, cause) in [
        ("solve", "--svg -", "standard output holds the answers"),
        ("solve", "--trace .", "it is a folder"),
        ("solve", "--svg same --html ./same", "named for two outputs"),
        ("solve", "--svg in.txt", "in.txt"),
        (
            "compare",
            "--html absent/out.html",
            "its folder does not exist",
        ),
    ] {
        folder
            .run(&format!("{verb} nightmare in.txt {options}"), "")
            .gave(2, "")
            .said(cause);
    }
    assert_eq!(folder.read("in.txt"), JUDGE);
}

#[test]
fn a_case_that_needs_no_move_or_allows_none_is_drawn() {
    let folder = Folder::new("still");
    for (puzzle, input, answer) in [
        ("tiles", "1 2\n3 _\n", "0"),
        ("tiles", "2 1\n3 _\n", "-1"),
        ("sokoban", "####\n#@*#\n####\n", "0"),
        ("sokoban", "#####\n#$@.#\n#####\n", "-1"),
        ("nightmare", "1 3\n2 0 3\n", "-1"),
    ] {
        let end = folder.run(&format!("solve {puzzle} --show {EVERY_FILE}"), input);
        assert_eq!(end.ended(0).out.lines().next(), Some(answer));
        assert_holds(&folder.read("out.svg"), &["class=\"runs floor\""]);
        assert!(folder.page("out.html")["playbacks"][0]["opening"].is_array());
        assert!(folder.json("out.trace.json")["events"].is_array());
    }
}
