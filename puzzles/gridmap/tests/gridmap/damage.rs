//! Files damaged as a person might damage them.

use gridmap::Query;
use statewalk_kit::{Random, read_input};
use statewalk_suite::damage::{Format, assert_every_line_counts};

use crate::generated;

/// A map and its scenario, of nine, eight or seven columns.
struct Scenarios;

impl Format for Scenarios {
    fn write(&self, random: &mut Random) -> String {
        let size = (3 + random.below(3), 3 + random.below(9));
        let text = generated(random.below(1000).into(), size, 3, &[("block", "1")]);
        let dropped = [0..0, 8..9, 2..4][random.below(3) as usize].clone();
        let line = |line: &str| {
            let mut fields: Vec<_> = line.split_whitespace().collect();
            if fields.len() == 9 {
                fields.drain(dropped.clone());
            }
            fields.join(" ") + "\n"
        };
        text.lines().map(line).collect()
    }

    /// A slip may leave another valid coordinate, or one row fewer.
    fn plain_forms(&self, text: &str) -> Vec<String> {
        let Some((map, scenario)) = text.split_once("version 1\n") else {
            return Vec::new();
        };
        let rows: Vec<Vec<_>> = scenario
            .lines()
            .map(|it| it.split_whitespace().collect())
            .collect();
        let is_plain = |row: &Vec<&str>| {
            row.len() == rows[0].len() && row[2..].iter().all(|it| it.parse::<f64>().is_ok())
        };
        let is_drawn = |line: &str| line.chars().all(|it| ".@OT".contains(it));
        let is_plain = rows.iter().all(is_plain) && map.lines().skip(4).all(is_drawn);
        Vec::from_iter(is_plain.then(|| text.to_owned()))
    }
}

#[test]
fn a_damaged_scenario_gives_the_same_queries_or_a_message() {
    assert_every_line_counts(&Scenarios, 1000, |input| {
        let queries = read_input::<Query>(input, &[])?;
        let summary = |it: &Query| (it.map().terrain().clone(), it.from(), it.to());
        Ok(queries.iter().map(summary).collect::<Vec<_>>())
    });
}
