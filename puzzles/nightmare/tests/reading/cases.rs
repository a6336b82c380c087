//! The files under `tests/cases`, against the tables beside them.

use std::path::PathBuf;

use statewalk_kit::{Input, Layout};

use crate::{Reading, SAMPLE};

/// Each row of a table, with the reading of its file.
fn table(kind: &str) -> Vec<(Vec<String>, Reading)> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let table = std::fs::read_to_string(folder.join(format!("{kind}.tsv"))).unwrap();
    let rows = table.lines().skip(1).map(|row| {
        let fields: Vec<String> = row.split('\t').map(str::to_owned).collect();
        let input = Input::open(folder.join(kind).join(&fields[0])).unwrap();
        (fields, Reading::of(input, Layout::Auto))
    });
    rows.collect()
}

#[test]
fn accepted_files_give_their_mazes_and_warn_only_where_they_should() {
    for (row, reading) in table("accepted") {
        assert!(reading.error.is_none(), "{row:?} {reading:?}");
        assert_eq!(reading.mazes.len(), row[1].split(' ').count(), "{row:?}");
        assert_eq!(
            reading.warnings.len(),
            usize::from(row[2] == "yes"),
            "{row:?}"
        );
        match row[1].as_str() {
            "4 -1 13" => assert_eq!(reading.mazes, SAMPLE, "{row:?}"),
            "13" => assert_eq!(reading.mazes, SAMPLE[2..], "{row:?}"),
            _ => {}
        }
    }
}

#[test]
fn refused_files_name_the_line_and_the_cause() {
    for (row, reading) in table("refused") {
        let cause = match row[0].as_str() {
            "columns-first.txt" => {
                "says 8 rows of 4, but the grid is 4 rows of 8: they look swapped"
            }
            "too-large.txt" => "over the limit of 67108864 cells",
            "letter-o.txt" => "O is not a cell; cells are 0 to 4",
            "count-too-low.txt" => "2 cases announced, and more follows",
            _ => &row[3],
        };
        assert_eq!(
            reading.mazes,
            SAMPLE[..row[1].split_whitespace().count()],
            "{row:?}"
        );
        let error = reading.error.unwrap();
        assert!(error.cause().contains(cause), "{row:?} {error}");
        assert!(
            row[2].is_empty() || error.line() == row[2].parse().ok(),
            "{row:?} {error}"
        );
    }
}
