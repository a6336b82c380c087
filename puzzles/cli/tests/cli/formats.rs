//! Files of each published form, with their answers in `cases/answers.tsv`.

use crate::{Finished, command, process, run_on};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

fn solve(file: &str, flags: &str) -> Finished {
    let (puzzle, _) = file.split_once('/').unwrap();
    let mut command = command(&format!("solve {puzzle} {file} {flags}"));
    command.current_dir(FILES);
    process::finish(command, "")
}

fn answers(finished: &Finished) -> String {
    let answers: Vec<_> = finished.out.split_whitespace().collect();
    answers.join(" ")
}

#[test]
fn each_file_has_its_answers_and_titles_and_only_the_messages_that_it_needs() {
    for row in include_str!("../cases/answers.tsv").lines().skip(1) {
        let [file, flags, expected, titles] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let finished = solve(file, flags);
        assert_eq!(answers(&finished), expected, "{file}: {}", finished.errors);
        let is_doubtful = file.ends_with("on-wall.scen") || file.ends_with("zero-lengths.scen");
        let count = |kind| finished.errors.matches(kind).count();
        assert_eq!(count("warning:"), usize::from(is_doubtful), "{file}");
        assert_eq!(count("error:") > 0, expected.contains('!'), "{file}");
        if !titles.is_empty() {
            let json = solve(file, "--format json").out;
            for (line, title) in json.lines().zip(titles.split(" / ")) {
                assert!(line.contains(&format!("\"title\":\"{title}\"")), "{line}");
            }
        }
    }
}

#[test]
fn reading_goes_on_after_a_faulty_case_and_later_ones_keep_their_numbers() {
    let (one, two) = ("#####\n#@$.#\n#####", "######\n#@$ .#\n######");
    let xml = |rows: &str| {
        format!(
            "<Level Id='a'><L>{}</L></Level>",
            rows.replace('\n', "</L><L>")
        )
    };
    let map = |row| format!("type octile\nheight 2\nwidth 3\nmap\n{row}\n...\n");
    let burns = |cells| {
        format!("2 2\nstarting positions for each tile:\n{cells}\ngoal positions:\n3\n0\n1\n2\n")
    };
    let (near, far) = ("1 2 3\n4 5 6\n7 0 8", "1 2 3\n4 5 6\n0 7 8");
    let mut texts = vec![
        (
            "sokoban",
            [one, "#####\n#$.#\n#####", two].map(xml).join("\n"),
        ),
        (
            "tiles",
            burns("2 0 1 3") + "?" + &burns("2 0 1 3") + &burns("0 2 1 3"),
        ),
        ("tiles", "123456708\n12345670o\n123456078".to_owned()),
        (
            "tiles",
            ["2 0 1 3", "2 0 o 3", "0 2 1 3"].map(burns).concat(),
        ),
        (
            "tiles",
            format!("3\n{near}\n3\n1 2 3\n4 5\n7 0 8\n3\n{far}"),
        ),
        (
            "tiles",
            format!(
                "start\n{near}\ngoal\n123456780\nstart\n1 2 o\n3 4 5\ngoal\n{far}\nstart\n{far}\ngoal 123456780"
            ),
        ),
        (
            "gridmap",
            map("...") + "0 a.map 0 0 1 0 1\n0 a.map 0 0 9 0 9\n0 a.map 0 0 2 0 2",
        ),
    ];
    for faulty in [
        "######\n#@$ .3\n######",
        "######\n#@$ .# start here\n######",
        "######\n# $ .#\n#    # a remark\n#@   #\n######",
        "######\n# $ .#\nLevel 9\n#@   #\n######",
        "5#|#@$.#|5# a remark",
    ] {
        texts.push(("sokoban", [one, faulty, two].join("\n\n")));
    }
    for faulty in [
        "1 o 3\n4 5 6\n7 0 8",
        "1 2 3\n4 5\n7 0 8",
        "1 2 3\n4 5 5\n7 0 8",
    ] {
        texts.push(("tiles", [near, faulty, far].join("\n\n")));
    }
    for (puzzle, text) in texts {
        let finished = run_on(&format!("solve {puzzle} --keep-going"), &text);
        let found = answers(&finished).replace(".000000", "");
        assert_eq!(found, "1 ! 2", "{text}\n{}", finished.errors);
    }
    let maps = [map("..."), map(".?."), map(".@.")].concat();
    let finished = run_on(
        "solve gridmap --keep-going --set from=0,0 --set to=2,0",
        &maps,
    );
    assert_eq!(answers(&finished), "2.000000 ! 4.000000");
}

fn titles(json: &str) -> String {
    let title = |line: &str| {
        Some(
            line.split_once("\"title\":\"")?
                .1
                .split('"')
                .next()?
                .to_owned(),
        )
    };
    let titles: Vec<_> = json
        .lines()
        .map(|line| title(line).unwrap_or_default())
        .collect();
    titles.join("/")
}

#[test]
fn each_level_gets_the_title_that_its_notes_give_it() {
    // `%` stands for a level.
    for (text, expected) in [
        ("; Set\n\n; 1\n\n%\n; 2\n'Duh'\n\n%", "1/2"),
        ("; 1\n\n%; 2\n\n%; 3\n\n%", "1/2/3"),
        ("One\n%Two\n%", "One/Two"),
        ("%; One\n\n%; Two\n", "One/Two"),
        ("; Set\n\n%; 1\n\n%; 2\n", "1/2"),
        ("Title: One\n%Title: Two\n%", "One/Two"),
        ("Title: One\n\n%\nTitle: Two\n\n%", "One/Two"),
        ("Title: Set\n\n%Title: One\n\n%Title: Two\n", "One/Two"),
        ("Title: Set\n\n%Title: One\n%Title: Two\n", "One/Two"),
        (
            "Title: Set\n\n1\n%\nTitle: One\n\n2\n%\nTitle: Two\n",
            "One/Two",
        ),
        (
            ":: Notes ::\nDate Created: 2001\n\n%\nSolution\nR\n\n%",
            "/",
        ),
        (
            "One\n\n%Author: Me\nA note\n\nSolution\nR\n\nPart: two\n\n%",
            "One/Part: two",
        ),
    ] {
        let text = text.replace('%', "#####\n#@$.#\n#####\n");
        let finished = run_on("solve sokoban --format json", &text);
        assert_eq!(
            (&*titles(&finished.out), &*finished.errors),
            (expected, ""),
            "{text}"
        );
    }
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    assert_eq!(
        titles(&solve("sokoban/windows-1252.slc", "--format json").out),
        "Café “A” & B"
    );
}
