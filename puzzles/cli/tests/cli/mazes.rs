//! Every file of Nightmare's accepted and refused cases.

use crate::run;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn accepted_files_give_their_answers_and_warn_only_where_listed() {
    for row in rows(include_str!("../../../nightmare/tests/cases/accepted.tsv")) {
        let end = run(&format!("solve nightmare tests/cases/accepted/{}", row[0]));
        end.gave(0, row[1]);
        assert_eq!(
            end.errors.starts_with("warning: "),
            row[2] == "yes",
            "{row:?}"
        );
        assert_eq!(end.errors.is_empty(), row[2] == "no", "{row:?}");
    }
}

#[test]
fn refused_files_keep_their_earlier_answers_and_name_the_line() {
    for row in rows(include_str!("../../../nightmare/tests/cases/refused.tsv")) {
        for threads in [1, 2] {
            let path = format!("tests/cases/refused/{}", row[0]);
            let end = run(&format!("solve nightmare {path} --threads {threads}"));
            end.gave(2, row[1])
                .said(&format!("error: {path}:{}", row[2]));
        }
    }
}
