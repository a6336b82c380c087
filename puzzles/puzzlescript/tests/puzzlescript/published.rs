//! Other people's games, with what the reference engine made of them, in the folder that
//! `STATEWALK_DATA` names.

use std::fs;
use std::path::PathBuf;

use puzzlescript::Level;
use serde_json::Value;
use statewalk::engines::Bfs;
use statewalk::{Engine, Limits, Outcome, Search, SearchProblem};
use statewalk_kit::{Controls, Puzzle, read_file};

use crate::fixture::{press, successor};

fn data(path: &str) -> PathBuf {
    let folder = std::env::var_os("STATEWALK_DATA").expect("STATEWALK_DATA is set");
    PathBuf::from(folder).join("puzzlescript").join(path)
}

fn level(path: &str, number: usize) -> Level {
    let levels = read_file::<Level>(data(path), &[]);
    levels.unwrap().swap_remove(number - 1)
}

/// Whether a play ends as it was recorded, and a search wins by the same moves.
fn ends_as_recorded(record: &Value) -> bool {
    let path = format!("replays/{}", record["file"].as_str().unwrap());
    let level = level(&path, record["level"].to_string().parse().unwrap());
    let (controls, start) = (level.controls(), level.starts().into_iter().next().unwrap());
    let mut now = controls.start(start);
    for input in record["inputs"].as_array().unwrap() {
        let input = input.as_str().unwrap();
        let searched = successor(&level, controls.state(&now), input);
        now = press(&controls, &now, input).expect(&path);
        assert!(
            searched.is_none_or(|it| level.is_goal(&it) == level.is_goal(controls.state(&now))),
            "{path}"
        );
    }
    let end = controls.state(&now);
    let board: Value = serde_json::from_str(&level.state_json(end).unwrap()).unwrap();
    board == record["board"] && record["won"] == level.is_goal(end)
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn every_recorded_play_ends_on_the_recorded_board() {
    let records = fs::read_to_string(data("replays.jsonl")).unwrap();
    let records = records.lines().map(|it| serde_json::from_str(it).unwrap());
    let records: Vec<Value> = records.collect();
    assert_eq!(records.len(), 267);
    let wrong = records.iter().filter(|record| !ends_as_recorded(record));
    let wrong: Vec<&Value> = wrong.map(|record| &record["file"]).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn every_known_answer_matches() {
    let answers = fs::read_to_string(data("games.answers.tsv")).unwrap();
    let rows = answers.lines().skip(1).map(|row| row.split('\t').collect());
    let known: Vec<Vec<&str>> = rows.filter(|row: &Vec<&str>| row[2] != "NA").collect();
    assert_eq!(known.len(), 68);
    for row in known {
        let level = level(&format!("games/{}.txt", row[0]), row[1].parse().unwrap());
        let report = Bfs::new().solve(&level).unwrap();
        assert_eq!(report.cost(), row[2].parse().ok(), "{row:?}");
        assert_eq!(
            matches!(report.outcome(), Outcome::Unsolvable),
            row[2] == "-1"
        );
    }
}

/// The reference's answers are for one seed and no clock, so they bind only where ours is exact.
#[test]
#[ignore = "needs STATEWALK_DATA"]
fn every_community_game_is_read_and_half_of_the_winnable_levels_are_answered() {
    let table = fs::read_to_string(data("community.tsv")).unwrap();
    let (mut winnable, mut answered) = (0, 0);
    for (game, answers) in table.lines().skip(1).filter_map(|row| row.split_once('\t')) {
        let levels = read_file::<Level>(data(&format!("community/{game}")), &[]).unwrap();
        for (level, answer) in levels.iter().zip(answers.split(' ')) {
            let Ok(answer) = answer.parse::<i64>() else {
                continue;
            };
            let report = Bfs::new().solve(level).unwrap();
            winnable += usize::from(answer >= 0);
            if report.stop().is_none() {
                assert_eq!(report.cost().map_or(-1, i64::from), answer, "{game}");
                answered += usize::from(answer >= 0);
            }
        }
    }
    assert!(2 * answered >= winnable, "{answered} of {winnable}");
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn every_known_answer_of_the_hard_games_matches() {
    let table = fs::read_to_string(data("hard.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect());
    let known: Vec<Vec<&str>> = rows.filter(|row: &Vec<&str>| row[2] != "NA").collect();
    assert_eq!(known.len(), 401);
    for row in known {
        let level = level(&format!("hard/{}", row[0]), row[1].parse().unwrap());
        let report = Bfs::new().solve(&level).unwrap();
        let answer = (report.cost(), report.stop().is_some());
        assert_eq!(answer, (row[2].parse().ok(), false), "{row:?}");
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn a_stored_state_of_microban_takes_at_most_48_bytes() {
    for number in 5..=7 {
        let (level, limits) = (
            level("games/microban.txt", number),
            Limits::new().expanded(50_000),
        );
        let report = Search::new(&level)
            .limits(&limits)
            .run(&mut Bfs::new())
            .unwrap();
        let stats = report.stats();
        assert!(
            stats.peak_bytes <= 48 * (stats.generated - stats.duplicates),
            "{stats:?}"
        );
    }
}
