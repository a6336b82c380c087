//! The sample games. With the folder that `STATEWALK_DATA` names, also a table of breadth-first
//! search on public levels: its rate over the reference engine's, and the memory of a stored state.

use std::path::{Path, PathBuf};
use std::{env, fs};

use puzzlescript::Level;
use statewalk::engines::Bfs;
use statewalk::{Cost, Limits, Search};
use statewalk_benches::arguments::sized;
use statewalk_benches::settings;
use statewalk_kit::read_file;

/// About what the reference engine expands in a minute.
const EXPANSIONS: u64 = 300_000;

fn main() {
    let mut criterion = settings().configure_from_args();
    let samples = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../puzzles/puzzlescript/samples"
    );
    statewalk_bench::samples::<Level>(&mut criterion, samples, &["bfs"]);
    criterion.final_summary();
    if let Some(data) = env::var_os("STATEWALK_DATA").map(PathBuf::from) {
        compare_with_reference(&data.join("puzzlescript"));
    }
}

fn compare_with_reference(data: &Path) {
    let limits = Limits::new().expanded(sized(EXPANSIONS, 10));
    let mut ratios = Vec::new();
    let answers = fs::read_to_string(data.join("games.answers.tsv")).unwrap();
    for row in answers.lines() {
        let row: Vec<&str> = row.split('\t').collect();
        let (Ok(number), Ok(reference)) = (row[1].parse::<usize>(), row[3].parse::<f64>()) else {
            continue;
        };
        let levels = read_file::<Level>(data.join(format!("games/{}.txt", row[0])), &[]).unwrap();
        let search = Search::new(&levels[number - 1]).limits(&limits);
        let stats = *search.run(&mut Bfs::new()).unwrap().stats();
        let ratio = stats.expanded.to_f64() / stats.time.as_secs_f64() / reference;
        let bytes = stats.peak_bytes.to_f64() / (1 + stats.generated - stats.duplicates).to_f64();
        println!(
            "{:16} {number:2} {ratio:6.1}× {bytes:6.1} bytes a state",
            row[0]
        );
        ratios.push(ratio);
    }
    ratios.sort_by(f64::total_cmp);
    println!("median {:.1}× the reference", ratios[ratios.len() / 2]);
}
