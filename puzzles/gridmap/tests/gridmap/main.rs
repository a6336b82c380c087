//! The puzzle through its public interface.

mod damage;
mod generating;
mod jumps;
mod published;
mod reading;
mod rules;
mod terrain;

use gridmap::Query;
use statewalk::engines::AStar;
use statewalk::{Engine, Outcome};
use statewalk_kit::{Generation, read_text};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples");

/// A map's text, from rows that are parted by spaces.
fn map_text(rows: &str) -> String {
    let rows: Vec<&str> = rows.split(' ').collect();
    format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}\n",
        rows.len(),
        rows[0].len(),
        rows.join("\n")
    )
}

fn query(rows: &str, from: &str, to: &str, directions: &str) -> Query {
    let options = [("from", from), ("to", to), ("directions", directions)];
    read_text(map_text(rows), &options).unwrap().remove(0)
}

/// What `solve` prints.
fn answer(query: &Query) -> String {
    match AStar::new().solve(query).unwrap().outcome() {
        Outcome::Solved(solution) => solution.route().cost().to_string(),
        Outcome::Unsolvable => "-1".to_owned(),
        Outcome::Stopped(stop) => panic!("stopped: {}", stop.reason()),
    }
}

fn generated(
    seed: u64,
    (rows, columns): (u32, u32),
    count: u64,
    options: &[(&str, &str)],
) -> String {
    Generation::new(count)
        .with_size(rows, columns)
        .text::<Query>(seed, options)
        .unwrap()
}
